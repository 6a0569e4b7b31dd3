/* Pixel formats. Names list the channels from the lowest bit up, as DXGI's do. */
#ifndef SIM_PIXEL_FORMAT_H
#define SIM_PIXEL_FORMAT_H

#include "sim/util/base.h"

/*
 * X(name, bytes a pixel, has alpha, red comes first). A format's place in the list is its code in
 * hardware.
 */
#define PIXEL_FORMATS(X)         \
    X(B8G8R8A8, 4, true, false)  \
    X(B8G8R8X8, 4, false, false) \
    X(R8G8B8A8, 4, true, true)   \
    X(R8G8B8X8, 4, false, true)  \
    X(A8, 1, true, false)

typedef enum PixelFormat {
    FORMAT_NONE,
#define X(name, ...) FORMAT_##name,
    PIXEL_FORMATS(X)
#undef X
    FORMAT_COUNT
} PixelFormat;

typedef struct FormatInfo {
    const char *name;
    uint32_t pixel_bytes;
    bool has_alpha;
    bool red_first;
} FormatInfo;

/* NULL for a code that is no format. */
const FormatInfo *format_info(uint32_t format);

/* The formats that the display engine scans and the render engine draws. */
static inline bool format_is_bgr32(uint32_t format)
{
    return format == FORMAT_B8G8R8A8 || format == FORMAT_B8G8R8X8;
}

#endif
