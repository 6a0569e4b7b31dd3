/* The bytes of a file, a pipe or a block of memory, unpacked as they are read if they are gzip. */
#ifndef TRACES_CAPTURE_BYTES_H
#define TRACES_CAPTURE_BYTES_H

#include <stdio.h>
#define ZLIB_CONST
#include <zlib.h>

#include "traces/capture/capture.h"

/* It stays where it was opened, since zlib points into it. */
typedef struct Bytes {
    FILE *file;    /* NULL for memory */
    z_stream zlib; /* whose input is also that of bytes that are not packed */
    uint64_t taken_bytes, given_bytes;
    bool is_packed;
    bool is_within_member; /* of a gzip file; at the end, this says that it was cut short */
    uint8_t block[64 * KIB];
} Bytes;

/* `bytes` starts as all zero, and is to be closed even if these fail. */
bool bytes_open_file(Bytes *bytes, const char *path, Error *error);
bool bytes_open_memory(Bytes *bytes, const void *memory, size_t byte_count, Error *error);
void bytes_close(Bytes *bytes);

/* Gives fewer than `wanted` only at the end. */
bool bytes_read(Bytes *bytes, uint8_t *out, size_t wanted, size_t *given, Error *error);

#endif
