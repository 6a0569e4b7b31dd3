/* A PNG that a scenario names or holds. */
#ifndef TRACES_LANGUAGE_PICTURE_H
#define TRACES_LANGUAGE_PICTURE_H

#include "sim/util/error.h"
#include "sim/util/rect.h"

typedef struct Picture {
    Size size;
    uint8_t *pixels; /* B8G8R8A8; the caller frees them, even after a failure */
} Picture;

/* `text` and `directory` are blob_load()'s. */
bool picture_load(const char *text, const char *directory, Picture *picture, Error *error);

void picture_premultiply(Picture *picture);

#endif
