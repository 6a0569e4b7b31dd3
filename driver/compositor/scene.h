/* Damage tracking and drawing for the compositor's primary surface. */
#ifndef DRIVER_COMPOSITOR_SCENE_H
#define DRIVER_COMPOSITOR_SCENE_H

#include "driver/compositor/compositor.h"

void scene_damage(Compositor *compositor, Rect rect);

/* Adds what has changed in a composed window's picture, where that can be seen. */
void scene_damage_contents(Compositor *compositor, const Window *window, Region changed);

/* Damages the areas that change between a window's committed plan and its next one. */
void scene_damage_plan(Compositor *compositor, const Window *window);

/* Records the commands that redraw the stale part of a back buffer, by the latest plan. */
Status scene_draw(Compositor *compositor, Allocation *target);

#endif
