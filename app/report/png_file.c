#include "app/report/png_file.h"

#include <errno.h>
#include <limits.h>
#include <png.h>
#include <string.h>

bool png_write(FILE *out, const uint8_t *pixels, Size size, bool fast, Error *error)
{
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = size.width,
                       .height = size.height,
                       .format = PNG_FORMAT_BGRA,
                       .flags = fast ? PNG_IMAGE_FLAG_FAST : 0};
    return png_image_write_to_stdio(&image, out, 0, pixels, 0, NULL) ||
           FAIL(error, "cannot write the PNG: %s", image.message);
}

bool png_save(const char *path, const uint8_t *pixels, Size size, Error *error)
{
    char temporary[PATH_MAX + 8];
    snprintf(temporary, sizeof temporary, "%s.part", path);
    FILE *out = fopen(temporary, "wb");
    bool saved = out && png_write(out, pixels, size, true, error);
    saved = out && fclose(out) == 0 && saved && rename(temporary, path) == 0;
    if (!saved) {
        error_set(error, "%.400s: cannot write it: %s", path, strerror(errno));
        remove(temporary);
    }
    return saved;
}
