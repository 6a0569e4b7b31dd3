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
    /* A colour surface may be stored as bands of blocks; see surface_blocks.h. */
    BLOCK_ROW_BYTES = 64,
    BLOCK_ROWS = 4,
    BLOCK_BYTES = BLOCK_ROW_BYTES * BLOCK_ROWS,
    BLOCK_HEADER_BYTES = 1,
    MAX_COMPRESSION = 8,
    MIN_BLOCK_BYTES = BLOCK_BYTES / MAX_COMPRESSION,
};

typedef struct Surface {
    uint64_t address;
    uint32_t pitch_bytes;
    uint32_t width, height;
    uint32_t format; /* a PixelFormat, once checked */
    uint32_t yuv_flags;
    /* The mean size of a stored block: 0 if it is linear, and BLOCK_BYTES if it is only tiled. */
    uint32_t block_bytes;
} Surface;

static inline bool blocks_are_compressed(uint32_t block_bytes)
{
    return block_bytes > 0 && block_bytes < BLOCK_BYTES;
}

/* The size of a block at a ratio from 1 to MAX_COMPRESSION. */
static inline uint32_t block_bytes_at(double ratio)
{
    return (uint32_t)(BLOCK_BYTES / ratio + 0.5);
}

/* Depth formats have tiles of their own, and video stays linear. */
static inline bool format_takes_blocks(uint32_t format)
{
    return !format_supports(format, SUPPORT_DEPTH_STENCIL) && !format_is_yuv(format);
}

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
           a->height == b->height && a->format == b->format && a->yuv_flags == b->yuv_flags &&
           a->block_bytes == b->block_bytes;
}

/* Pixels that share chroma must stay together. */
static inline bool rect_splits_chroma(uint32_t format, Rect rect)
{
    return (format_is_yuv(format) && (rect.left | rect.right) & 1) ||
           (format == FORMAT_NV12 && (rect.top | rect.bottom) & 1);
}

/* Widens a rectangle to all the pixels that share chroma with it. */
static inline Rect rect_with_chroma(uint32_t format, Rect rect)
{
    const int32_t x = format_is_yuv(format);
    const int32_t y = format == FORMAT_NV12;
    return (Rect){rect.left & ~x, rect.top & ~y, rect.right + (rect.right & x),
                  rect.bottom + (rect.bottom & y)};
}

static inline uint32_t surface_lines(uint32_t format, uint32_t height)
{
    return format == FORMAT_NV12 ? height + height / 2 : height;
}

/* Checks format, size, pitch and alignment, and gives the bytes from first pixel to last. */
SurfaceError surface_measure(const Surface *surface, uint64_t *span_bytes);

#endif
