/* One operation of the blit engine, and its geometry: which source pixels each target pixel needs.
 */
#ifndef GPU_BLIT_H
#define GPU_BLIT_H

#include "sim/pixel/resample.h"

enum {
    GAMMA_ROW_BYTES = 512
};

/* See kernels.h for the arithmetic of each. */
typedef enum BlitKind {
    BLIT_FILL,
    BLIT_COPY,
    BLIT_ROP,
    BLIT_BLEND,
    BLIT_MIX,
    BLIT_KEY,
    BLIT_TEXT,
    BLIT_TEXT_GAMMA,
    BLIT_CONVERT, /* see resample.h */
} BlitKind;

typedef enum Shrink {
    SHRINK_DROP,
    SHRINK_AND,
    SHRINK_OR,
} Shrink;

typedef struct Blit {
    BlitKind kind;
    Rect target_rect; /* the pixels written */
    Rect source_rect; /* the same size as target_rect, unless `stretched` */

    bool stretched;
    Rect mapped_rect; /* what all of source_rect maps onto; it holds target_rect */
    bool mirror_x, mirror_y;
    Shrink shrink;
    uint32_t quarter_turns; /* counter-clockwise, in BLIT_CONVERT */
    bool nearest;           /* BLIT_CONVERT does not filter */
    ColorRules color_rules; /* for BLIT_CONVERT */

    uint32_t color, color2; /* 0xAARRGGBB */
    uint8_t rop3;
    uint8_t alpha;
    bool honor_alpha;
    uint32_t gamma_row;
    Surface target, source, gamma;
} Blit;

/* The source pixels of one target pixel: the one under its centre, or all that it merges. */
Interval axis_sources(const AxisMap *map, uint32_t offset);

/* The source pixels of the first `count` target pixels together. */
Interval axis_footprint(const AxisMap *map, uint32_t count);

/* An operation that has been checked. */
typedef struct BlitPlan {
    Blit blit;
    SurfaceView target, source, gamma;
    AxisMap x, y;
    bool reads_source, reads_target;
    bool overlaps;
    bool bottom_up;
    bool transposed; /* `x` walks down the source, and `y` across */
} BlitPlan;

SurfaceError blit_plan(const Memory *memory, const Blit *blit, BlitPlan *plan);

/* The target row that the engine makes at a step. */
static inline uint32_t blit_row_of_step(const BlitPlan *plan, uint32_t step)
{
    return plan->bottom_up ? plan->target.height - 1 - step : step;
}

#endif
