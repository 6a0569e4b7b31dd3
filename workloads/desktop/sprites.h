/* Icons and the pointer, side by side on one colour-keyed sheet. */
#ifndef WORKLOADS_DESKTOP_SPRITES_H
#define WORKLOADS_DESKTOP_SPRITES_H

#include "sim/surface.h"

typedef enum Sprite {
    SPRITE_MONITOR,
    SPRITE_FOLDER,
    SPRITE_TERMINAL,
    SPRITE_PICTURE,
    SPRITE_NOTES,
    SPRITE_CLOSE,
    SPRITE_POINTER,
    SPRITE_COUNT
} Sprite;

enum {
    SPRITE_PX = 16,
    SPRITE_KEY = 0xff00ff
};

/* A pixel of the sheet, which is SPRITE_COUNT sprites wide. */
void sprites_shade(const SurfaceView *image, Interval columns);

#endif
