/* Rectangles as Windows has them: right and bottom are excluded. */
#ifndef SIM_UTIL_RECT_H
#define SIM_UTIL_RECT_H

#include "sim/util/base.h"

typedef struct Point {
    int32_t x, y;
} Point;

typedef struct Rect {
    int32_t left, top, right, bottom;
} Rect;

#define RECT_FORMAT "[%d,%d,%d,%d]"
#define RECT_VALUES(rect) (rect).left, (rect).top, (rect).right, (rect).bottom

/* The caller knows that the far edges fit 32 bits. */
static inline Rect rect_at(int32_t x, int32_t y, uint32_t width, uint32_t height)
{
    return (Rect){x, y, x + (int32_t)width, y + (int32_t)height};
}

static inline uint32_t rect_width(Rect rect)
{
    return (uint32_t)rect.right - (uint32_t)rect.left;
}

static inline uint32_t rect_height(Rect rect)
{
    return (uint32_t)rect.bottom - (uint32_t)rect.top;
}

static inline bool rects_match_in_size(Rect a, Rect b)
{
    return rect_width(a) == rect_width(b) && rect_height(a) == rect_height(b);
}

static inline bool rect_is_empty(Rect rect)
{
    return rect.left >= rect.right || rect.top >= rect.bottom;
}

static inline bool rect_is_well_ordered(Rect rect)
{
    return rect.left <= rect.right && rect.top <= rect.bottom;
}

static inline bool rect_contains(Rect outer, Rect inner)
{
    return inner.left >= outer.left && inner.top >= outer.top && inner.right <= outer.right &&
           inner.bottom <= outer.bottom;
}

/* Empty, and perhaps not well ordered, if the two do not meet. */
static inline Rect rect_intersection(Rect a, Rect b)
{
    return (Rect){MAX(a.left, b.left), MAX(a.top, b.top), MIN(a.right, b.right),
                  MIN(a.bottom, b.bottom)};
}

#endif
