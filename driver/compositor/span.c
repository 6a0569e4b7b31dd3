#include "driver/compositor/span.h"

#include <stdlib.h>

#include "driver/compositor/scene.h"
#include "driver/compositor/virtual_desktop.h"

void span_add_mirror(Window *original, Compositor *host)
{
    Mirror *mirror = sim_allocate(host->kernel->sim, sizeof *mirror);
    if (mirror) {
        mirror->window = (Window){original->chain, .policy = original->policy, .is_mirror = true};
        mirror->original = original;
        mirror->bridge = (Bridge){original->compositor, .to = host};
        mirror->next = original->mirrors;
        original->mirrors = mirror;
        compositor_add_window(host, &mirror->window, true);
    }
}

void span_remove_mirrors(Window *original)
{
    while (original->mirrors) {
        Mirror *mirror = original->mirrors;
        original->mirrors = mirror->next;
        compositor_remove_window(mirror->window.compositor, &mirror->window);
        mirror_set_pending(mirror, NULL);
        if (mirror->crossing) {
            frame_put_in_flight(mirror->crossing);
        }
        frame_release(mirror->reading);
        bridge_fini(&mirror->bridge);
        free(mirror);
    }
}

/* The offset from the original window's coordinates to the mirror's. */
static Point shift_of(const Mirror *mirror)
{
    const Point from = compositor_output(mirror->original->compositor)->position;
    const Point to = compositor_output(mirror->window.compositor)->position;
    return (Point){from.x - to.x, from.y - to.y};
}

static bool overlaps_monitor(const Mirror *mirror)
{
    const Window *original = mirror->original;
    const Point shift = shift_of(mirror);
    return !original->chain->fullscreen &&
           rects_meet(rect_moved(original->planned.rect, shift.x, shift.y),
                      flip_queue_screen(mirror->window.compositor->display));
}

static bool is_on_other_card(const Mirror *mirror)
{
    return mirror->bridge.from->kernel != mirror->bridge.to->kernel;
}

static Frame *mirror_frame(const Mirror *mirror)
{
    return overlaps_monitor(mirror) ? mirror->original->chain->queue->current : NULL;
}

static uint64_t count_of(const Frame *frame)
{
    return frame ? frame->record.number + 1 : 0;
}

Allocation *mirror_picture(const Mirror *mirror)
{
    const Frame *frame = mirror_frame(mirror);
    if (!frame) {
        return NULL;
    }
    return is_on_other_card(mirror) ? bridge_picture(&mirror->bridge) : frame->surface;
}

static void send_to_other_card(Mirror *mirror)
{
    Frame *frame = mirror_frame(mirror);
    if (frame && bridge_send(&mirror->bridge, frame) && frame == mirror->pending) {
        mirror->crossing = frame;
        mirror->pending = NULL;
    }
}

static void update_mirror(Mirror *mirror)
{
    const Window *original = mirror->original;
    Window *window = &mirror->window;
    const Point shift = shift_of(mirror);
    const Point position = {original->planned.rect.left + shift.x,
                            original->planned.rect.top + shift.y};
    /* The original's plan has letterboxed it already, but the mirror must crop for itself. */
    const bool is_letterboxed = original->scaling == SCALING_ASPECT_RATIO_STRETCH;
    const uint32_t width = is_letterboxed ? rect_width(original->planned.rect) : original->width;
    const uint32_t height = is_letterboxed ? rect_height(original->planned.rect) : original->height;
    const uint64_t newest = count_of(mirror_frame(mirror));
    const bool altered = position.x != window->position.x || position.y != window->position.y ||
                         width != window->width || height != window->height ||
                         original->translucent != window->translucent;
    if (newest != mirror->offered || (newest > 0 && altered)) {
        compositor_review_soon(window->compositor);
    }
    if (is_on_other_card(mirror)) {
        send_to_other_card(mirror);
    }
    mirror->offered = newest;
    window->position = position;
    window->width = width;
    window->height = height;
    window->scaling = is_letterboxed ? SCALING_STRETCH : original->scaling;
    window->translucent = original->translucent;
}

void span_update_mirrors(const Window *original)
{
    for (Mirror *mirror = original->mirrors; mirror; mirror = mirror->next) {
        update_mirror(mirror);
    }
}

bool span_is_on_other_monitor(const Window *original)
{
    const Mirror *mirror = original->mirrors;
    while (mirror && !overlaps_monitor(mirror)) {
        mirror = mirror->next;
    }
    return mirror != NULL;
}

Mirror *span_visible_mirror(const Window *original)
{
    Mirror *mirror = original->mirrors;
    while (mirror && (!overlaps_monitor(mirror) || mirror->window.planned.role == ROLE_HIDDEN)) {
        mirror = mirror->next;
    }
    return mirror;
}

bool mirror_needs_redraw(const Mirror *mirror)
{
    if (is_on_other_card(mirror)) {
        return mirror->bridge.arrived != mirror->bridge.taken ||
               (mirror->pending && mirror->pending != mirror_frame(mirror));
    }
    return mirror->pending || (mirror->window.planned.role == ROLE_COMPOSED &&
                               count_of(mirror_frame(mirror)) != mirror->drawn);
}

void mirror_set_pending(Mirror *mirror, Frame *frame)
{
    Frame *superseded = mirror->pending;
    mirror->pending = frame;
    if (superseded) {
        frame_put_in_flight(superseded);
    }
}

static void compose_in_flight(Compositor *host, Frame *frame)
{
    frame->record.composed_ps = sim_now_ps(host->kernel->sim);
    list_append(&host->commit.composed, &frame->link);
}

static void take_from_bridge(Mirror *mirror)
{
    Window *window = &mirror->window;
    if (mirror->pending != mirror_frame(mirror)) {
        mirror_set_pending(mirror, NULL);
    }
    if (mirror->bridge.arrived == mirror->bridge.taken) {
        return;
    }
    bridge_take(&mirror->bridge);
    window->composing = window->planned.role == ROLE_COMPOSED;
    if (window->composing) {
        scene_damage_contents(window->compositor, window,
                              region_of(allocation_rect(window->picture)));
    }
    if (mirror->crossing && window->composing) {
        compose_in_flight(window->compositor, mirror->crossing);
    } else if (mirror->crossing) {
        frame_put_in_flight(mirror->crossing);
    }
    mirror->crossing = NULL;
    send_to_other_card(mirror);
}

void mirror_commit(Mirror *mirror)
{
    if (is_on_other_card(mirror)) {
        take_from_bridge(mirror);
        return;
    }
    Window *window = &mirror->window;
    Compositor *host = window->compositor;
    Frame *frame = window->planned.role == ROLE_COMPOSED ? mirror_frame(mirror) : NULL;
    if (frame && count_of(frame) != mirror->drawn) {
        const bool skipped = frame->dirty_from > mirror->drawn;
        scene_damage_contents(host, window,
                              skipped ? region_of(allocation_rect(frame->surface)) : frame->dirty);
        mirror->drawn = count_of(frame);
        window->composing = true;
    }
    if (frame && frame == mirror->pending) {
        compose_in_flight(host, frame);
        mirror->pending = NULL;
    }
    mirror_set_pending(mirror, NULL);
    mirror->reading = frame ? frame_retain(frame) : NULL;
}

void span_end_reading(const Compositor *compositor)
{
    LIST_FOR_EACH(Window, window, &compositor->windows, link) {
        Mirror *mirror = window_as_mirror(window);
        if (mirror) {
            frame_release(mirror->reading);
            mirror->reading = NULL;
        }
    }
}
