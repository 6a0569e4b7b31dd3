#include "driver/d3d9/fill_block.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "sim/util/endian.h"

/*
 * Returns the byte of the colour that a channel takes. Luminance and the signed channels U, V, W
 * and Q stand where shaders read them, and a palette index takes the lowest byte, as drivers do.
 */
static uint8_t byte_for(char channel, uint32_t color)
{
    const unsigned shift = strchr("AQ", channel)    ? 24
                           : strchr("RLU", channel) ? 16
                           : strchr("GV", channel)  ? 8
                                                    : 0;
    return (uint8_t)(channel == 'X' ? UINT8_MAX : color >> shift);
}

/* It rounds towards 0, as drivers do. No 8-bit fraction but 0 is subnormal in binary16. */
static uint32_t float_bits(uint8_t value, unsigned bits)
{
    const float fraction = (float)value / UINT8_MAX;
    uint32_t single = 0;
    memcpy(&single, &fraction, sizeof single);
    return bits == 32 || value == 0 ? single : (single >> 13) - ((127 - 15) << 10);
}

static uint32_t channel_bits(char channel, unsigned bits, bool is_float, uint32_t color)
{
    const uint8_t value = byte_for(channel, color);
    const unsigned magnitude_bits = strchr("UVWQ", channel) ? bits - 1 : bits;
    return is_float ? float_bits(value, bits)
                    : (value * ((1U << magnitude_bits) - 1) + UINT8_MAX / 2) / UINT8_MAX;
}

/* A name such as A2W10V10U10 lists the channels from the highest bit down, and F marks floats. */
static FillBlock block_from_name(const FsFormatInfo *info, uint32_t color)
{
    const bool is_float = strchr(info->name, 'F');
    FillBlock block = {0};
    unsigned shift = 8 * info->block_bytes;
    for (const char *at = info->name; *at; at++) {
        const unsigned bits = isupper((unsigned char)*at) ? (unsigned)strtoul(at + 1, NULL, 10) : 0;
        const uint32_t value = bits ? channel_bits(*at, bits, is_float, color) : 0;
        shift -= bits;
        for (unsigned bit = 0; bit < bits; bit++) {
            block.bytes[(shift + bit) / 8] |= (uint8_t)((value >> bit & 1) << (shift + bit) % 8);
        }
    }
    return block;
}

/* Both end points are the colour, and every index is 0. DXT2 and DXT4 are premultiplied. */
static FillBlock compressed_block(FsFormat format, uint32_t color)
{
    const uint8_t alpha = (uint8_t)(color >> 24);
    FillBlock block = {0};
    for (unsigned shift = 0; shift < 24 && (format == FS_FORMAT_DXT2 || format == FS_FORMAT_DXT4);
         shift += 8) {
        const uint32_t scaled = ((color >> shift & UINT8_MAX) * alpha + UINT8_MAX / 2) / UINT8_MAX;
        color = (color & ~((uint32_t)UINT8_MAX << shift)) | scaled << shift;
    }
    if (format == FS_FORMAT_DXT2 || format == FS_FORMAT_DXT3) {
        memset(block.bytes, (alpha + 8) / 17 * 17, 8);
    } else if (format != FS_FORMAT_DXT1) {
        memset(block.bytes, alpha, 2);
    }
    const FillBlock end_point = block_from_name(&d3d_format(FS_FORMAT_R5G6B5, false)->info, color);
    uint8_t *colors = block.bytes + (format == FS_FORMAT_DXT1 ? 0 : 8);
    memcpy(colors, end_point.bytes, 2);
    memcpy(colors + 2, end_point.bytes, 2);
    return block;
}

static FillBlock yuv_block(const D3dFormat *format, uint32_t color)
{
    const YuvConverter converter = yuv_converter(d3d_format_yuv_flags(format), false);
    uint8_t pair[8];
    uint8_t yuyv[4];
    store_le32(pair, color);
    store_le32(pair + 4, color);
    const PixelRows rows = one_row(yuyv, pair, 2);
    yuv_write(&converter, YUV_LINE_PACKED, &rows, (Interval){0, sizeof yuyv});
    const uint8_t y = yuyv[0];
    const uint8_t u = yuyv[1];
    const uint8_t v = yuyv[3];
    if (d3d_format_is_planar(format)) {
        return (FillBlock){{y, u, v}};
    }
    return format->info.format == FS_FORMAT_YUY2 ? (FillBlock){{y, u, y, v}}
                                                 : (FillBlock){{u, y, v, y}};
}

FillBlock fill_block_of(const D3dFormat *format, uint32_t color)
{
    const uint8_t red = byte_for('R', color);
    const uint8_t green = byte_for('G', color);
    const uint8_t blue = byte_for('B', color);
    switch (format->info.format) {
    case FS_FORMAT_A1:
        return (FillBlock){{color >> 31 ? UINT8_MAX : 0}};
    case FS_FORMAT_R8G8_B8G8:
        return (FillBlock){{green, red, green, blue}};
    case FS_FORMAT_G8R8_G8B8:
        return (FillBlock){{red, green, blue, green}};
    default:
        if (format_is_yuv(format->hardware)) {
            return yuv_block(format, color);
        }
        return format->info.block_height > 1 ? compressed_block(format->info.format, color)
                                             : block_from_name(&format->info, color);
    }
}
