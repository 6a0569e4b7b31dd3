/* The whole of a text at once, in the form that text_reader.h describes. */
#ifndef SIM_UTIL_TEXT_FILE_H
#define SIM_UTIL_TEXT_FILE_H

#include "sim/util/text_reader.h"

/*
 * Reads a file, a pipe or stdin ("-") of at most `limit_bytes`. The caller frees `*text`, which is
 * NULL after a failure.
 */
bool text_file_read(const char *path, size_t limit_bytes, char **text, size_t *length_bytes,
                    Error *error);

/*
 * Decodes bytes in memory as text_file_read() does a file. Gzip may unpack to 4 MiB, and `name`
 * stands for the file in messages.
 */
bool text_decode(const char *name, const void *bytes, size_t byte_count, char **text,
                 size_t *length_bytes, Error *error);

#endif
