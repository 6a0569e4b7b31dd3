/*
 * Pixel formats: the one table of their layouts and of what the hardware can do with them.
 * Colour formats have DXGI's names, which list channels from the lowest bit up. Depth formats have
 * Direct3D 9's, which list them from the top down, but for the last four, which are DXGI's.
 */
#ifndef SIM_PIXEL_FORMAT_H
#define SIM_PIXEL_FORMAT_H

#include "sim/util/error.h"

typedef enum Encoding {
    ENCODING_UNORM,   /* colour is sRGB-encoded, whether or not the name says so */
    ENCODING_XR_BIAS, /* colour is (code - 384) / 510 */
    ENCODING_FLOAT,   /* binary16 colour in linear light, or binary32 depth */
    ENCODING_20E4,
    ENCODING_YUV,
} Encoding;

enum {
    SUPPORT_DISPLAY = 1 << 0,       /* the display engine scans it */
    SUPPORT_RENDER_TARGET = 1 << 1, /* it can be drawn, and converted to any other such */
    SUPPORT_DEPTH_STENCIL = 1 << 2,
    SUPPORT_LOCKABLE = 1 << 3, /* it is linear; a depth format without this is tiled */
    SUPPORT_VIDEO = 1 << 4, /* YUV, with even sides: timed work writes it, and a plane scans it */
};

/*
 * A format's place in the list is its code in hardware. Each pair is a first bit and a width.
 *   C(name, bytes, encoding, red, green, blue, alpha, support)
 *   D(name, bytes, encoding, depth, stencil, lockable)
 */
/* clang-format off */
#define SCANNED (SUPPORT_DISPLAY | SUPPORT_RENDER_TARGET)
#define PIXEL_FORMATS(C, D)                                                                        \
    C(B8G8R8A8,              4, UNORM,   16, 8,   8, 8,   0, 8,  24, 8,  SCANNED)                  \
    C(B8G8R8X8,              4, UNORM,   16, 8,   8, 8,   0, 8,   0, 0,  SCANNED)                  \
    C(R8G8B8A8,              4, UNORM,    0, 8,   8, 8,  16, 8,  24, 8,  SCANNED)                  \
    C(R8G8B8X8,              4, UNORM,    0, 8,   8, 8,  16, 8,   0, 0,  SUPPORT_RENDER_TARGET)    \
    C(A8,                    1, UNORM,    0, 0,   0, 0,   0, 0,   0, 8,  0)                        \
    C(B5G6R5,                2, UNORM,   11, 5,   5, 6,   0, 5,   0, 0,  SCANNED)                  \
    C(B5G5R5A1,              2, UNORM,   10, 5,   5, 5,   0, 5,  15, 1,  SCANNED)                  \
    C(B8G8R8A8_SRGB,         4, UNORM,   16, 8,   8, 8,   0, 8,  24, 8,  SCANNED)                  \
    C(R8G8B8A8_SRGB,         4, UNORM,    0, 8,   8, 8,  16, 8,  24, 8,  SCANNED)                  \
    C(R10G10B10A2,           4, UNORM,    0, 10, 10, 10, 20, 10, 30, 2,  SCANNED)                  \
    C(R10G10B10_XR_BIAS_A2,  4, XR_BIAS,  0, 10, 10, 10, 20, 10, 30, 2,  SCANNED)                  \
    C(R16G16B16A16_FLOAT,    8, FLOAT,    0, 16, 16, 16, 32, 16, 48, 16, SCANNED)                  \
    D(D16_LOCKABLE,          2, UNORM,    0, 16,  0, 0,  true)                                     \
    D(D32_LOCKABLE,          4, UNORM,    0, 32,  0, 0,  true)                                     \
    D(D32F_LOCKABLE,         4, FLOAT,    0, 32,  0, 0,  true)                                     \
    D(S8_LOCKABLE,           1, UNORM,    0, 0,   0, 8,  true)                                     \
    D(D16,                   2, UNORM,    0, 16,  0, 0,  false)                                    \
    D(D32,                   4, UNORM,    0, 32,  0, 0,  false)                                    \
    D(D15S1,                 2, UNORM,    1, 15,  0, 1,  false)                                    \
    D(S1D15,                 2, UNORM,    0, 15, 15, 1,  false)                                    \
    D(D24S8,                 4, UNORM,    8, 24,  0, 8,  false)                                    \
    D(S8D24,                 4, UNORM,    0, 24, 24, 8,  false)                                    \
    D(D24X8,                 4, UNORM,    8, 24,  0, 0,  false)                                    \
    D(X8D24,                 4, UNORM,    0, 24,  0, 0,  false)                                    \
    D(D24X4S4,               4, UNORM,    8, 24,  0, 4,  false)                                    \
    D(X4S4D24,               4, UNORM,    0, 24, 24, 4,  false)                                    \
    D(D24FS8,                4, 20E4,     8, 24,  0, 8,  false)                                    \
    D(D16_UNORM,             2, UNORM,    0, 16,  0, 0,  false)                                    \
    D(D24_UNORM_S8_UINT,     4, UNORM,    0, 24, 24, 8,  false)                                    \
    D(D32_FLOAT,             4, FLOAT,    0, 32,  0, 0,  false)                                    \
    D(D32_FLOAT_S8X24_UINT,  8, FLOAT,    0, 32, 32, 8,  false)                                    \
    C(NV12,                  1, YUV,      0, 0,   0, 0,   0, 0,   0, 0,  SUPPORT_VIDEO)            \
    C(YUY2,                  2, YUV,      0, 0,   0, 0,   0, 0,   0, 0,  SUPPORT_VIDEO)            \
    C(B5G5R5X1,              2, UNORM,   10, 5,   5, 5,   0, 5,   0, 0,  SCANNED)                  \
    C(B10G10R10A2,           4, UNORM,   20, 10, 10, 10,  0, 10, 30, 2,  SCANNED)                  \
    C(UYVY,                  2, YUV,      0, 0,   0, 0,   0, 0,   0, 0,  SUPPORT_VIDEO)
