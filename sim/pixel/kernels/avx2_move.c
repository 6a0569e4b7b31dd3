/* The AVX2 kernels that move or select bits. */
#include "sim/pixel/kernels/avx2.h"

#ifdef HAVE_AVX2_KERNELS

#include <string.h>

enum {
    /*
     * From this length on, a string store repays its start-up, because it need not read the cache
     * lines that it fills.
     */
    LONG_SPAN_PIXELS = 256
};

AVX2_INLINE void fill_span(uint8_t *target, uint32_t color, size_t pixels)
{
    if (pixels >= LONG_SPAN_PIXELS) {
        __asm__ volatile("rep stosl" : "+D"(target), "+c"(pixels) : "a"(color) : "memory");
        return;
    }
    for (size_t i = 0; i + LANES < pixels; i += LANES) {
        store(target, i, splat(color));
    }
    store(target, pixels - LANES, splat(color));
}

AVX2 static void fill(const PixelRows *rectangle, uint32_t color)
{
    const PixelRows rows = rows_joined(rectangle, 4, 4);
    if (rows.width < LANES) {
        reference_kernels.fill(rectangle, color);
        return;
    }
    for (size_t y = 0; y < rows.height; y++) {
        fill_span(target_row(&rows, y), color, rows.width);
    }
}

AVX2 static inline __m256i copy_vector(__m256i source, __m256i target, const void *constants)
{
    const __m256i *set_bits = constants;
    (void)target;
    return _mm256_or_si256(source, *set_bits);
}

AVX2 static void copy(const PixelRows *rectangle, uint32_t set_bits)
{
    const PixelRows rows = rows_joined(rectangle, 4, 4);
    if (set_bits != 0 || rows.width < LONG_SPAN_PIXELS) {
        const __m256i bits = splat(set_bits);
        combine_rows(rectangle, copy_vector, &bits);
        return;
    }
    for (size_t y = 0; y < rows.height; y++) {
        memcpy(target_row(&rows, y), source_row(&rows, y), 4 * rows.width);
    }
}

/* A streaming store must be aligned, and pays only for a whole cache line. */
AVX2_INLINE void stream_span(uint8_t *target, const uint8_t *source, size_t pixels, __m256i bits)
{
    const size_t lead_bytes = -(uintptr_t)target % (4 * (size_t)LINE_PIXELS);
    size_t i = lead_bytes % 4 == 0 ? MIN(lead_bytes / 4, pixels) : pixels;
    combine_span(target, source, i, false, copy_vector, &bits);
    for (; i + LINE_PIXELS <= pixels; i += LINE_PIXELS) {
        for (size_t at = i; at < i + LINE_PIXELS; at += LANES) {
            _mm256_stream_si256((void *)(target + 4 * at), _mm256_or_si256(load(source, at), bits));
        }
    }
    combine_span(target + 4 * i, source + 4 * i, pixels - i, false, copy_vector, &bits);
}

AVX2 static void stream(const PixelRows *rectangle, uint32_t set_bits)
{
    const PixelRows rows = rows_joined(rectangle, 4, 4);
    for (size_t y = 0; y < rows.height; y++) {
        stream_span(target_row(&rows, y), source_row(&rows, y), rows.width, splat(set_bits));
    }
}

AVX2 static inline __m256i swap_vector(__m256i source, __m256i target, const void *constants)
{
    const __m128i order = _mm_setr_epi8(2, 1, 0, 3, 6, 5, 4, 7, 10, 9, 8, 11, 14, 13, 12, 15);
    return copy_vector(_mm256_shuffle_epi8(source, _mm256_broadcastsi128_si256(order)), target,
                       constants);
}

AVX2 static void swap(const PixelRows *rows, uint32_t set_bits)
{
    const __m256i bits = splat(set_bits);
    combine_rows(rows, swap_vector, &bits);
}

/* Once the pattern is known, any code is one ^ (S & s) ^ (D & d) ^ (S & D & sd). */
typedef struct RopTerms {
    __m256i set_bits, one, s, d, sd;
} RopTerms;

AVX2 static inline __m256i rop_vector(__m256i source, __m256i target, const void *constants)
{
    const RopTerms *terms = constants;
    const __m256i s = _mm256_or_si256(source, terms->set_bits);
    const __m256i alone = _mm256_xor_si256(terms->one, _mm256_and_si256(s, terms->s));
    const __m256i with_target = _mm256_xor_si256(terms->d, _mm256_and_si256(s, terms->sd));
    return _mm256_xor_si256(alone, _mm256_and_si256(target, with_target));
}

AVX2 static void rop(const PixelRows *rows, uint32_t set_bits, uint32_t pattern, uint8_t rop3)
{
    uint32_t result[4]; /* by 2 * S + D */
    for (unsigned i = 0; i < 4; i++) {
        result[i] = (rop3 >> (4 + i) & 1 ? pattern : 0) | (rop3 >> i & 1 ? ~pattern : 0);
    }
    const RopTerms terms = {
        .set_bits = splat(set_bits),
        .one = splat(result[0]),
        .s = splat(result[0] ^ result[2]),
        .d = splat(result[0] ^ result[1]),
        .sd = splat(result[0] ^ result[1] ^ result[2] ^ result[3]),
    };
    combine_rows(rows, rop_vector, &terms);
}

typedef struct Key {
    __m256i set_bits, key, mask;
} Key;

AVX2 static inline __m256i key_vector(__m256i source, __m256i target, const void *constants)
{
    const Key *key = constants;
    const __m256i matches = _mm256_cmpeq_epi32(_mm256_and_si256(source, key->mask), key->key);
    return _mm256_blendv_epi8(_mm256_or_si256(source, key->set_bits), target, matches);
}

AVX2 static void copy_keyed(const PixelRows *rows, uint32_t set_bits, uint32_t key, uint32_t mask)
{
    const Key constants = {splat(set_bits), splat(key), splat(mask)};
    combine_rows(rows, key_vector, &constants);
}

const PixelKernels avx2_kernels = {"avx2",      fill,     copy,       stream,    rop,
                                   avx2_blend,  avx2_mix, copy_keyed, avx2_text, avx2_text_gamma,
                                   avx2_gather, swap};

#endif
