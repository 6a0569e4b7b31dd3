/*
 * A window system without a compositor. It keeps the screen in one GDI texture, and from frame to
 * frame repaints only what has changed, each window through its visible region.
 */
#ifndef WORKLOADS_DESKTOP_DESKTOP_H
#define WORKLOADS_DESKTOP_DESKTOP_H

#include "driver/runtime/device.h"

typedef struct Desktop Desktop;

/* The screen's corner is at the origin. The device outlives the desktop. */
Status desktop_create(Device *device, Rect screen, Desktop **desktop);
void desktop_destroy(Desktop *desktop); /* takes NULL */

/* Brings the screen to how it is at `scene_ps`, copies it to the target, and flushes. */
Status desktop_draw(Desktop *desktop, Allocation *target, uint64_t scene_ps);

#endif
