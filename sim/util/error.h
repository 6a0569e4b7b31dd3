/* A failure as one line for the user: where, the cause, and the remedy. */
#ifndef SIM_UTIL_ERROR_H
#define SIM_UTIL_ERROR_H

#include "sim/util/base.h"

typedef struct Error {
    char text[1024];
} Error;

/* Control characters are replaced, so quoting a user's text cannot break the line. */
void error_set(Error *error, const char *format, ...) PRINTF_LIKE(2, 3);

/* Puts a location, such as "file:line: ", before the text. */
void error_prefix(Error *error, const char *format, ...) PRINTF_LIKE(2, 3);

/* For `return FAIL(error, ...)` in a function that returns whether it succeeded. */
#define FAIL(error, ...) (error_set(error, __VA_ARGS__), false)
#define NO_MEMORY_TEXT "the host is out of memory"
#define FAIL_NO_MEMORY(error) FAIL(error, NO_MEMORY_TEXT)

#endif
