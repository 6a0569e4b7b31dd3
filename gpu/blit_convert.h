/*
 * The blit engine's present path: converts between colour formats, and stretches (bilinear) and
 * rotates, in one pass. Filtering is on encoded values, and clamps at the source rectangle's edge.
 *
 * Modelled: each source line that the target needs is read once. For a quarter turn the lines are
 * columns, read in strips one burst wide.
 *
 * Approximated: the line buffers are as large as that takes, and filtering adds no cycles.
 */
#ifndef GPU_BLIT_CONVERT_H
#define GPU_BLIT_CONVERT_H

#include "gpu/blit.h"
#include "sim/pixel/color.h"

/* Two neighbours in the source, and the second one's share of 65536. */
typedef struct Taps {
    uint16_t first, second;
    uint32_t weight;
} Taps;

/* A line of the source, filtered to the target's width. */
typedef struct FilteredLine {
    bool valid;
    uint32_t line;
    WidePixel pixels[SURFACE_MAX_SIDE];
} FilteredLine;

typedef struct BlitConvert {
    const BlitPlan *plan;
    ColorConverter colors;
    Taps columns[SURFACE_MAX_SIDE];
    WidePixel unpacked[SURFACE_MAX_SIDE]; /* by place along the line being filtered */
    FilteredLine filtered[2];             /* an even line and an odd one */
} BlitConvert;

/* What a step must read beyond what the step before it did. False if that is nothing. */
bool blit_convert_source(const BlitPlan *plan, uint32_t row, Extent *extent);

void blit_convert_prepare(BlitConvert *convert, const BlitPlan *plan, bool use_simd);
void blit_convert_produce(BlitConvert *convert, uint32_t row, uint32_t offset_bytes,
                          uint32_t bytes);

#endif
