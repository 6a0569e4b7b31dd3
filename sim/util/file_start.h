/* A look at the first bytes of a file, to tell what kind it is. */
#ifndef SIM_UTIL_FILE_START_H
#define SIM_UTIL_FILE_START_H

#include <stdbool.h>
#include <stddef.h>

/*
 * False unless the path is an ordinary file that opens. A pipe is left alone, because it cannot be
 * read twice and to open it could block.
 */
bool file_read_start(const char *path, void *start, size_t room_bytes, size_t *read_bytes);

#endif
