/* Rectangles as Windows has them: right and bottom are excluded. */
#ifndef SIM_UTIL_RECT_H
#define SIM_UTIL_RECT_H

#include "sim/util/base.h"

typedef struct Point {
    int32_t x, y;
} Point;

typedef struct Size {
    uint32_t width, height;
} Size;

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

static inline Rect rect_moved(Rect rect, int32_t dx, int32_t dy)
{
    return (Rect){rect.left + dx, rect.top + dy, rect.right + dx, rect.bottom + dy};
}

static inline bool rects_equal(Rect a, Rect b)
{
    return a.left == b.left && a.top == b.top && a.right == b.right && a.bottom == b.bottom;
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

static inline bool rect_fits_16_bits(Rect rect)
{
    return rect_is_well_ordered(rect) &&
           rect_contains((Rect){INT16_MIN, INT16_MIN, INT16_MAX, INT16_MAX}, rect);
}

static inline bool point_fits_16_bits(Point point)
{
    return rect_fits_16_bits((Rect){point.x, point.y, point.x, point.y});
}

/* Empty, and perhaps not well ordered, if the two do not meet. */
static inline Rect rect_intersection(Rect a, Rect b)
{
    return (Rect){MAX(a.left, b.left), MAX(a.top, b.top), MIN(a.right, b.right),
                  MIN(a.bottom, b.bottom)};
}

static inline bool rects_meet(Rect a, Rect b)
{
    return !rect_is_empty(rect_intersection(a, b));
}

/* The smallest rectangle that holds both. An empty one adds nothing. */
static inline Rect rect_bounds(Rect a, Rect b)
{
    if (rect_is_empty(a) || rect_is_empty(b)) {
        return rect_is_empty(a) ? b : a;
    }
    return (Rect){MIN(a.left, b.left), MIN(a.top, b.top), MAX(a.right, b.right),
                  MAX(a.bottom, b.bottom)};
}

#endif
