/* A set of pixels as disjoint rectangles, which is what GDI takes as a clip list. */
#ifndef TRACES_DESKTOP_REGION_H
#define TRACES_DESKTOP_REGION_H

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

static inline Rect rect_moved(Rect rect, int32_t x, int32_t y)
{
    return (Rect){rect.left + x, rect.top + y, rect.right + x, rect.bottom + y};
}

static inline Rect rect_inset(Rect rect, int32_t by_px)
{
    return (Rect){rect.left + by_px, rect.top + by_px, rect.right - by_px, rect.bottom - by_px};
}

static inline Rect rect_sized(int32_t x, int32_t y, int32_t width, int32_t height)
{
    return (Rect){x, y, x + width, y + height};
}

#endif
