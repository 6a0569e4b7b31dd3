/* The order in which to move rectangles within one surface. */
#ifndef SIM_UTIL_RECT_ORDER_H
#define SIM_UTIL_RECT_ORDER_H

#include "sim/util/rect.h"

/*
 * The rectangles are disjoint targets with no negative coordinate, each filled from `motion` before
 * it. Returns their indices, to be freed, in an order in which none overwrites the source of a
 * later one; NULL without memory. The list need not be in bands, as a Windows region is.
 */
uint32_t *rect_order_for_motion(const Rect *rects, uint32_t count, Point motion);

#endif
