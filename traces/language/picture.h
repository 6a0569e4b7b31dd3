/* A PNG that a scenario names or holds. Its pixels are decoded only if, and where, they are needed.
 */
#ifndef TRACES_LANGUAGE_PICTURE_H
#define TRACES_LANGUAGE_PICTURE_H

#include "sim/util/rect.h"
#include "traces/language/blob.h"

typedef struct Picture {
    Size size;
    Blob file;
} Picture;

/*
 * Reads the size and verifies the checksums, in time that follows the file's length and not the
 * picture's area. `text` and `directory` are blob_load()'s. Whatever the result, picture_close()
 * follows.
 */
bool picture_open(const char *text, const char *directory, Picture *picture, Error *error);
void picture_close(Picture *picture);

/* Both work on rows of B8G8R8A8. */
bool picture_decode(const Picture *picture, uint8_t *pixels, uint32_t pitch_bytes, Error *error);
void picture_premultiply(const Picture *picture, uint8_t *pixels, uint32_t pitch_bytes);

/* How well the picture compresses, to a hundredth; see block_coder.h. */
bool picture_compression(const Picture *picture, double *ratio, Error *error);

#endif
