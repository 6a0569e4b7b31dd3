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

uint8_t *desktop_picture_pixels(const VirtualDesktop *desktop, const Statistics *statistics,
                                Size *size, Error *error)
{
    const HeadStatistics *heads = statistics->heads;
    for (uint32_t i = 0; i < desktop->output_count; i++) {
        if (!heads[output_slot(&desktop->outputs[i])].last.pixels) {
            error_set(error, "the run ended before one whole refresh; raise --seconds");
            return NULL;
        }
    }
    const DesktopPicture picture = desktop_picture(desktop, statistics);
    uint8_t *pixels = calloc((size_t)picture.size.width * picture.size.height, 4);
    error_set(error, NO_MEMORY_TEXT);
    for (uint32_t i = 0; pixels && i < desktop->output_count; i++) {
        paste(pixels, picture.size.width, picture.places[i],
              &heads[output_slot(&desktop->outputs[i])].last);
    }
    *size = picture.size;
    return pixels;
}

bool screenshot_write(const VirtualDesktop *desktop, const Statistics *statistics, FILE *out,
                      Error *error)
{
    Size size;
    uint8_t *pixels = desktop_picture_pixels(desktop, statistics, &size, error);
    const bool written = pixels && png_write(out, pixels, size, false, error);
    if (!written) {
        error_prefix(error, "--screenshot: ");
    }
    free(pixels);
    return written;
}
