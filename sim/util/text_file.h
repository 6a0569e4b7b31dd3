/*
 * Text as editors, shells and spreadsheets save it, brought to one form: valid UTF-8 with LF line
 * ends, no byte-order mark, and a NUL at the end and nowhere else.
 *
 * A byte-order mark names the encoding. Without one, UTF-16 is known by its zero bytes, and what
 * is not valid UTF-8 is taken as Windows-1252. A character that cannot be decoded becomes U+FFFD.
 */
#ifndef SIM_UTIL_TEXT_FILE_H
#define SIM_UTIL_TEXT_FILE_H

#include "sim/util/error.h"

/*
 * Reads a file or a pipe of at most `limit_bytes`. The caller frees `*text`, which is NULL after
 * a failure. UTF-8 is rewritten in place, so it takes no more memory than the file's size.
 */
bool text_file_read(const char *path, size_t limit_bytes, char **text, size_t *length_bytes,
                    Error *error);

/* The same for bytes in memory. `name` stands for the file in messages. */
bool text_decode(const char *name, const void *bytes, size_t byte_count, char **text,
                 size_t *length_bytes, Error *error);

#endif
