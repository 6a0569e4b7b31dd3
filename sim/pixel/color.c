#include "sim/pixel/color.h"

#include <math.h>
#include <string.h>

#include "sim/util/endian.h"

enum {
    CHUNK_PIXELS = 256
};

/* These two convert binary16 numbers from 0 to 1 only. */
static double from_half(uint32_t half)
{
    const int exponent = (int)(half >> 10);
    return exponent ? ldexp(1024 + (half & 1023), exponent - 25) : ldexp(half, -24);
}

static uint16_t to_half(double value)
{
    int exponent = 0;
    frexp(MAX(value, 0x1p-14), &exponent);
    /* A fraction that rounds up to 2 carries into the exponent. */
    return (uint16_t)((exponent + 13) * 1024L + lrint(ldexp(value, 11 - exponent)));
}

double srgb_from_linear(double light)
{
    return light <= 0.0031308 ? 12.92 * light : 1.055 * pow(light, 1 / 2.4) - 0.055;
}

double srgb_to_linear(double encoded)
{
    return encoded <= 0.04045 ? encoded / 12.92 : pow((encoded + 0.055) / 1.055, 2.4);
}

static void build_tables(ColorConverter *converter)
{
    for (uint32_t half = 0; half <= HALF_ONE; half++) {
        const double light = from_half(half);
        converter->encoded[half] = (uint16_t)lrint(srgb_from_linear(light) * UINT16_MAX);
        converter->alpha[half] = (uint16_t)lrint(light * UINT16_MAX);
    }
    for (uint32_t wide = 0; wide <= UINT16_MAX; wide++) {
        converter->linear[wide] = to_half(srgb_to_linear(wide / (double)UINT16_MAX));
    }
    converter->has_tables = true;
}

uint64_t color_set_bits(const FormatInfo *from, const FormatInfo *to)
{
    const Channel alpha = to->color[ALPHA_CHANNEL];
    uint64_t bits = UINT64_MAX >> (64 - 8 * to->pixel_bytes);
    for (size_t index = 0; index < COLOR_CHANNELS; index++) {
        bits &= ~channel_mask(to->color[index]);
    }
    const uint64_t opaque =
        to->encoding == ENCODING_FLOAT ? (uint64_t)HALF_ONE << alpha.shift : channel_mask(alpha);
    return from->has_alpha ? bits : bits | opaque;
}

void color_converter_select(ColorConverter *converter, PixelFormat from, PixelFormat to,
                            bool use_simd)
{
    converter->from = format_info(from);
    converter->to = format_info(to);
    converter->set_bits = color_set_bits(converter->from, converter->to);
    converter->kernels = use_simd ? color_simd_kernels(from, to) : (ColorKernels){0};
    if (!converter->has_tables && (converter->from->encoding == ENCODING_FLOAT ||
                                   converter->to->encoding == ENCODING_FLOAT)) {
        build_tables(converter);
    }
}

static uint32_t rescale(uint32_t value, uint32_t from_most, uint32_t to_most)
{
    return (value * to_most + from_most / 2) / from_most;
}

static uint16_t widen(const ColorConverter *converter, uint32_t code, size_t index)
{
    const unsigned bits = converter->from->color[index].bits;
    if (bits == 0) {
        return UINT16_MAX;
    }
    if (converter->from->encoding == ENCODING_FLOAT) {
        /* NaN and negative numbers become 0. */
        const uint32_t half = code > HALF_INFINITY ? 0 : MIN(code, HALF_ONE);
        return index == ALPHA_CHANNEL ? converter->alpha[half] : converter->encoded[half];
    }
    if (converter->from->encoding == ENCODING_XR_BIAS && index != ALPHA_CHANNEL) {
        return (uint16_t)rescale(MIN(MAX(code, XR_ZERO) - XR_ZERO, XR_SCALE), XR_SCALE, UINT16_MAX);
    }
    return (uint16_t)(replicate_bits(code, bits) >> 16);
}

static uint32_t narrow(const ColorConverter *converter, uint32_t wide, size_t index)
{
    const unsigned bits = converter->to->color[index].bits;
    if (converter->to->encoding == ENCODING_FLOAT) {
        return index == ALPHA_CHANNEL ? to_half(wide / (double)UINT16_MAX)
                                      : converter->linear[wide];
    }
    if (converter->to->encoding == ENCODING_XR_BIAS && index != ALPHA_CHANNEL) {
        return XR_ZERO + rescale(wide, UINT16_MAX, XR_SCALE);
    }
    return color_rounds(converter) ? rescale(wide, UINT16_MAX, (1U << bits) - 1)
                                   : wide >> (16 - bits);
}

void color_unpack(const ColorConverter *converter, WidePixel *wide, const uint8_t *source,
                  size_t pixels)
{
    if (converter->kernels.unpack) {
        const PixelRows row = one_row((uint8_t *)wide, source, pixels);
        converter->kernels.unpack(converter, &row);
        return;
    }
    const FormatInfo *format = converter->from;
    for (size_t i = 0; i < pixels; i++) {
        const uint64_t pixel = load_le(source + i * format->pixel_bytes, format->pixel_bytes);
        for (size_t index = 0; index < COLOR_CHANNELS; index++) {
            wide[i].channels[index] =
                widen(converter, channel_get(pixel, format->color[index]), index);
        }
    }
}

void color_pack(const ColorConverter *converter, uint8_t *target, const WidePixel *wide,
                size_t pixels)
{
    if (converter->kernels.pack) {
        const PixelRows row = one_row(target, (const uint8_t *)wide, pixels);
        converter->kernels.pack(converter, &row);
        return;
    }
    const FormatInfo *format = converter->to;
    for (size_t i = 0; i < pixels; i++) {
        uint64_t pixel = UINT64_MAX;
        for (size_t index = 0; index < COLOR_CHANNELS; index++) {
            const Channel channel = format->color[index];
            pixel = (pixel & ~channel_mask(channel)) |
                    (uint64_t)narrow(converter, wide[i].channels[index], index) << channel.shift;
        }
        store_le(target + i * format->pixel_bytes, format->pixel_bytes, pixel);
    }
}

static void convert_row(const ColorConverter *converter, uint8_t *target, const uint8_t *source,
                        size_t pixels)
{
    if (converter->from == converter->to) {
        memcpy(target, source, pixels * converter->to->pixel_bytes);
        return;
    }
    for (size_t done = 0; done < pixels; done += CHUNK_PIXELS) {
        WidePixel wide[CHUNK_PIXELS];
        const size_t count = MIN(pixels - done, CHUNK_PIXELS);
        color_unpack(converter, wide, source + done * converter->from->pixel_bytes, count);
        color_pack(converter, target + done * converter->to->pixel_bytes, wide, count);
    }
}

void color_convert_rows(const ColorConverter *converter, const PixelRows *rows)
{
    if (converter->kernels.convert && converter->from != converter->to) {
        converter->kernels.convert(converter, rows);
        return;
    }
    for (size_t y = 0; y < rows->height; y++) {
        convert_row(converter, target_row(rows, y), source_row(rows, y), rows->width);
    }
}

void color_convert(const ColorConverter *converter, uint8_t *target, const uint8_t *source,
                   size_t pixels)
{
    const PixelRows row = one_row(target, source, pixels);
    color_convert_rows(converter, &row);
}
