#include "driver/compositor/span.h"

#include <stdlib.h>

#include "driver/compositor/scene.h"
#include "driver/compositor/virtual_desktop.h"

void span_add_guest(Window *home, Compositor *host)
{
    Guest *guest = sim_allocate(host->kernel->sim, sizeof *guest);
    if (guest) {
        guest->window = (Window){home->chain, .policy = home->policy, .is_guest = true};
        guest->home = home;
        guest->bridge = (Bridge){home->compositor, .to = host};
        guest->next = home->guests;
        home->guests = guest;
        compositor_add_window(host, &guest->window, true);
    }
}

void span_remove_guests(Window *home)
{
    while (home->guests) {
        Guest *guest = home->guests;
        home->guests = guest->next;
        compositor_remove_window(guest->window.compositor, &guest->window);
        guest_owe(guest, NULL);
        if (guest->crossing) {
            frame_put_down(guest->crossing);
        }
        frame_release(guest->reading);
        bridge_fini(&guest->bridge);
        free(guest);
    }
}

/* From the home's coordinates to the guest's. */
static Point shift_of(const Guest *guest)
{
    const Point from = compositor_output(guest->home->compositor)->position;
    const Point to = compositor_output(guest->window.compositor)->position;
    return (Point){from.x - to.x, from.y - to.y};
}

static bool reaches(const Guest *guest)
{
    const Window *home = guest->home;
    const Point shift = shift_of(guest);
    return !home->chain->fullscreen &&
           rects_meet(rect_moved(home->planned.rect, shift.x, shift.y),
                      flip_queue_screen(guest->window.compositor->display));
}

static bool is_abroad(const Guest *guest)
{
    return guest->bridge.from->kernel != guest->bridge.to->kernel;
}

static Frame *guest_frame(const Guest *guest)
{
    return reaches(guest) ? guest->home->chain->queue->current : NULL;
}

static uint64_t count_of(const Frame *frame)
{
    return frame ? frame->record.number + 1 : 0;
}

Allocation *guest_picture(const Guest *guest)
{
    const Frame *frame = guest_frame(guest);
    if (!frame) {
        return NULL;
    }
    return is_abroad(guest) ? bridge_picture(&guest->bridge) : frame->surface;
}

static void send_abroad(Guest *guest)
{
    Frame *frame = guest_frame(guest);
    if (frame && bridge_send(&guest->bridge, frame) && frame == guest->owed) {
        guest->crossing = frame;
        guest->owed = NULL;
    }
}

static void update_guest(Guest *guest)
{
    const Window *home = guest->home;
    Window *window = &guest->window;
    const Point shift = shift_of(guest);
    const Point position = {home->planned.rect.left + shift.x, home->planned.rect.top + shift.y};
    const uint64_t newest = count_of(guest_frame(guest));
    const bool altered = position.x != window->position.x || position.y != window->position.y ||
                         home->width != window->width || home->height != window->height ||
                         home->translucent != window->translucent;
    if (newest != guest->offered || (newest > 0 && altered)) {
        compositor_review_soon(window->compositor);
    }
    if (is_abroad(guest)) {
        send_abroad(guest);
    }
    guest->offered = newest;
    window->position = position;
    window->width = home->width;
    window->height = home->height;
    window->translucent = home->translucent;
}

void span_update_guests(const Window *home)
{
    for (Guest *guest = home->guests; guest; guest = guest->next) {
        update_guest(guest);
    }
}

bool span_reaches_out(const Window *home)
{
    const Guest *guest = home->guests;
    while (guest && !reaches(guest)) {
        guest = guest->next;
    }
    return guest != NULL;
}

Guest *span_visible_guest(const Window *home)
{
    Guest *guest = home->guests;
    while (guest && (!reaches(guest) || guest->window.planned.role == ROLE_HIDDEN)) {
        guest = guest->next;
    }
    return guest;
}

bool guest_has_news(const Guest *guest)
{
    if (is_abroad(guest)) {
        return guest->bridge.arrived != guest->bridge.taken ||
               (guest->owed && guest->owed != guest_frame(guest));
    }
    return guest->owed || (guest->window.planned.role == ROLE_COMPOSED &&
                           count_of(guest_frame(guest)) != guest->drawn);
}

void guest_owe(Guest *guest, Frame *frame)
{
    Frame *superseded = guest->owed;
    guest->owed = frame;
    if (superseded) {
        frame_put_down(superseded);
    }
}

static void compose_carried(Compositor *host, Frame *frame)
{
    frame->record.composed_ps = sim_now_ps(host->kernel->sim);
    list_append(&host->commit.composed, &frame->link);
}

static void take_from_bridge(Guest *guest)
{
    Window *window = &guest->window;
    if (guest->owed != guest_frame(guest)) {
        guest_owe(guest, NULL);
    }
    if (guest->bridge.arrived == guest->bridge.taken) {
        return;
    }
    bridge_take(&guest->bridge);
    window->composing = window->planned.role == ROLE_COMPOSED;
    if (window->composing) {
        scene_damage_contents(window->compositor, window,
                              region_of(allocation_rect(window->picture)));
    }
    if (guest->crossing && window->composing) {
        compose_carried(window->compositor, guest->crossing);
    } else if (guest->crossing) {
        frame_put_down(guest->crossing);
    }
    guest->crossing = NULL;
    send_abroad(guest);
}

void guest_take(Guest *guest)
{
    if (is_abroad(guest)) {
        take_from_bridge(guest);
        return;
    }
    Window *window = &guest->window;
    Compositor *host = window->compositor;
    Frame *frame = window->planned.role == ROLE_COMPOSED ? guest_frame(guest) : NULL;
    if (frame && count_of(frame) != guest->drawn) {
        const bool skipped = frame->dirty_from > guest->drawn;
        scene_damage_contents(host, window,
                              skipped ? region_of(allocation_rect(frame->surface)) : frame->dirty);
        guest->drawn = count_of(frame);
        window->composing = true;
    }
    if (frame && frame == guest->owed) {
        compose_carried(host, frame);
        guest->owed = NULL;
    }
    guest_owe(guest, NULL);
    guest->reading = frame ? frame_retain(frame) : NULL;
}

void span_end_reading(const Compositor *compositor)
{
    LIST_FOR_EACH(Window, window, &compositor->windows, link) {
        Guest *guest = window_as_guest(window);
        if (guest) {
            frame_release(guest->reading);
            guest->reading = NULL;
        }
    }
}
