/* Runs programs as a user would. */
#ifndef TESTS_E2E_COMMAND_H
#define TESTS_E2E_COMMAND_H

#include <jansson.h>
#include <sys/types.h>

#include "tests/support/harness.h"

typedef struct Process {
    pid_t id;
    Path out, err;
} Process;

typedef struct Result {
    int status; /* -1 if a signal killed it */
    char *out, *err;
} Result;

/* The line is split at spaces, and a word that starts with % is a file in the scratch directory. */
Process process_start(const char *format, ...) PRINTF_LIKE(1, 2);
Result process_wait(Process process);
void result_free(Result *result);

#define FLIPSIM(...) process_wait(process_start("flipsim " __VA_ARGS__))

/* Requires success, and parses stdout. */
json_t *result_json(Result result);
#define FLIPSIM_JSON(format, ...) result_json(FLIPSIM(format " --json -", __VA_ARGS__))

#endif
