/* A set of pixels as disjoint rectangles: a clip list, or damage. */
#ifndef SIM_UTIL_REGION_H
#define SIM_UTIL_REGION_H

#include "sim/util/rect.h"

enum {
    REGION_MAX_RECTS = 128
};

/* All zeros is empty. */
typedef struct Region {
    uint32_t count;
    bool overflowed; /* rectangles were lost, here or in a region that this one was made from */
    Rect rects[REGION_MAX_RECTS];
} Region;

Region region_of(Rect rect);
Region region_within(const Region *region, Rect rect);
void region_add(Region *region, Rect rect);
void region_subtract(Region *region, Rect hole);

/*
 * These never overflow. Where the exact result would not fit, they give a larger region that covers
 * it.
 */
void region_add_or_bound(Region *region, Rect rect);
void region_add_all_or_bound(Region *region, const Region *more);
void region_subtract_or_keep(Region *region, Rect hole);

static inline Rect rect_inset(Rect rect, int32_t by_px)
{
    return (Rect){rect.left + by_px, rect.top + by_px, rect.right - by_px, rect.bottom - by_px};
}

static inline Rect rect_sized(int32_t x, int32_t y, int32_t width, int32_t height)
{
    return (Rect){x, y, x + width, y + height};
}

#endif
