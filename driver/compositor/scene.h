/* What the compositor's windows look like together, and which of them could skip composition. */
#ifndef DRIVER_COMPOSITOR_SCENE_H
#define DRIVER_COMPOSITOR_SCENE_H

#include "driver/compositor/compositor.h"

static inline bool window_has_picture(const Window *window)
{
    return window->chain->queue->current != NULL;
}

/* The topmost window that hides everything below it, or NULL. */
const Window *scene_backdrop(const Compositor *compositor);

/* Records the drawing of the whole screen on the compositor's device. */
Status scene_draw(const Compositor *compositor, Allocation *target);

/* NULL if the display can scan the window's buffers; else why not, in words. */
const char *scene_direct_flip_refusal(const Compositor *compositor, const Window *window);

#endif
