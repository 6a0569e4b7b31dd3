#include <png.h>
#include <stdlib.h>
#include <string.h>

#include "app/report/desktop_picture.h"
#include "app/report/report.h"

static void paste(uint8_t *pixels, size_t width, Rect place, const ScanoutRecord *scanout)
{
    const size_t row_bytes = (size_t)scanout->width * 4;
    for (size_t y = 0; y < scanout->height; y++) {
        memcpy(pixels + 4 * (((size_t)place.top + y) * width + (size_t)place.left),
               scanout->pixels + y * row_bytes, row_bytes);
    }
}

/* Where there is no monitor, the picture is transparent. */
bool report_write_screenshot(const Report *report, FILE *out, Error *error)
{
    const VirtualDesktop *desktop = &report->machine->desktop;
    const HeadStatistics *heads = report->statistics->heads;
    for (uint32_t i = 0; i < desktop->output_count; i++) {
        if (!heads[output_slot(&desktop->outputs[i])].last.pixels) {
            return FAIL(error,
                        "--screenshot: the run ended before one whole refresh; raise --seconds");
        }
    }
    const DesktopPicture picture = desktop_picture(desktop, report->statistics);
    uint8_t *pixels = calloc((size_t)picture.size.width * picture.size.height, 4);
    if (!pixels) {
        return FAIL_NO_MEMORY(error);
    }
    for (uint32_t i = 0; i < desktop->output_count; i++) {
        paste(pixels, picture.size.width, picture.places[i],
              &heads[output_slot(&desktop->outputs[i])].last);
    }
    png_image image = {
        .version = PNG_IMAGE_VERSION,
        .width = picture.size.width,
        .height = picture.size.height,
        .format = PNG_FORMAT_BGRA,
    };
    const bool written = png_image_write_to_stdio(&image, out, 0, pixels, 0, NULL);
    free(pixels);
    return written || FAIL(error, "--screenshot: cannot write the PNG: %s", image.message);
}
