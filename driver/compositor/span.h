/*
 * Windows that span monitors.
 *
 * A window belongs to one compositor, which paces it. Every other compositor has a mirror of it
 * among its own windows. A mirror takes no frames from the present queue and gets no plane: at its
 * compositor's cut-off it is drawn from the newest frame that the original window has taken. On
 * another card, it is drawn from the newest frame that has been copied across.
 */
#ifndef DRIVER_COMPOSITOR_SPAN_H
#define DRIVER_COMPOSITOR_SPAN_H

#include "driver/compositor/bridge.h"

typedef struct Mirror {
    Window window;
    Window *original;
    struct Mirror *next;
    uint64_t offered, drawn; /* frames, counted from 1; 0 for none */
    Frame *reading;          /* kept from reuse until the composition is rendered */
    /* A frame in flight that only this mirror can display, since the original window is hidden. */
    Frame *pending;
    Bridge bridge;   /* unused if the original window is on the same card */
    Frame *crossing; /* `pending`, once its copy to the other card has begun */
} Mirror;

static inline Mirror *window_as_mirror(const Window *window)
{
    return window->is_mirror ? CONTAINER_OF(window, Mirror, window) : NULL;
}

/* Adds a mirror of the window to another compositor. Without memory, it fails the simulation. */
void span_add_mirror(Window *original, Compositor *host);
void span_remove_mirrors(Window *original);

/* Copies a window's changes to its mirrors, and wakes the compositors that must redraw. */
void span_update_mirrors(const Window *original);

/* Whether the window's planned rectangle lies partly on another monitor. */
bool span_is_on_other_monitor(const Window *original);

/* Returns a mirror that shows part of the window, or NULL. */
Mirror *span_visible_mirror(const Window *original);

/* Returns the surface that the mirror would draw now, or NULL. */
Allocation *mirror_picture(const Mirror *mirror);
bool mirror_needs_redraw(const Mirror *mirror);

/* Hands the mirror a frame in flight, or NULL. It drops an earlier one that was never drawn. */
void mirror_set_pending(Mirror *mirror, Frame *frame);

/* Adds the mirror's newest frame to its compositor's commit, by the latest plan. */
void mirror_commit(Mirror *mirror);

/* Releases the frames that the compositor's mirrors read, once its composition is rendered. */
void span_end_reading(const Compositor *compositor);

#endif
