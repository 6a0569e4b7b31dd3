/* A wall of thumbnails, each shrunk at every frame from a texture of a quarter of the screen. */
#ifndef TRACES_GALLERY_H
#define TRACES_GALLERY_H

#include "traces/application.h"

enum {
    GALLERY_SIDE = 6,
    GALLERY_PICTURES = GALLERY_SIDE * GALLERY_SIDE,
};

typedef struct Gallery {
    Device *device;
    Allocation *pictures[GALLERY_PICTURES];
    uint32_t frame;
} Gallery;

/* It may be closed while it is all zeros, or after it failed to open. */
Status gallery_open(Gallery *gallery, Device *device, Rect screen);
void gallery_close(Gallery *gallery);

ApplicationDraw gallery_draw;

#endif
