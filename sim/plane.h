/* Where a display plane goes on the screen, as the driver plans it and the hardware takes it. */
#ifndef SIM_PLANE_H
#define SIM_PLANE_H

#include "sim/util/rect.h"

enum {
    MAX_HEADS = 4 /* on a card */
};

/* Planes are blended from 0 up. */
enum {
    PRIMARY_PLANE = 0,
    CURSOR_PLANE = 4,
    PLANE_COUNT = 5,
    ALL_PLANES = (1 << PLANE_COUNT) - 1,
    ALL_BUT_CURSOR = ALL_PLANES & ~(1 << CURSOR_PLANE),
    PLANE_MAX_SCALE = 4, /* the largest factor of enlargement or reduction */
    CURSOR_MAX_SIDE = 256,
};

/* In this order: crop to `source`, mirror, scale to `target`, clip, blend. */
typedef struct PlanePlacement {
    Rect source, target;
    Rect clip; /* if it is empty, only the screen clips the plane */
    bool mirror_x, mirror_y;
    bool blend; /* blend with premultiplied alpha; otherwise the plane is opaque */
} PlanePlacement;

static inline bool placements_equal(const PlanePlacement *a, const PlanePlacement *b)
{
    return rects_equal(a->source, b->source) && rects_equal(a->target, b->target) &&
           rects_equal(a->clip, b->clip) && a->mirror_x == b->mirror_x &&
           a->mirror_y == b->mirror_y && a->blend == b->blend;
}

static inline Rect placement_visible_rect(const PlanePlacement *placement, Rect screen)
{
    const Rect on_screen = rect_intersection(placement->target, screen);
    return rect_is_empty(placement->clip) ? on_screen
                                          : rect_intersection(on_screen, placement->clip);
}

static inline bool scale_is_in_range(uint32_t from, uint32_t to)
{
    return from <= (uint64_t)to * PLANE_MAX_SCALE && to <= (uint64_t)from * PLANE_MAX_SCALE;
}

static inline bool placement_scale_is_in_range(const PlanePlacement *placement)
{
    return scale_is_in_range(rect_width(placement->source), rect_width(placement->target)) &&
           scale_is_in_range(rect_height(placement->source), rect_height(placement->target));
}

#endif
