/* Pictures as PNG files. */
#ifndef APP_REPORT_PNG_FILE_H
#define APP_REPORT_PNG_FILE_H

#include <stdio.h>

#include "sim/util/error.h"
#include "sim/util/rect.h"

/* The pixels are B8G8R8A8, in rows without padding. A fast one is larger. */
bool png_write(FILE *out, const uint8_t *pixels, Size size, bool fast, Error *error);

/* A fast one, which takes its name only when it is whole. */
bool png_save(const char *path, const uint8_t *pixels, Size size, Error *error);

#endif
