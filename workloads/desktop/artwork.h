/* The desktop's images, computed in integers so that every host draws the same ones. */
#ifndef WORKLOADS_DESKTOP_ARTWORK_H
#define WORKLOADS_DESKTOP_ARTWORK_H

#include "driver/runtime/gdi_surface.h"

enum {
    SHADOW_PX = 16,
    SHADER_MOST_COLUMNS = 256,
};

/* Fills in some columns of an image of that size, as little-endian 0xAARRGGBB. */
typedef void Shader(const SurfaceView *image, Interval columns);

Shader wallpaper_shade;
Shader landscape_shade;
Shader shadow_shade; /* premultiplied black, which fades out over SHADOW_PX at each edge */

/* The caller releases the texture, even after a failure. */
Status artwork_create(Gdi *gdi, Shader *shade, Point size, Allocation **texture);

#endif
