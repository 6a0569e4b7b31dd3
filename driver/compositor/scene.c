#include "driver/compositor/scene.h"

#include "driver/runtime/blt.h"

#define DESKTOP_COLOR UINT32_C(0xff1b2433)

void scene_damage(Compositor *compositor, Rect rect)
{
    region_add_or_bound(&compositor->damage,
                        rect_intersection(rect, flip_queue_screen(compositor->display)));
}

void scene_damage_contents(Compositor *compositor, const Window *window, Region changed)
{
    const Rect rect = window->planned.rect;
    const bool stretched = !rects_match_in_size(rect, window->planned.source);
    for (uint32_t i = 0; i < (stretched ? 1 : changed.count); i++) {
        const Region seen = region_within(
            &window->visible, stretched ? rect : rect_moved(changed.rects[i], rect.left, rect.top));
        region_add_all_or_bound(&compositor->damage, &seen);
    }
}

/* Nothing is drawn under an opaque plane, so the primary is stale there once the plane moves. */
static bool affects_primary(const WindowPlan *plan)
{
    return plan->role == ROLE_COMPOSED || (plan->role == ROLE_ON_PLANE && plan->opaque);
}

void scene_damage_plan(Compositor *compositor, const Window *window)
{
    const WindowPlan *old = &window->committed;
    const WindowPlan *next = &window->planned;
    if (old->role == next->role && old->opaque == next->opaque &&
        rects_equal(old->rect, next->rect)) {
        return;
    }
    if (affects_primary(old)) {
        scene_damage(compositor, old->rect);
    }
    if (next->role == ROLE_COMPOSED) {
        scene_damage(compositor, next->rect);
    }
}

/* The blit engine blends only unstretched 32-bit pixels, so anything else is converted first. */
static Status blend_converted(Device *device, const Window *window, Allocation *target, Rect part)
{
    Allocation *scratch = NULL;
    const AllocationDesc desc = {rect_width(part), rect_height(part), .format = FORMAT_B8G8R8A8};
    Status status = device_create_allocation(device, desc, &scratch);
    if (status == STATUS_SUCCESS) {
        const Rect whole = allocation_rect(scratch);
        status =
            device_blt(device, &(BltArgs){window->picture, window->planned.source, scratch,
                                          rect_moved(window->planned.rect, -part.left, -part.top),
                                          .clip = &whole});
    }
    if (status == STATUS_SUCCESS) {
        status = device_blend(device, target, part, scratch, (Point){0});
    }
    allocation_release(scratch);
    return status;
}

static Status draw_part(Device *device, const Window *window, Allocation *target, Rect part)
{
    Allocation *picture = window ? window->picture : NULL;
    if (!picture) {
        return device_fill(device, target, part, DESKTOP_COLOR);
    }
    const Rect rect = window->planned.rect;
    if (window->planned.opaque) {
        return device_blt(device,
                          &(BltArgs){picture, window->planned.source, target, rect, .clip = &part});
    }
    if (format_is_8888(picture->info.desc.format) &&
        rects_match_in_size(rect, window->planned.source)) {
        return device_blend(device, target, part, picture,
                            (Point){part.left - rect.left, part.top - rect.top});
    }
    return blend_converted(device, window, target, part);
}

/* Draws a window, or the background for NULL, where it is both visible and stale. */
static Status draw_layer(const Compositor *compositor, const Window *window, const Region *stale,
                         Allocation *target)
{
    const Region *visible = window ? &window->visible : &compositor->background;
    Status status = STATUS_SUCCESS;
    for (uint32_t i = 0; status == STATUS_SUCCESS && i < stale->count; i++) {
        const Region parts = region_within(visible, stale->rects[i]);
        for (uint32_t k = 0; status == STATUS_SUCCESS && k < parts.count; k++) {
            status = draw_part(compositor->device, window, target, parts.rects[k]);
        }
    }
    return status;
}

/*
 * A buffer must catch up with this composition's damage, and with that of every composition drawn
 * in the other buffer since its own last turn.
 */
static Region take_stale(Compositor *compositor, const Allocation *target)
{
    Region stale = region_of(flip_queue_screen(compositor->display));
    for (Primary *primary = compositor->primaries;
         primary < compositor->primaries + COUNT_OF(compositor->primaries); primary++) {
        region_add_all_or_bound(&primary->stale, &compositor->damage);
        if (primary->buffer == target->owner) {
            stale = primary->stale;
            primary->stale.count = 0;
        }
    }
    compositor->damage.count = 0;
    return stale;
}

Status scene_draw(Compositor *compositor, Allocation *target)
{
    const Region stale = take_stale(compositor, target);
    Status status = draw_layer(compositor, NULL, &stale, target);
    LIST_FOR_EACH(Window, window, &compositor->windows, link) {
        if (status == STATUS_SUCCESS && window->planned.role == ROLE_COMPOSED) {
            status = draw_layer(compositor, window, &stale, target);
        }
    }
    return status;
}
