/* The AVX2 bilinear filter, four wide pixels at a time. */
#include "sim/pixel/avx2.h"
#include "sim/pixel/resample.h"

#ifdef HAVE_AVX2_KERNELS

enum {
    WIDE_LANES = sizeof(__m256i) / sizeof(WidePixel)
};

_Static_assert(sizeof(Taps) == sizeof(WidePixel) && offsetof(Taps, weight) == 4,
               "across_block() finds each weight by its place");

/*
 * from + (to * weight - from * weight + 32768) / 65536, without leaving 16 bits: the low halves of
 * the products give only a borrow and the bit that rounds.
 */
AVX2_INLINE __m256i interpolate(__m256i from, __m256i to, __m256i weight)
{
    const __m256i gained = _mm256_mullo_epi16(to, weight);
    const __m256i lost = _mm256_mullo_epi16(from, weight);
    const __m256i top_bit = splat(0x80008000);
    const __m256i borrow =
        _mm256_cmpgt_epi16(_mm256_xor_si256(lost, top_bit), _mm256_xor_si256(gained, top_bit));
    const __m256i rounding = _mm256_srli_epi16(_mm256_sub_epi16(gained, lost), 15);
    const __m256i step =
        _mm256_sub_epi16(_mm256_mulhi_epu16(to, weight), _mm256_mulhi_epu16(from, weight));
    return _mm256_add_epi16(_mm256_add_epi16(from, step), _mm256_add_epi16(borrow, rounding));
}

/* A second tap that is not the next pixel has no weight, so the next pixel will do. */
AVX2_INLINE __m256i load_neighbours(const WidePixel *source, Taps low, Taps high)
{
    return _mm256_loadu2_m128i((const void *)(source + high.first),
                               (const void *)(source + low.first));
}

AVX2_INLINE void across_block(uint8_t *target, const uint8_t *columns, const void *source)
{
    Taps taps[WIDE_LANES];
    for (size_t i = 0; i < WIDE_LANES; i++) {
        memcpy(&taps[i].first, columns + i * sizeof(Taps), sizeof taps[i].first);
    }
    const __m256i even = load_neighbours(source, taps[0], taps[2]);
    const __m256i odd = load_neighbours(source, taps[1], taps[3]);
    const __m256i weights = _mm256_shuffle_epi8(
        load_vector(columns, 0), _mm256_setr_epi64x(0x0504050405040504, 0x0d0c0d0c0d0c0d0c,
                                                    0x0504050405040504, 0x0d0c0d0c0d0c0d0c));
    store_vector(
        target, 0,
        interpolate(_mm256_unpacklo_epi64(even, odd), _mm256_unpackhi_epi64(even, odd), weights));
}

AVX2 static void across(WidePixel *target, const WidePixel *source, const Taps *columns,
                        size_t pixels)
{
    convert_span((uint8_t *)target, (const uint8_t *)columns, pixels,
                 (Block){WIDE_LANES, sizeof *target, sizeof *columns}, false, across_block, source);
}

AVX2 static void down(WidePixel *target, const WidePixel *first, const WidePixel *second,
                      uint32_t weight, size_t pixels)
{
    const __m256i weights = _mm256_set1_epi16((short)weight);
    size_t x = 0;
    for (; x + WIDE_LANES <= pixels; x += WIDE_LANES) {
        store_vector((uint8_t *)(target + x), 0,
                     interpolate(load_vector((const uint8_t *)(first + x), 0),
                                 load_vector((const uint8_t *)(second + x), 0), weights));
    }
    for (; x < pixels; x++) {
        const __m256i mixed =
            interpolate(_mm256_zextsi128_si256(_mm_loadu_si64(first + x)),
                        _mm256_zextsi128_si256(_mm_loadu_si64(second + x)), weights);
        _mm_storeu_si64(target + x, _mm256_castsi256_si128(mixed));
    }
}

void filter_use_simd(FilterKernels *kernels)
{
    if (!__builtin_cpu_supports("avx2")) {
        return;
    }
    kernels->across = across;
    kernels->down = down;
}

#else

void filter_use_simd(FilterKernels *kernels)
{
    (void)kernels;
}

#endif
