/* Where a surface lies in simulated memory, as packets and registers describe it. */
#ifndef SIM_SURFACE_LAYOUT_H
#define SIM_SURFACE_LAYOUT_H

#include "sim/pixel_format.h"
#include "sim/util/rect.h"

enum {
    SURFACE_MAX_SIDE = 16384,
    /* A tiled surface is rows of square tiles, each holding its pixels row by row. A row of tiles
     * takes up TILE_SIDE pitches. */
    TILE_SIDE = 8,
};

typedef struct Surface {
    uint64_t address;
    uint32_t pitch_bytes;
    uint32_t width, height;
    uint32_t format; /* a PixelFormat, once checked */
    uint32_t yuv_flags;
} Surface;

typedef enum SurfaceError {
    SURFACE_OK,
    SURFACE_BAD_FORMAT,
    SURFACE_BAD_LAYOUT,
    SURFACE_BAD_RECT,
    SURFACE_BAD_ADDRESS,
} SurfaceError;

static inline Rect surface_rect(const Surface *surface)
{
    return rect_at(0, 0, surface->width, surface->height);
}

static inline bool surfaces_equal(const Surface *a, const Surface *b)
{
    return a->address == b->address && a->pitch_bytes == b->pitch_bytes && a->width == b->width &&
           a->height == b->height && a->format == b->format && a->yuv_flags == b->yuv_flags;
}

/* Pixels that share chroma must stay together. */
static inline bool rect_splits_chroma(uint32_t format, Rect rect)
{
    return (format_is_yuv(format) && (rect.left | rect.right) & 1) ||
           (format == FORMAT_NV12 && (rect.top | rect.bottom) & 1);
}

static inline uint32_t surface_lines(uint32_t format, uint32_t height)
{
    return format == FORMAT_NV12 ? height + height / 2 : height;
}

/* Checks format, size, pitch and alignment, and gives the bytes from first pixel to last. */
SurfaceError surface_measure(const Surface *surface, uint64_t *span_bytes);

#endif
