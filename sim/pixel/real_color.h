/*
 * Colour as real numbers, for the conversions that color.h's 16 bits from 0 to 1 cannot do: those
 * that keep the extended range of float and XR bias, and Direct3D 9's, which apply no sRGB curve.
 *
 * A real pixel is in the target's colour space, so a filter works on values as the target stores
 * them. Only the target's own range clamps, and an integer target takes NaN as 0. The sRGB curve
 * goes on above 1 and is mirrored below 0, as in scRGB.
 */
#ifndef SIM_PIXEL_REAL_COLOR_H
#define SIM_PIXEL_REAL_COLOR_H

#include "sim/color_rules.h"
#include "sim/pixel/color.h"

enum {
    XR_CODES = 1024
};

typedef struct FloatPixel {
    float channels[COLOR_CHANNELS];
} FloatPixel;

/* It starts as all zeros. The tables are built when the sRGB curve is first needed. */
typedef struct RealConverter {
    const FormatInfo *from, *to;
    bool applies_curve, rounds_toward_zero;
    bool has_tables;
    float encoded[HALF_INFINITY + 1]; /* by the magnitude of a binary16 */
    float linear[XR_CODES];           /* by XR bias code */
} RealConverter;

/*
 * Both formats must be render targets. It returns false if no rule affects the pair, in which case
 * ColorConverter does the job.
 */
bool real_converter_select(RealConverter *converter, PixelFormat from, PixelFormat to,
                           ColorRules rules);

void real_color_unpack(const RealConverter *converter, FloatPixel *real, const uint8_t *source,
                       size_t pixels);
void real_color_pack(const RealConverter *converter, uint8_t *target, const FloatPixel *real,
                     size_t pixels);

#endif
