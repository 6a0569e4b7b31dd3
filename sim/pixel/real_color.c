#include "sim/pixel/real_color.h"

#include <math.h>
#include <string.h>

#include "sim/util/endian.h"

enum {
    HALF_SIGN = 0x8000,
    HALF_NAN = 0x7e00,
    HALF_MIN_NORMAL = 0x400,
    DROPPED_BITS = 23 - 10,    /* from binary32's fraction to binary16's */
    REBIAS = (127 - 15) << 23, /* from binary16's exponent to binary32's, in place */
};

static float from_half(uint32_t half)
{
    const uint32_t magnitude = half & (HALF_SIGN - 1);
    const uint32_t bits = (magnitude << DROPPED_BITS) + REBIAS;
    float value = 0;
    memcpy(&value, &bits, sizeof value);
    if (magnitude < HALF_MIN_NORMAL) {
        value = (float)magnitude * 0x1p-24F;
    } else if (magnitude >= HALF_INFINITY) {
        value = magnitude == HALF_INFINITY ? INFINITY : NAN;
    }
    return half & HALF_SIGN ? -value : value;
}

/* A fraction that rounds up to 2 carries into the exponent. */
static uint32_t to_half(float value, bool toward_zero)
{
    const uint32_t sign = signbit(value) ? HALF_SIGN : 0;
    const float magnitude = fabsf(value);
    if (isnan(value)) {
        return HALF_NAN;
    }
    if (magnitude < 0x1p-14F) {
        return sign | (uint32_t)(magnitude * 0x1p24F + (toward_zero ? 0 : 0.5F));
    }
    uint32_t bits = 0;
    memcpy(&bits, &magnitude, sizeof bits);
    const uint32_t bias = toward_zero ? 0 : 1U << (DROPPED_BITS - 1);
    return sign | MIN((bits - REBIAS + bias) >> DROPPED_BITS, HALF_INFINITY);
}

static float from_xr(uint32_t code)
{
    return ((float)code - XR_ZERO) / XR_SCALE;
}

static void build_tables(RealConverter *converter)
{
    for (uint32_t half = 0; half <= HALF_INFINITY; half++) {
        converter->encoded[half] = (float)srgb_from_linear(from_half(half));
    }
    for (uint32_t code = 0; code < XR_CODES; code++) {
        const double light = srgb_to_linear(fabsf(from_xr(code)));
        converter->linear[code] = (float)(code < XR_ZERO ? -light : light);
    }
    converter->has_tables = true;
}

bool real_converter_select(RealConverter *converter, PixelFormat from, PixelFormat to,
                           ColorRules rules)
{
    rules = color_rules_for(rules, from, to);
    converter->from = format_info(from);
    converter->to = format_info(to);
    converter->applies_curve = rules.keeps_range && !rules.raw_float && from != to;
    converter->rounds_toward_zero = rules.raw_float;
    if (converter->applies_curve && !converter->has_tables) {
        build_tables(converter);
    }
    return rules.keeps_range || rules.raw_float;
}

static float decode(const RealConverter *converter, uint32_t code, size_t index)
{
    const unsigned bits = converter->from->color[index].bits;
    const bool is_color = index != ALPHA_CHANNEL;
    if (converter->from->encoding == ENCODING_FLOAT) {
        const uint32_t magnitude = code & (HALF_SIGN - 1);
        if (!is_color || !converter->applies_curve || magnitude > HALF_INFINITY) {
            return from_half(code);
        }
        return code & HALF_SIGN ? -converter->encoded[magnitude] : converter->encoded[magnitude];
    }
    if (converter->from->encoding == ENCODING_XR_BIAS && is_color) {
        return converter->applies_curve ? converter->linear[code] : from_xr(code);
    }
    return bits == 0 ? 1 : (float)code / (float)((1U << bits) - 1);
}

static uint32_t encode(const RealConverter *converter, float value, size_t index)
{
    if (converter->to->encoding == ENCODING_FLOAT) {
        return to_half(value, converter->rounds_toward_zero);
    }
    const double most = (1U << converter->to->color[index].bits) - 1;
    const double number = isnan(value) ? 0 : value;
    const double code = converter->to->encoding == ENCODING_XR_BIAS && index != ALPHA_CHANNEL
                            ? XR_ZERO + number * XR_SCALE
                            : number * most;
    return (uint32_t)floor(MIN(MAX(code, 0), most) + 0.5);
}

void real_color_unpack(const RealConverter *converter, FloatPixel *real, const uint8_t *source,
                       size_t pixels)
{
    const FormatInfo *format = converter->from;
    for (size_t i = 0; i < pixels; i++) {
        const uint64_t pixel = load_le(source + i * format->pixel_bytes, format->pixel_bytes);
        for (size_t index = 0; index < COLOR_CHANNELS; index++) {
            real[i].channels[index] =
                decode(converter, channel_get(pixel, format->color[index]), index);
        }
    }
}

void real_color_pack(const RealConverter *converter, uint8_t *target, const FloatPixel *real,
                     size_t pixels)
{
    const FormatInfo *format = converter->to;
    const uint64_t set_bits = color_set_bits(converter->from, format);
    for (size_t i = 0; i < pixels; i++) {
        uint64_t pixel = set_bits;
        for (size_t index = 0; index < COLOR_CHANNELS; index++) {
            pixel |= (uint64_t)encode(converter, real[i].channels[index], index)
                     << format->color[index].shift;
        }
        store_le(target + i * format->pixel_bytes, format->pixel_bytes, pixel);
    }
}
