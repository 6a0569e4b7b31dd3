/*
 * Conversion between the colour formats, for the blit engine and the display engine alike. Each
 * rounding is written down here, or in real_color.h for the conversions that leave [0, 1] or skip
 * the sRGB curve.
 *
 *   Between integer formats: widen by repeating the top bits, and narrow by dropping the low ones.
 *   From float or XR_BIAS: clamp to [0, 1] and round to nearest. Float is also sRGB-encoded.
 *   To float: remove the encoding, and round to nearest. Alpha is never encoded.
 *   These pass through 16 bits, so a value very near a tie may round either way.
 *   A missing alpha reads as opaque, and spare bits are written as ones.
 *   Within one format, the bits are copied.
 */
#ifndef SIM_PIXEL_COLOR_H
#define SIM_PIXEL_COLOR_H

#include "sim/pixel/rows.h"
#include "sim/pixel_format.h"

enum {
    HALF_ONE = 0x3c00,
    HALF_INFINITY = 0x7c00, /* above it lie the NaNs, and then the negative numbers */
    XR_ZERO = 384,
    XR_SCALE = 510,
};

/* What every conversion passes through: sRGB-encoded, from 0 to 65535. */
typedef struct WidePixel {
    uint16_t channels[COLOR_CHANNELS];
} WidePixel;

typedef struct ColorConverter ColorConverter;
typedef void ColorKernel(const ColorConverter *converter, const PixelRows *rows);

/* SIMD kernels, which give the same bits as the portable code. That runs where they are NULL. */
typedef struct ColorKernels {
    ColorKernel *convert, *unpack, *pack;
} ColorKernels;

/* It starts as all zeros. The tables are built when a float format first needs them. */
struct ColorConverter {
    const FormatInfo *from, *to;
    ColorKernels kernels;
    uint64_t set_bits; /* color_set_bits() of the pair */
    bool has_tables;
    /* Each ends with a spare entry, because SIMD reads two at a time. */
    uint16_t encoded[HALF_ONE + 2], alpha[HALF_ONE + 2]; /* wide values, by binary16 */
    uint16_t linear[UINT16_MAX + 2];                     /* binary16, by wide value */
};

/* The sRGB curve of IEC 61966-2-1, for values that are not negative. */
double srgb_from_linear(double light);
double srgb_to_linear(double encoded);

/* Whether narrowing to an integer format rounds, rather than dropping bits. */
static inline bool color_rounds(const ColorConverter *converter)
{
    return converter->from->encoding != ENCODING_UNORM;
}

/* Both formats must be render targets. */
void color_converter_select(ColorConverter *converter, PixelFormat from, PixelFormat to,
                            bool use_simd);

/* Target and source must not overlap. */
void color_convert_rows(const ColorConverter *converter, const PixelRows *rows);
void color_convert(const ColorConverter *converter, uint8_t *target, const uint8_t *source,
                   size_t pixels);

/* The two halves of the general path, for a filter to work between. */
void color_unpack(const ColorConverter *converter, WidePixel *wide, const uint8_t *source,
                  size_t pixels);
void color_pack(const ColorConverter *converter, uint8_t *target, const WidePixel *wide,
                size_t pixels);

/* What every converted pixel holds: ones in its spare bits, and opaque alpha if `from` has none. */
uint64_t color_set_bits(const FormatInfo *from, const FormatInfo *to);

/* Returns the SIMD kernels for the pair that this host can run. */
ColorKernels color_simd_kernels(PixelFormat from, PixelFormat to);

#endif
