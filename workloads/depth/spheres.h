/*
 * The scene: seven spheres on a chequered floor that fills the view, with perspective depth.
 * Stencil bit 0 marks the floor's alternate squares, and each higher bit one sphere.
 */
#ifndef WORKLOADS_DEPTH_SPHERES_H
#define WORKLOADS_DEPTH_SPHERES_H

#include "workloads/depth/image.h"

void spheres_trace(DepthImage *image);

/*
 * Makes a B8G8R8A8 picture from the image alone. It is lit by normals rebuilt from neighbouring
 * depths, as a screen-space effect would, so lost depth shows as terraces and grain. Its colours
 * come from the stencil, so a lost bit leaves its object grey.
 */
void spheres_shade(const DepthImage *image, uint8_t *pixels);

#endif
