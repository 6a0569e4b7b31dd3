/*
 * The blit engine's arithmetic, a span of pixels at a time. The reference kernels are the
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

#include "sim/util/base.h"

#define OPAQUE_ALPHA UINT32_C(0xff000000)

typedef struct PixelKernels {
    const char *name;
    void (*fill)(uint8_t *target, uint32_t color, size_t pixels);
    void (*copy)(uint8_t *target, const uint8_t *source, uint32_t set_bits, size_t pixels);
    void (*rop)(uint8_t *target, const uint8_t *source, uint32_t set_bits, uint32_t pattern,
                uint8_t rop3, size_t pixels);

    /* Premultiplied: T = r(S * alpha), then min(255, T + r(D * (255 - T's alpha))). */
    void (*blend)(uint8_t *target, const uint8_t *source, uint32_t set_bits, uint8_t alpha,
                  size_t pixels);

    /* r(S * alpha + D * (255 - alpha)). */
    void (*mix)(uint8_t *target, const uint8_t *source, uint32_t set_bits, uint8_t alpha,
                size_t pixels);

    /* Copies the pixels for which (source & mask) != key, compared before `set_bits`. */
    void (*key)(uint8_t *target, const uint8_t *source, uint32_t set_bits, uint32_t key,
                uint32_t mask, size_t pixels);

    /*
     * With C a channel of the colour, and w the coverage's bits 16-23 if C >= D, else its bits
     * 8-15: r(D * (255 - w) + C * w). Alpha is kept.
     */
    void (*text)(uint8_t *target, const uint8_t *coverage, uint32_t color, size_t pixels);

    /*
     * With w the channel's own coverage, G the first 256 bytes of `tables` and I the next: D if w
     * is 0, color2's channel if it is 255, else I[r(G[D] * (255 - w) + C * w)]. Alpha is kept.
     */
    void (*text_gamma)(uint8_t *target, const uint8_t *coverage, uint32_t color, uint32_t color2,
                       const uint8_t *tables, size_t pixels);

    /*
     * Target pixel i is source pixel columns[i]. The columns never fall, or never rise. `upcoming`
     * is the source row that a later call will want, to prefetch; it may be `source`.
     */
    void (*gather)(uint8_t *target, const uint8_t *source, const uint8_t *upcoming,
                   const uint32_t *columns, size_t pixels);

    /* swap_red_blue() of each pixel. */
    void (*swap)(uint8_t *target, const uint8_t *source, size_t pixels);
} PixelKernels;

static inline uint32_t swap_red_blue(uint32_t pixel)
{
    return (pixel & 0xff00ff00) | (pixel >> 16 & 0xff) | (pixel & 0xff) << 16;
}

extern const PixelKernels reference_kernels;

/* Returns the fastest kernels that this host can run, or without `use_simd` the reference ones. */
PixelKernels pixel_kernels(bool use_simd);

#endif
