/* Builds a line of text in a buffer of fixed size. */
#ifndef SIM_UTIL_TEXT_APPEND_H
#define SIM_UTIL_TEXT_APPEND_H

#include "sim/util/base.h"

/* Appends to a string in a buffer, cutting off what does not fit. */
void text_append(char *buffer, size_t buffer_bytes, const char *format, ...) PRINTF_LIKE(3, 4);

#endif
