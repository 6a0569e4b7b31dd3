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

#endif
