#include <stdlib.h>
#include <string.h>

#include "app/report/desktop_picture.h"
#include "app/report/png_file.h"

static void paste(uint8_t *pixels, size_t width, Rect place, const ScanoutRecord *scanout)
{
    const size_t row_bytes = (size_t)scanout->width * 4;
    for (size_t y = 0; y < scanout->height; y++) {
        memcpy(pixels + 4 * (((size_t)place.top + y) * width + (size_t)place.left),
               scanout->pixels + y * row_bytes, row_bytes);
    }
}

uint8_t *desktop_picture_pixels(const Run *run, Size *size, Error *error)
{
    for (uint32_t i = 0; i < run_monitor_count(run); i++) {
        if (!run_monitor(run, i).head->last.pixels) {
            error_set(error, "the run ended before one whole refresh; raise --seconds");
            return NULL;
        }
    }
    const DesktopPicture picture = desktop_picture(run);
    uint8_t *pixels = calloc((size_t)picture.size.width * picture.size.height, 4);
    error_set(error, NO_MEMORY_TEXT);
    for (uint32_t i = 0; pixels && i < run_monitor_count(run); i++) {
        paste(pixels, picture.size.width, picture.places[i], &run_monitor(run, i).head->last);
    }
    *size = picture.size;
    return pixels;
}

bool screenshot_write(const Run *run, FILE *out, Error *error)
{
    Size size;
    uint8_t *pixels = desktop_picture_pixels(run, &size, error);
    const bool written = pixels && png_write(out, pixels, size, false, error);
    if (!written) {
        error_prefix(error, "--screenshot: ");
    }
    free(pixels);
    return written;
}
