#include "tests/driver/color_model.h"

#include <math.h>

const ColorLayout color_layouts[MODEL_SCANOUT_FORMATS] = {
    {FORMAT_B8G8R8A8, {0xff0000, 0xff00, 0xff, 0xff000000}},
    {FORMAT_B8G8R8A8_SRGB, {0xff0000, 0xff00, 0xff, 0xff000000}},
    {FORMAT_B8G8R8X8, {0xff0000, 0xff00, 0xff, 0}},
    {FORMAT_R8G8B8A8, {0xff, 0xff00, 0xff0000, 0xff000000}},
    {FORMAT_R8G8B8A8_SRGB, {0xff, 0xff00, 0xff0000, 0xff000000}},
    {FORMAT_B5G6R5, {0xf800, 0x07e0, 0x001f, 0}},
    {FORMAT_B5G5R5A1, {0x7c00, 0x03e0, 0x001f, 0x8000}},
    {FORMAT_R10G10B10A2, {0x3ff, 0xffc00, 0x3ff00000, 0xc0000000}},
    {FORMAT_R10G10B10_XR_BIAS_A2, {0x3ff, 0xffc00, 0x3ff00000, 0xc0000000}},
    {FORMAT_R16G16B16A16_FLOAT, {0xffff, 0xffff0000, 0xffff00000000, 0xffff000000000000}},
    {FORMAT_B5G5R5X1, {0x7c00, 0x03e0, 0x001f, 0}},
    {FORMAT_B10G10R10A2, {0x3ff00000, 0xffc00, 0x3ff, 0xc0000000}},
};

static bool is_float(const ColorLayout *layout)
{
    return layout->format == FORMAT_R16G16B16A16_FLOAT;
}

static bool is_biased(const ColorLayout *layout)
{
    return layout->format == FORMAT_R10G10B10_XR_BIAS_A2;
}

static double largest_code(uint64_t mask)
{
    return (double)(mask >> __builtin_ctzll(mask));
}

static double saturate(double value)
{
    return value > 0 ? fmin(value, 1) : 0;
}

static double from_half(uint64_t half)
{
    const int exponent = (int)(half >> 10 & 31);
    const double fraction = (double)(half & 1023) / 1024;
    if (exponent == 31 && fraction > 0) {
        return NAN;
    }
    return (half >> 15 ? -1 : 1) * ldexp(fraction + (exponent > 0), MAX(exponent, 1) - 15);
}

static double to_half(double value)
{
    if (value < 0x1p-14) {
        return rint(value * 0x1p24);
    }
    const int exponent = ilogb(value);
    return (exponent + 15) * 1024 + rint((ldexp(value, -exponent) - 1) * 1024);
}

/* From 0 to 1, and sRGB-encoded unless it is alpha. */
static double decode(const ColorLayout *from, uint64_t pixel, size_t channel)
{
    const uint64_t mask = from->masks[channel];
    if (!mask) {
        return 1;
    }
    const uint64_t code = (pixel & mask) >> __builtin_ctzll(mask);
    if (is_float(from)) {
        const double light = saturate(from_half(code));
        const double encoded =
            light <= 0.0031308 ? 12.92 * light : 1.055 * pow(light, 1 / 2.4) - 0.055;
        return channel == ALPHA_CHANNEL ? light : encoded;
    }
    return is_biased(from) && channel != ALPHA_CHANNEL ? saturate(((double)code - 384) / 510)
                                                       : (double)code / largest_code(mask);
}

static double encode_nearest(const ColorLayout *to, double value, size_t channel)
{
    if (is_float(to)) {
        const double light = value <= 0.04045 ? value / 12.92 : pow((value + 0.055) / 1.055, 2.4);
        return to_half(channel == ALPHA_CHANNEL ? value : light);
    }
    return is_biased(to) && channel != ALPHA_CHANNEL
               ? 384 + round(value * 510)
               : round(value * largest_code(to->masks[channel]));
}

/* In binary, code / largest is the code repeated for ever. This takes its first bits. */
static double encode_by_bits(uint64_t mask, double value)
{
    return fmin(floor(value * (largest_code(mask) + 1)), largest_code(mask));
}

/* Between float and XR bias nothing clamps but the target's range, and the curve is an odd one. */
static double convert_extended(const ColorLayout *from, uint64_t code, double nudge)
{
    if (is_float(from)) {
        const double light = isnan(from_half(code)) ? 0 : from_half(code);
        const double size = fabs(light);
        const double encoded =
            size <= 0.0031308 ? 12.92 * size : 1.055 * pow(size, 1 / 2.4) - 0.055;
        return fmin(fmax(floor(384.5 + 510 * (copysign(encoded, light) + nudge)), 0), 1023);
    }
    const double size = fmax(fabs((double)code - 384) / 510 + nudge, 0);
    return (code < 384 ? 0x8000 : 0) +
           to_half(size <= 0.04045 ? size / 12.92 : pow((size + 0.055) / 1.055, 2.4));
}

uint64_t model_color_convert(const ColorLayout *from, uint64_t pixel, const ColorLayout *to,
                             double nudge)
{
    if (from == to) {
        return pixel;
    }
    uint64_t result = 0;
    for (size_t channel = 0; channel < COLOR_CHANNELS; channel++) {
        const uint64_t mask = to->masks[channel];
        const bool by_bits = !is_float(from) && !is_biased(from) && !is_float(to) &&
                             (!is_biased(to) || channel == ALPHA_CHANNEL);
        if (channel != ALPHA_CHANNEL && (is_float(from) || is_biased(from)) &&
            (is_float(to) || is_biased(to))) {
            const uint64_t code =
                (pixel & from->masks[channel]) >> __builtin_ctzll(from->masks[channel]);
            result |= (uint64_t)convert_extended(from, code, nudge) << __builtin_ctzll(mask);
        } else if (mask) {
            const double value = decode(from, pixel, channel);
            const double code = by_bits ? encode_by_bits(mask, value)
                                        : encode_nearest(to, saturate(value + nudge), channel);
            result |= (uint64_t)code << __builtin_ctzll(mask);
        }
    }
    return result;
}
