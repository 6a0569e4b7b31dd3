/*
 * The blit engine's data path, with no notion of time: fetch the source (stretched, and in the
 * target's channel order), then combine it with the target.
 */
#ifndef GPU_BLIT_PIXELS_H
#define GPU_BLIT_PIXELS_H

#include "gpu/blit.h"
#include "sim/pixel/kernels/kernels.h"

typedef struct BlitPixels {
    PixelKernels kernels;
    const BlitPlan *plan;
    uint32_t color, color2; /* in the target's channel order */
    uint32_t set_bits;
    bool swaps_source;
    uint32_t columns[SURFACE_MAX_SIDE]; /* the source column of each target column */
    uint8_t line[sizeof(uint64_t) * SURFACE_MAX_SIDE];
} BlitPixels;

/* The plan must not change until the operation's last piece is produced. */
void blit_pixels_prepare(BlitPixels *pixels, const BlitPlan *plan);

/* Writes part of a row of the target rectangle. The parts of a row come left to right. */
void blit_pixels_produce(BlitPixels *pixels, uint32_t row, uint32_t offset_bytes, uint32_t bytes);

#endif
