/*
 * Conversion between the depth/stencil formats. Depth passes through a 32-bit unsigned value U,
 * with M = 2^32 - 1:
 *
 *   From float: f * M, with halves rounded up. NaN and negatives give 0; 1 and above give M.
 *   To float: U / M, rounded once to nearest.
 *   Between integers: widen by repeating the top bits, and narrow by dropping the low ones.
 *
 * Stencil gains zeros at the top or loses its high bits. A channel that the source lacks is kept,
 * and spare bits are written as 0. Within one format, the bits are copied.
 */
#ifndef SIM_PIXEL_DEPTH_H
#define SIM_PIXEL_DEPTH_H

#include "sim/pixel_format.h"

typedef struct DepthStencil {
    bool has_depth, has_stencil;
    uint32_t depth; /* the 32-bit value U described above */
    uint8_t stencil;
} DepthStencil;

uint32_t depth_from_float(float value);

DepthStencil depth_unpack(const FormatInfo *format, uint64_t pixel);

/* The pixel, with the value's channels in place of its own. */
uint64_t depth_pack(const FormatInfo *format, uint64_t pixel, DepthStencil value);

/* Whether the format has a channel that such a value leaves as it was. */
static inline bool depth_keeps_a_channel(const FormatInfo *format, DepthStencil value)
{
    return (format->depth.bits && !value.has_depth) || (format->stencil.bits && !value.has_stencil);
}

typedef struct DepthConverter DepthConverter;
typedef void DepthKernel(const DepthConverter *converter, uint8_t *target, const uint8_t *source,
                         size_t pixels);

struct DepthConverter {
    const FormatInfo *from, *to;
    DepthKernel *kernel; /* NULL if this pair takes the general path */
};

DepthConverter depth_converter(PixelFormat from, PixelFormat to, bool use_simd);

/* Target and source must not overlap. */
void depth_convert(const DepthConverter *converter, uint8_t *target, const uint8_t *source,
                   size_t pixels);
void depth_clear(const FormatInfo *format, uint8_t *target, DepthStencil value, size_t pixels);

/* A kernel that gives the general path's bits on this host, or NULL. */
DepthKernel *depth_simd_kernel(PixelFormat from, PixelFormat to);

#endif
