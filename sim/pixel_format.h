/* Pixel formats. Names list the channels from the lowest bit up, as DXGI's do. */
#ifndef SIM_PIXEL_FORMAT_H
#define SIM_PIXEL_FORMAT_H

#include "sim/util/base.h"

/* X(name, bytes a pixel, has alpha). A format's place in the list is its code in hardware. */
#define PIXEL_FORMATS(X) \
    X(B8G8R8A8, 4, true) \
    X(B8G8R8X8, 4, false)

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
} FormatInfo;

/* NULL for a code that is no format. */
const FormatInfo *format_info(uint32_t format);

#endif
