/* The render engine's data path: it draws the test card, or a picture, in its target's format. */
#ifndef GPU_CARD_PIXELS_H
#define GPU_CARD_PIXELS_H

#include "gpu/test_card.h"
#include "sim/pixel/color.h"
#include "sim/pixel/yuv.h"

typedef struct CardPlan {
    SurfaceView target; /* a whole surface */
    TestCard card;
    SurfaceView picture; /* B8G8R8A8, in place of the card; without one its width is 0 */
} CardPlan;

typedef struct CardPixels {
    PixelPainter painter; /* its plans are CardPlans */
    bool use_simd;
    const PixelKernels *kernels;
    ColorConverter colors;
    YuvConverter yuv;
    uint8_t line[4 * SURFACE_MAX_SIDE];
} CardPixels;

/* It must start as all zeros. */
void card_pixels_init(CardPixels *pixels, bool use_simd);

#endif
