#include "gpu/kernels/kernels.h"

#if defined(__x86_64__) || defined(__i386__)

#include <immintrin.h>

#define AVX2 __attribute__((target("avx2")))

enum {
    LANES = 8
};

AVX2 static __m256i load(const uint8_t *pixels, size_t index)
{
    return _mm256_loadu_si256((const void *)(pixels + 4 * index));
}

AVX2 static void store(uint8_t *pixels, size_t index, __m256i value)
{
    _mm256_storeu_si256((void *)(pixels + 4 * index), value);
}

AVX2 static void fill(uint8_t *target, uint32_t color, size_t pixels)
{
    const __m256i colors = _mm256_set1_epi32((int)color);
    size_t i = 0;
    for (; i + LANES <= pixels; i += LANES) {
        store(target, i, colors);
    }
    reference_kernels.fill(target + 4 * i, color, pixels - i);
}

AVX2 static void copy(uint8_t *target, const uint8_t *source, uint32_t set_bits, size_t pixels)
{
    const __m256i bits = _mm256_set1_epi32((int)set_bits);
    size_t i = 0;
    for (; i + LANES <= pixels; i += LANES) {
        store(target, i, _mm256_or_si256(load(source, i), bits));
    }
    reference_kernels.copy(target + 4 * i, source + 4 * i, set_bits, pixels - i);
}

/* round(a * b / 255) in 16-bit lanes, as (a * b + 128) * 257 >> 16. */
AVX2 static __m256i scale(__m256i a, __m256i b)
{
    const __m256i product = _mm256_add_epi16(_mm256_mullo_epi16(a, b), _mm256_set1_epi16(128));
    return _mm256_mulhi_epu16(product, _mm256_set1_epi16(257));
}

AVX2 static __m256i over(__m256i source, __m256i target)
{
    const __m256i low_bytes = _mm256_set1_epi16(0xff);
    const __m256i alpha = _mm256_srli_epi32(source, 24);
    const __m256i transparency =
        _mm256_xor_si256(_mm256_or_si256(alpha, _mm256_slli_epi32(alpha, 16)), low_bytes);
    const __m256i even = scale(_mm256_and_si256(target, low_bytes), transparency);
    const __m256i odd = scale(_mm256_srli_epi16(target, 8), transparency);
    return _mm256_adds_epu8(source, _mm256_or_si256(even, _mm256_slli_epi16(odd, 8)));
}

AVX2 static void blend(uint8_t *target, const uint8_t *source, uint32_t set_bits, uint8_t alpha,
                       size_t pixels)
{
    const __m256i bits = _mm256_set1_epi32((int)set_bits);
    size_t i = 0;
    for (; alpha == 255 && i + LANES <= pixels; i += LANES) {
        store(target, i, over(_mm256_or_si256(load(source, i), bits), load(target, i)));
    }
    reference_kernels.blend(target + 4 * i, source + 4 * i, set_bits, alpha, pixels - i);
}

void use_avx2_kernels(PixelKernels *kernels)
{
    if (__builtin_cpu_supports("avx2")) {
        kernels->name = "avx2";
        kernels->fill = fill;
        kernels->copy = copy;
        kernels->blend = blend;
    }
}

#else

void use_avx2_kernels(PixelKernels *kernels)
{
    (void)kernels;
}

#endif
