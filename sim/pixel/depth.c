#include "sim/pixel/depth.h"

#include <string.h>

#include "sim/util/endian.h"

/* binary32 without its sign, or 20e4, which has none. */
typedef struct FloatLayout {
    unsigned fraction_bits;
    unsigned bias;
} FloatLayout;

#define BINARY32_INFINITY UINT32_C(0x7f800000)

static FloatLayout float_layout(Encoding encoding)
{
    return encoding == ENCODING_20E4 ? (FloatLayout){20, 15} : (FloatLayout){23, 127};
}

static uint32_t float_to_unit(uint32_t bits, FloatLayout layout)
{
    /* Above infinity lie the NaNs, and then the negative numbers. */
    if (bits > BINARY32_INFINITY) {
        return 0;
    }
    const unsigned exponent = bits >> layout.fraction_bits;
    if (exponent >= layout.bias) {
        return UINT32_MAX;
    }
    /* The value is significand * 2^-shift. */
    const uint64_t hidden_bit = UINT64_C(1) << layout.fraction_bits;
    const uint64_t significand = (bits & (hidden_bit - 1)) | (exponent ? hidden_bit : 0);
    const unsigned shift = layout.bias + layout.fraction_bits - MAX(exponent, 1);
    return shift > 57
               ? 0
               : low_dword((significand * UINT32_MAX + (UINT64_C(1) << (shift - 1))) >> shift);
}

/* In binary, U / M is U repeated for ever. So it never lies on a tie, and 64 bits of it decide. */
static uint32_t unit_to_float(uint32_t unit, FloatLayout layout)
{
    if (unit == 0) {
        return 0;
    }
    const uint64_t repeated = (uint64_t)unit << 32 | unit;
    const unsigned leading_zeros = (unsigned)__builtin_clz(unit);
    const unsigned scale = MIN(leading_zeros + 1, layout.bias - 1); /* 2^-scale is the hidden bit */
    const unsigned dropped_bits = 64 - scale - layout.fraction_bits;
    /* NOLINTNEXTLINE(clang-analyzer-core.UndefinedBinaryOperatorResult): scale is at most 32 */
    const uint64_t significand = ((repeated >> (dropped_bits - 1)) + 1) >> 1;
    /* The hidden bit, or a carry out of it, adds to the exponent. */
    return low_dword(((uint64_t)(layout.bias - scale - 1) << layout.fraction_bits) + significand);
}

uint32_t depth_from_float(float value)
{
    uint32_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    return float_to_unit(bits, float_layout(ENCODING_FLOAT));
}

DepthStencil depth_unpack(const FormatInfo *format, uint64_t pixel)
{
    DepthStencil value = {format->depth.bits > 0, format->stencil.bits > 0,
                          .stencil = (uint8_t)channel_get(pixel, format->stencil)};
    if (value.has_depth) {
        const uint32_t code = channel_get(pixel, format->depth);
        value.depth = format->encoding == ENCODING_UNORM
                          ? replicate_bits(code, format->depth.bits)
                          : float_to_unit(code, float_layout(format->encoding));
    }
    return value;
}

uint64_t depth_pack(const FormatInfo *format, uint64_t pixel, DepthStencil value)
{
    uint64_t depth = pixel;
    if (value.has_depth && format->depth.bits > 0) {
        const uint32_t code = format->encoding == ENCODING_UNORM
                                  ? value.depth >> (32 - format->depth.bits)
                                  : unit_to_float(value.depth, float_layout(format->encoding));
        depth = (uint64_t)code << format->depth.shift;
    }
    const uint64_t stencil =
        value.has_stencil ? (uint64_t)value.stencil << format->stencil.shift : pixel;
    return (depth & channel_mask(format->depth)) | (stencil & channel_mask(format->stencil));
}

DepthConverter depth_converter(PixelFormat from, PixelFormat to, bool use_simd)
{
    return (DepthConverter){format_info(from), format_info(to),
                            use_simd ? depth_simd_kernel(from, to) : NULL};
}

static void update(const FormatInfo *format, uint8_t *pixel, DepthStencil value)
{
    store_le(pixel, format->pixel_bytes,
             depth_pack(format, load_le(pixel, format->pixel_bytes), value));
}

void depth_convert(const DepthConverter *converter, uint8_t *target, const uint8_t *source,
                   size_t pixels)
{
    const FormatInfo *from = converter->from;
    const FormatInfo *to = converter->to;
    if (from == to) {
        memcpy(target, source, pixels * to->pixel_bytes);
        return;
    }
    if (converter->kernel) {
        converter->kernel(converter, target, source, pixels);
        return;
    }
    for (size_t i = 0; i < pixels; i++) {
        update(to, target + i * to->pixel_bytes,
               depth_unpack(from, load_le(source + i * from->pixel_bytes, from->pixel_bytes)));
    }
}

void depth_clear(const FormatInfo *format, uint8_t *target, DepthStencil value, size_t pixels)
{
    for (size_t i = 0; i < pixels; i++) {
        update(format, target + i * format->pixel_bytes, value);
    }
}
