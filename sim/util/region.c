#include "sim/util/region.h"

static void append(Region *region, Rect rect)
{
    if (rect_is_empty(rect)) {
        return;
    }
    if (region->count < REGION_MAX_RECTS) {
        region->rects[region->count++] = rect;
    } else {
        region->overflowed = true;
    }
}

Region region_of(Rect rect)
{
    Region region = {0};
    append(&region, rect);
    return region;
}

Region region_within(const Region *region, Rect rect)
{
    Region part = {.overflowed = region->overflowed};
    for (uint32_t i = 0; i < region->count; i++) {
        append(&part, rect_intersection(region->rects[i], rect));
    }
    return part;
}

void region_add(Region *region, Rect rect)
{
    region_subtract(region, rect);
    append(region, rect);
}

void region_subtract(Region *region, Rect hole)
{
    Region rest = {.overflowed = region->overflowed};
    for (uint32_t i = 0; i < region->count; i++) {
        const Rect rect = region->rects[i];
        const Rect cut = rect_intersection(rect, hole);
        if (rect_is_empty(cut)) {
            append(&rest, rect);
        } else {
            append(&rest, (Rect){rect.left, rect.top, rect.right, cut.top});
            append(&rest, (Rect){rect.left, cut.top, cut.left, cut.bottom});
            append(&rest, (Rect){cut.right, cut.top, rect.right, cut.bottom});
            append(&rest, (Rect){rect.left, cut.bottom, rect.right, rect.bottom});
        }
    }
    *region = rest;
}

void region_add_or_bound(Region *region, Rect rect)
{
    Rect bounds = rect;
    for (uint32_t i = 0; i < region->count; i++) {
        bounds = rect_bounds(bounds, region->rects[i]);
    }
    region_add(region, rect);
    if (region->overflowed) {
        *region = region_of(bounds);
    }
}

void region_add_all_or_bound(Region *region, const Region *more)
{
    for (uint32_t i = 0; i < more->count; i++) {
        region_add_or_bound(region, more->rects[i]);
    }
}

void region_subtract_or_keep(Region *region, Rect hole)
{
    Region rest = *region;
    region_subtract(&rest, hole);
    if (!rest.overflowed) {
        *region = rest;
    }
}
