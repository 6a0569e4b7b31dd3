/* Which windows can be seen, which get a plane, and why the others do not. */
#ifndef DRIVER_COMPOSITOR_PLAN_H
#define DRIVER_COMPOSITOR_PLAN_H

#include "driver/compositor/compositor.h"

/* The frame that the compositor would take now, or NULL. */
Frame *window_due_frame(const Window *window);

/* Fills in each window's `planned`, `picture` and `visible`, and the compositor's part. */
void plan_windows(Compositor *compositor);

/* Whether a window can go on flipping as it has been. Its mode may differ. */
bool plan_keeps_plane(const Window *window);

#endif
