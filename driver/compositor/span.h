/*
 * Windows that reach onto other monitors. A window of the virtual desktop has a guest among the
 * windows of every other compositor. A guest takes no frames and gets no plane: at its
 * own cut-off it is drawn from the newest frame that the window's home has taken. On
 * another card, it is the newest to have crossed the bridge.
 */
#ifndef DRIVER_COMPOSITOR_SPAN_H
#define DRIVER_COMPOSITOR_SPAN_H

#include "driver/compositor/bridge.h"

typedef struct Guest {
    Window window;
    Window *home;
    struct Guest *next;
    uint64_t offered, drawn; /* frames, counted from 1; 0 for none */
    Frame *reading;          /* kept from reuse until the composition is rendered */
    Frame *owed;             /* carried for a home that shows none of it */
    Bridge bridge;           /* unused on the home's own card */
    Frame *crossing;         /* an owed frame, once it is sent */
} Guest;

static inline Guest *window_as_guest(const Window *window)
{
    return window->is_guest ? CONTAINER_OF(window, Guest, window) : NULL;
}

/* Fails the simulation if the host has no room. */
void span_add_guest(Window *home, Compositor *host);
void span_remove_guests(Window *home);

/* Passes on what has changed about a window, and wakes the compositors that it concerns. */
void span_update_guests(const Window *home);

/* Whether its planned rectangle lies partly on another monitor. */
bool span_reaches_out(const Window *home);

/* A guest that shows some of it, or NULL. */
Guest *span_visible_guest(const Window *home);

/* What it would draw now, or NULL. */
Allocation *guest_picture(const Guest *guest);
bool guest_has_news(const Guest *guest);

/* Takes over a carried frame, and drops the one that it had not yet drawn. Takes a NULL frame. */
void guest_owe(Guest *guest, Frame *frame);

/* Its part in a commit, by the latest plan. */
void guest_take(Guest *guest);

/* The compositor has no composition left to render. */
void span_end_reading(const Compositor *compositor);

#endif
