/* Files that people take for captures, and that do not have a row for each frame. */
#ifndef TRACES_CAPTURE_FOREIGN_H
#define TRACES_CAPTURE_FOREIGN_H

#include <stddef.h>

enum {
    FOREIGN_START_BYTES = 80 /* enough to tell any binary file */
};

/*
 * Each says what the file is and how to get a usable one, or returns NULL. `text` and `bytes` are
 * the start of the file.
 */
const char *foreign_text_describe(const char *text);
const char *foreign_bytes_describe(const void *bytes, size_t byte_count);

#endif
