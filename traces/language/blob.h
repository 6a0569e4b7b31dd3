/* Bytes in scenario text. "base64:" and then the bytes stands wherever a file or data can. */
#ifndef TRACES_LANGUAGE_BLOB_H
#define TRACES_LANGUAGE_BLOB_H

#include "sim/util/error.h"
#include "sim/util/text_buffer.h"

#define FILE_LIMIT_BYTES (256 * MIB)

typedef struct Blob {
    uint8_t *bytes; /* the caller frees them, even after a failure */
    size_t byte_count;
} Blob;

/* Whether the text holds the bytes, and names no file. */
bool blob_is_inline(const char *text);

/* The bytes in the text, or else those of the file that it names. With no directory it may name
 * none. */
bool blob_load(const char *text, const char *directory, Blob *blob, Error *error);

/* Writes the bytes as quoted "base64:" text. */
void blob_write(TextBuffer *out, const void *bytes, size_t byte_count);

/* These read and write inline bytes that are stored as a zlib stream. */
bool blob_inflate(const char *text, void *into, size_t room_bytes, size_t *byte_count,
                  Error *error);
void blob_write_deflated(TextBuffer *out, const void *bytes, size_t byte_count);

/* A path in a scenario is relative to the scenario. False if the result would not fit. */
bool path_beside(const char *directory, const char *path, char *joined, size_t joined_bytes,
                 Error *error);

#endif
