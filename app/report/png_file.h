/* Pictures as PNG files. */
#ifndef APP_REPORT_PNG_FILE_H
#define APP_REPORT_PNG_FILE_H

#include <stdio.h>

#include "sim/util/error.h"
#include "sim/util/rect.h"

/* The pixels are B8G8R8A8, in rows without padding. `fast` saves time and gives a larger file. */
bool png_write(FILE *out, const uint8_t *pixels, Size size, bool fast, Error *error);

/* Saves a quickly compressed PNG, which gets its name only once it is complete. */
bool png_save(const char *path, const uint8_t *pixels, Size size, Error *error);

#endif
