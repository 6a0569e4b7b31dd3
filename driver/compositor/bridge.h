/*
 * Carries a window's frames to another card. Its own card copies a whole frame into system memory,
 * and the other composes from there. There is one such surface, so the next copy waits until the
 * other card has taken the last.
 *
 * Approximated: each card models system memory by itself, so the shared surface is two allocations
 * whose bytes are made equal at no cost.
 */
#ifndef DRIVER_COMPOSITOR_BRIDGE_H
#define DRIVER_COMPOSITOR_BRIDGE_H

#include "driver/compositor/compositor.h"

/* Set `from` and `to`, and leave the rest zero. */
typedef struct Bridge {
    Compositor *from, *to;
    /* The shared surface, as the sending and the receiving card see it. */
    Allocation *written, *read;
    Allocation *spare; /* replaces `read` when a frame of a new size is taken */
    FenceWaiter copied;
    Frame *copying;
    uint64_t sent, arrived, taken; /* frames, counted from 1; 0 for none */
} Bridge;

void bridge_fini(Bridge *bridge);

/* Starts to copy a frame. False if it has been sent already, or must wait its turn. */
bool bridge_send(Bridge *bridge, Frame *frame);

/* Returns the surface that the receiving card would draw now, or NULL. */
Allocation *bridge_picture(const Bridge *bridge);

/*
 * Makes the frame that has arrived the receiving card's picture. No composition may be running
 * there.
 */
void bridge_take(Bridge *bridge);

#endif
