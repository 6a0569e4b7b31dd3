/*
 * The blit engine's arithmetic, a rectangle at a time. The reference kernels are the
 * definition; faster ones give the same bits, and the choice never changes simulated time.
 *
 * Pixels are 32 bits, little-endian, with alpha on top, and need no alignment. Source and target
 * are apart, except that `rop` and `swap` may have them equal. `set_bits` are ORed into each source
 * pixel, which makes a format without alpha opaque.
 *
 * Below, S and D are a channel of source and target, and r(x) is x / 255 rounded to nearest.
 */
#ifndef SIM_PIXEL_KERNELS_KERNELS_H
#define SIM_PIXEL_KERNELS_KERNELS_H

#include "sim/pixel/rows.h"

#define OPAQUE_ALPHA UINT32_C(0xff000000)

/* A few pictures of this size, which is what a swap chain goes round, fill the host's cache. */
#define STREAM_FROM_BYTES (4 * MIB)

typedef struct PixelKernels {
    const char *name;
    void (*fill)(const PixelRows *rows, uint32_t color);
    void (*copy)(const PixelRows *rows, uint32_t set_bits);

    /* As `copy`, for a target that is not in the host's cache and would not stay there. */
    void (*stream)(const PixelRows *rows, uint32_t set_bits);

    void (*rop)(const PixelRows *rows, uint32_t set_bits, uint32_t pattern, uint8_t rop3);

    /* Premultiplied: T = r(S * alpha), then min(255, T + r(D * (255 - T's alpha))). */
    void (*blend)(const PixelRows *rows, uint32_t set_bits, uint8_t alpha);

    /* r(S * alpha + D * (255 - alpha)). */
    void (*mix)(const PixelRows *rows, uint32_t set_bits, uint8_t alpha);

    /* Copies the pixels for which (source & mask) != key, compared before `set_bits`. */
    void (*key)(const PixelRows *rows, uint32_t set_bits, uint32_t key, uint32_t mask);

    /*
     * The source is coverage. With C a channel of the colour, and w the coverage's bits 16-23 if
     * C >= D, else its bits 8-15: r(D * (255 - w) + C * w). Alpha is kept.
     */
    void (*text)(const PixelRows *rows, uint32_t color);

    /*
     * With w the channel's own coverage, G the first 256 bytes of `tables` and I the next: D if w
     * is 0, color2's channel if it is 255, else I[r(G[D] * (255 - w) + C * w)]. Alpha is kept.
     */
    void (*text_gamma)(const PixelRows *rows, uint32_t color, uint32_t color2,
                       const uint8_t *tables);

    /*
     * Target pixel x, y is source pixel columns[x], lines[y], so here the source may be of any
     * size. The columns never fall, or never rise.
     */
    void (*gather)(const PixelRows *rows, const uint32_t *columns, const uint32_t *lines);

    /* swap_red_blue() of each pixel. */
    void (*swap)(const PixelRows *rows, uint32_t set_bits);
} PixelKernels;

static inline uint32_t swap_red_blue(uint32_t pixel)
{
    return (pixel & 0xff00ff00) | (pixel >> 16 & 0xff) | (pixel & 0xff) << 16;
}

extern const PixelKernels reference_kernels;

/* Returns the fastest kernels that this host can run, or without `use_simd` the reference ones. */
const PixelKernels *pixel_kernels(bool use_simd);

#endif
