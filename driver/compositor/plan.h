/* Which windows can be seen, which get a plane, and why the others do not. */
#ifndef DRIVER_COMPOSITOR_PLAN_H
#define DRIVER_COMPOSITOR_PLAN_H

#include "driver/compositor/compositor.h"

/* Returns the frame that the compositor would take now, or NULL. */
Frame *window_due_frame(const Window *window);

/*
 * Fills in each window's `planned`, `picture` and `visible`, and the compositor's `background` and
 * `needs_primary`.
 */
void plan_windows(Compositor *compositor);

/* Whether a window keeps its plane, placement and surface format. Its present mode may change. */
bool plan_keeps_plane(const Window *window);

#endif
