/* The colour conversion rules in real arithmetic, with layouts read off the formats' names. */
#ifndef TESTS_DRIVER_COLOR_MODEL_H
#define TESTS_DRIVER_COLOR_MODEL_H

#include "sim/pixel_format.h"

enum {
    MODEL_SCANOUT_FORMATS = 12
};

typedef struct ColorLayout {
    PixelFormat format;
    uint64_t masks[COLOR_CHANNELS];
} ColorLayout;

extern const ColorLayout color_layouts[MODEL_SCANOUT_FORMATS];

/*
 * The hardware carries 16 bits between two formats, so near a tie it may round either way. `nudge`
 * is added to each value before it is rounded, which gives a bound on that side. Spare bits are 0.
 */
uint64_t model_color_convert(const ColorLayout *from, uint64_t pixel, const ColorLayout *to,
                             double nudge);

#endif
