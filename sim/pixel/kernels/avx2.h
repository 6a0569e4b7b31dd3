/* What the AVX2 kernels share. Only functions marked AVX2 may use it, and only on such a host. */
#ifndef SIM_PIXEL_KERNELS_AVX2_H
#define SIM_PIXEL_KERNELS_AVX2_H

#include "sim/pixel/avx2.h"
#include "sim/pixel/kernels/kernels.h"

#ifdef HAVE_AVX2_KERNELS

enum {
    LINE_PIXELS = 16 /* in a cache line */
};

extern const PixelKernels avx2_kernels;

void avx2_blend(const PixelRows *rows, uint32_t set_bits, uint8_t alpha);
void avx2_mix(const PixelRows *rows, uint32_t set_bits, uint8_t alpha);
void avx2_text(const PixelRows *rows, uint32_t color);
void avx2_text_gamma(const PixelRows *rows, uint32_t color, uint32_t color2, const uint8_t *tables);
void avx2_gather(const PixelRows *rows, const uint32_t *columns, const uint32_t *lines);

AVX2_INLINE __m256i load(const uint8_t *pixels, size_t index)
{
    return _mm256_loadu_si256((const void *)(pixels + 4 * index));
}

AVX2_INLINE void store(uint8_t *pixels, size_t index, __m256i value)
{
    _mm256_storeu_si256((void *)(pixels + 4 * index), value);
}

/* The new value of eight target pixels. `constants` is the kernel's own. */
typedef __m256i Combiner(__m256i source, __m256i target, const void *constants);

AVX2_INLINE void combine_line(uint8_t *target, const uint8_t *source, size_t i, Combiner *combine,
                              const void *constants)
{
    const __m256i left = combine(load(source, i), load(target, i), constants);
    const __m256i right = combine(load(source, i + LANES), load(target, i + LANES), constants);
    store(target, i, left);
    store(target, i + LANES, right);
}

AVX2_INLINE void combine_span(uint8_t *target, const uint8_t *source, size_t pixels,
                              bool prefetches, Combiner *combine, const void *constants)
{
    size_t i = 0;
    for (; i + LINE_PIXELS <= pixels; i += LINE_PIXELS) {
        if (prefetches) {
            prefetch_past(source + 4 * i);
            prefetch_past(target + 4 * i);
        }
        combine_line(target, source, i, combine, constants);
    }
    /* Masked lanes touch no memory. */
    for (; i < pixels; i += LANES) {
        const __m256i inside = _mm256_cmpgt_epi32(splat((uint32_t)(pixels - i)),
                                                  _mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7));
        const __m256i from = _mm256_maskload_epi32((const void *)(source + 4 * i), inside);
        const __m256i to = _mm256_maskload_epi32((const void *)(target + 4 * i), inside);
        _mm256_maskstore_epi32((void *)(target + 4 * i), inside, combine(from, to, constants));
    }
}

/* The loop of every kernel that treats pixels alike. Inlining it makes `combine` a direct call. */
AVX2_INLINE void combine_rows(const PixelRows *rectangle, Combiner *combine, const void *constants)
{
    const bool prefetches = rectangle->width >= PREFETCH_FROM_PIXELS;
    const PixelRows rows = rows_joined(rectangle, 4, 4);
    for (size_t y = 0; y < rows.height; y++) {
        combine_span(target_row(&rows, y), source_row(&rows, y), rows.width, prefetches, combine,
                     constants);
    }
}

#endif
#endif
