/*
 * The blit engine's data path, with no notion of time: fetch the source (stretched, and in the
 * target's channel order), then combine it with the target. A conversion goes through a resampler.
 */
#ifndef GPU_BLIT_PIXELS_H
#define GPU_BLIT_PIXELS_H

#include "gpu/blit.h"
#include "sim/pixel/kernels/kernels.h"

/* The source column of each target column, or the same for rows. */
typedef struct StretchTable {
    AxisMap map;
    uint32_t count;
    uint32_t sources[SURFACE_MAX_SIDE];
} StretchTable;

typedef struct BlitPixels {
    PixelPainter painter; /* its plans are BlitPlans, and its rows their steps */
    bool use_simd;
    const PixelKernels *kernels;
    uint32_t color, color2; /* in the target's channel order */
    uint32_t set_bits;
    bool swaps_source;
    void (*copy)(const PixelRows *rows, uint32_t set_bits);
    uint64_t last_address; /* of the last target, which may still be in the host's cache */
    StretchTable columns, rows;
    Resampler resampler;
    uint8_t line[sizeof(uint64_t) * SURFACE_MAX_SIDE];
} BlitPixels;

/* It must start as all zeros. */
void blit_pixels_init(BlitPixels *pixels, bool use_simd);

#endif
