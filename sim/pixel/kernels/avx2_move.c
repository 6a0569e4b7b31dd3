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

AVX2 static void fill(uint8_t *target, uint32_t color, size_t pixels)
{
    if (pixels < LANES) {
        reference_kernels.fill(target, color, pixels);
    } else if (pixels < LONG_SPAN_PIXELS) {
        for (size_t i = 0; i + LANES < pixels; i += LANES) {
            store(target, i, splat(color));
        }
        store(target, pixels - LANES, splat(color));
    } else {
        __asm__ volatile("rep stosl" : "+D"(target), "+c"(pixels) : "a"(color) : "memory");
    }
}

AVX2 static inline __m256i copy_vector(__m256i source, __m256i target, const void *constants)
{
    const __m256i *set_bits = constants;
    (void)target;
    return _mm256_or_si256(source, *set_bits);
}

AVX2 static void copy(uint8_t *target, const uint8_t *source, uint32_t set_bits, size_t pixels)
{
    if (set_bits == 0) {
        memcpy(target, source, 4 * pixels);
        return;
    }
    const __m256i bits = splat(set_bits);
    combine_span(target, source, pixels, copy_vector, &bits);
}

AVX2 static inline __m256i swap_vector(__m256i source, __m256i target, const void *constants)
{
    const __m128i order = _mm_setr_epi8(2, 1, 0, 3, 6, 5, 4, 7, 10, 9, 8, 11, 14, 13, 12, 15);
    (void)target;
    (void)constants;
    return _mm256_shuffle_epi8(source, _mm256_broadcastsi128_si256(order));
}

AVX2 static void swap(uint8_t *target, const uint8_t *source, size_t pixels)
{
    combine_span(target, source, pixels, swap_vector, NULL);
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

AVX2 static void rop(uint8_t *target, const uint8_t *source, uint32_t set_bits, uint32_t pattern,
                     uint8_t rop3, size_t pixels)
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
    combine_span(target, source, pixels, rop_vector, &terms);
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

AVX2 static void copy_keyed(uint8_t *target, const uint8_t *source, uint32_t set_bits, uint32_t key,
                            uint32_t mask, size_t pixels)
{
    const Key constants = {splat(set_bits), splat(key), splat(mask)};
    combine_span(target, source, pixels, key_vector, &constants);
}

/* Each lane's pixel, if it is among the eight from column `first` on. */
AVX2_INLINE __m256i pick(const uint8_t *source, uint32_t first, __m256i columns)
{
    return _mm256_permutevar8x32_epi32(load(source, first),
                                       _mm256_sub_epi32(columns, splat(first)));
}

/*
 * Eight columns usually lie close together, and shuffling one or two loads then beats a gather
 * instruction. The eight pixels from `last_load` on are the last that may be read.
 */
AVX2_INLINE __m256i gather_vector(const uint8_t *source, const uint32_t *columns, bool falling,
                                  uint32_t last_load)
{
    const __m256i wanted = _mm256_loadu_si256((const void *)columns);
    const uint32_t least = columns[falling ? LANES - 1 : 0];
    const uint32_t greatest = columns[falling ? 0 : LANES - 1];
    if (greatest - least < LANES) {
        return pick(source, MIN(least, last_load), wanted);
    }
    if (greatest - least < 2 * LANES) {
        const __m256i in_first = _mm256_cmpgt_epi32(splat(least + LANES), wanted);
        return _mm256_blendv_epi8(pick(source, greatest - (LANES - 1), wanted),
                                  pick(source, least, wanted), in_first);
    }
    return _mm256_i32gather_epi32((const void *)source, wanted, 4);
}

AVX2 static void gather(uint8_t *target, const uint8_t *source, const uint8_t *upcoming,
                        const uint32_t *columns, size_t pixels)
{
    const bool falling = pixels > 0 && columns[pixels - 1] < columns[0];
    if (pixels < LANES ||
        columns[falling ? 0 : pixels - 1] - columns[falling ? pixels - 1 : 0] < LANES - 1) {
        /* The target or the source is too short for a whole vector. */
        reference_kernels.gather(target, source, upcoming, columns, pixels);
        return;
    }
    const uint32_t last_load = columns[falling ? 0 : pixels - 1] - (LANES - 1);
    for (size_t i = 0; i + LANES < pixels; i += LANES) {
        __builtin_prefetch(upcoming + (size_t)4 * columns[i]);
        prefetch_ahead(target, i);
        store(target, i, gather_vector(source, columns + i, falling, last_load));
    }
    const size_t tail = pixels - LANES;
    store(target, tail, gather_vector(source, columns + tail, falling, last_load));
}

void use_avx2_moves(PixelKernels *kernels)
{
    kernels->fill = fill;
    kernels->copy = copy;
    kernels->rop = rop;
    kernels->key = copy_keyed;
    kernels->gather = gather;
    kernels->swap = swap;
}

#endif
