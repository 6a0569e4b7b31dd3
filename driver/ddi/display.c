#include "driver/ddi/display.h"

const char *scanout_refusal(const AllocationDesc *desc, uint32_t source)
{
    if (!format_supports(desc->format, SUPPORT_DISPLAY) && !format_is_yuv(desc->format)) {
        return "the display cannot scan its format";
    }
    if (desc->samples > 1) {
        return "its buffers are multisampled";
    }
    if (desc->compressed) {
        return "its buffers are compressed, which the display cannot scan";
    }
    if (desc->tiled) {
        return "its buffers are tiled, and the display scans only linear ones";
    }
    if (desc->cpu_visible) {
        return "its buffers are not in video memory";
    }
    return desc->source != source ? "its buffers were made for another monitor" : NULL;
}

const char *primary_mismatch(const AllocationDesc *application, const AllocationDesc *compositor)
{
    /* Formats that differ only in alpha or in the sRGB name hold the same picture. */
    if (application->format != compositor->format &&
        !(format_is_bgr32(application->format) && format_is_bgr32(compositor->format))) {
        return "its format is not the desktop's";
    }
    return scanout_refusal(application, compositor->source);
}
