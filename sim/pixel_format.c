#include "sim/pixel_format.h"

/* clang-format off */
#define C(name, bytes, encoding, r, r_bits, g, g_bits, b, b_bits, a, a_bits, support) \
    [FORMAT_##name] = {#name, bytes, ENCODING_##encoding, (support) | SUPPORT_LOCKABLE, \
                       {{r, r_bits}, {g, g_bits}, {b, b_bits}, {a, a_bits}}, \
                       .has_alpha = (a_bits) > 0, .red_first = (r) < (b)},
#define D(name, bytes, encoding, d, d_bits, s, s_bits, lockable) \
    [FORMAT_##name] = {#name, bytes, ENCODING_##encoding, \
                       SUPPORT_DEPTH_STENCIL | (lockable) * SUPPORT_LOCKABLE, \
                       .depth = {d, d_bits}, .stencil = {s, s_bits}},
/* clang-format on */
static const FormatInfo formats[FORMAT_COUNT] = {PIXEL_FORMATS(C, D)};

const FormatInfo *format_info(uint32_t format)
{
    return format > FORMAT_NONE && format < FORMAT_COUNT ? &formats[format] : NULL;
}

bool format_supports(uint32_t format, uint32_t support)
{
    return format_info(format) && (formats[format].support & support) == support;
}

bool format_is_8888(uint32_t format)
{
    return format_info(format) && formats[format].color[GREEN_CHANNEL].bits == 8;
}

bool format_is_bgr32(uint32_t format)
{
    return format_is_8888(format) && !formats[format].red_first;
}

bool format_is_tiled(uint32_t format)
{
    return format_info(format) && !(formats[format].support & SUPPORT_LOCKABLE);
}

bool formats_share_a_channel(PixelFormat a, PixelFormat b)
{
    return (formats[a].depth.bits && formats[b].depth.bits) ||
           (formats[a].stencil.bits && formats[b].stencil.bits);
}