/* clang-format on */

typedef enum PixelFormat {
    FORMAT_NONE,
#define X(name, ...) FORMAT_##name,
    PIXEL_FORMATS(X, X)
#undef X
    FORMAT_COUNT
} PixelFormat;

/* A channel's place in a pixel. A format that lacks the channel gives it 0 bits. */
typedef struct Channel {
    uint8_t shift, bits;
} Channel;

enum {
    RED_CHANNEL,
    GREEN_CHANNEL,
    BLUE_CHANNEL,
    ALPHA_CHANNEL,
    COLOR_CHANNELS
};

typedef struct FormatInfo {
    const char *name;
    uint32_t pixel_bytes;
    Encoding encoding;
    uint32_t support;
    Channel color[COLOR_CHANNELS];
    Channel depth, stencil;
    bool has_alpha;
    bool red_first;
} FormatInfo;

/* NULL for a code that is no format. */
const FormatInfo *format_info(uint32_t format);

/* The format query: whether a code is a format with all of some SUPPORT_ bits. */
bool format_supports(uint32_t format, uint32_t support);

/* Four 8-bit channels, or three and a spare: what the blit engine's arithmetic takes. */
bool format_is_8888(uint32_t format);

/* The 32-bit BGR formats, which the display scans unconverted, and which match the desktop's. */
bool format_is_bgr32(uint32_t format);

bool format_is_tiled(uint32_t format);

static inline bool format_is_yuv(uint32_t format)
{
    return format == FORMAT_NV12 || format == FORMAT_YUY2 || format == FORMAT_UYVY;
}

/* What timed work can draw, and the blit engine convert from. */
static inline bool format_holds_pictures(uint32_t format)
{
    return format_supports(format, SUPPORT_RENDER_TARGET) || format_is_yuv(format);
}

/* Whether two depth/stencil formats both have depth, or both have stencil. */
bool formats_share_a_channel(PixelFormat a, PixelFormat b);

/*
 * Parses the name of a format that has any of the SUPPORT_ bits, or of any format for 0. Letter
 * case is ignored, and DXGI_FORMAT_, D3DFMT_ and a colour format's _UNORM are optional.
 */
bool format_parse(const char *name, uint32_t support, PixelFormat *format, Error *error);

/*
 * Parses the name of any format. After D3DFMT_, D3DDDIFMT_ or DXGI_FORMAT_ it accepts only the
 * names in that Windows header.
 */
bool format_parse_strictly(const char *name, PixelFormat *format, Error *error);

static inline uint64_t channel_mask(Channel channel)
{
    return ((UINT64_C(1) << channel.bits) - 1) << channel.shift;
}

static inline uint32_t channel_get(uint64_t pixel, Channel channel)
{
    return low_dword((pixel & channel_mask(channel)) >> channel.shift);
}

/* Puts a value of `bits` bits at the top of 32, and repeats it downwards: all ones stays all ones.
 */
static inline uint32_t replicate_bits(uint32_t value, unsigned bits)
{
    uint32_t wide = value << (32 - bits);
    for (unsigned filled = bits; filled < 32; filled *= 2) {
        wide |= wide >> filled;
    }
    return wide;
}

#endif
