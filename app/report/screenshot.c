#include <png.h>

#include "app/report/report.h"

bool report_write_screenshot(const Report *report, FILE *out, Error *error)
{
    const ScanoutRecord *last = &report->statistics->head.last;
    if (!last->pixels) {
        return FAIL(error, "--screenshot: the run ended before one whole refresh; raise --seconds");
    }
    png_image image = {
        .version = PNG_IMAGE_VERSION,
        .width = last->width,
        .height = last->height,
        .format = PNG_FORMAT_BGRA,
    };
    return png_image_write_to_stdio(&image, out, 0, last->pixels, 0, NULL) ||
           FAIL(error, "--screenshot: cannot write the PNG: %s", image.message);
}
