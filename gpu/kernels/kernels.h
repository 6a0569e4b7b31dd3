/*
 * The blit engine's arithmetic, a span of pixels at a time. The reference kernels are the
 * definition; faster ones give the same bits, and the choice never changes simulated time.
 *
 * Pixels are little-endian and need no alignment. Target and source do not overlap.
 */
#ifndef GPU_KERNELS_KERNELS_H
#define GPU_KERNELS_KERNELS_H

#include "sim/util/base.h"

#define OPAQUE_ALPHA UINT32_C(0xff000000)

typedef struct PixelKernels {
    const char *name;
    void (*fill)(uint8_t *target, uint32_t color, size_t pixels);
    /* `set_bits` are ORed into each source pixel: OPAQUE_ALPHA for a format without alpha. */
    void (*copy)(uint8_t *target, const uint8_t *source, uint32_t set_bits, size_t pixels);
    /* Per channel: min(255, S + round(D * (255 - S.alpha) / 255)). */
    void (*blend)(uint8_t *target, const uint8_t *source, uint32_t set_bits, size_t pixels);
} PixelKernels;

extern const PixelKernels reference_kernels;

/* The fastest that this host can run, or the reference. */
PixelKernels pixel_kernels(bool use_simd);

/* Replaces the kernels that it has, if the host has AVX2. */
void use_avx2_kernels(PixelKernels *kernels);

#endif
