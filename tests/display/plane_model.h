/* Planes a pixel at a time, in real numbers, and random ones to try that on. */
#ifndef TESTS_DISPLAY_PLANE_MODEL_H
#define TESTS_DISPLAY_PLANE_MODEL_H

#include "tests/display/screen.h"

/* Planes' surfaces lie in this much at the start of video memory. */
#define PLANE_POOL_BYTES MIB

/* Blue, green, red and alpha from 0 to 255, and how far the hardware's roundings may take them. */
typedef struct RealPixel {
    double at[4];
    double tolerance;
} RealPixel;

/* One that the hardware takes, though perhaps wholly off the screen. */
PlaneSetup random_plane(Random *random, uint32_t plane);

/* A plane whose format is 0 is off. */
RealPixel model_screen_pixel(Rig *rig, const PlaneSetup *setups, Point point);

/* What a refresh must read of one plane. */
uint64_t model_plane_bytes(const PlaneSetup *setup);

#endif
