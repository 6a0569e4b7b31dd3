/* The AVX2 conversions between YUV and B8G8R8X8, in the reference's own 32-bit arithmetic. */
#include "sim/pixel/avx2.h"
#include "sim/pixel/yuv.h"

#ifdef HAVE_AVX2_KERNELS

AVX2_INLINE __m256i times(__m256i values, int32_t factor)
{
    return _mm256_mullo_epi32(values, _mm256_set1_epi32(factor));
}

AVX2_INLINE __m256i low_words(__m256i words)
{
    return _mm256_and_si256(words, splat(UINT16_MAX));
}

/* A lane holds a pair of pixels. The results are signed words, in the pixels' order. */
AVX2_INLINE __m256i add_chroma(__m256i even, __m256i odd, __m256i chroma)
{
    return _mm256_blend_epi16(_mm256_srli_epi32(_mm256_add_epi32(even, chroma), YUV_FRACTION_BITS),
                              _mm256_add_epi32(odd, chroma), 0xaa);
}

/* From 16 words of Y, and 16 of U and V in turn. */
AVX2_INLINE void read_block(const YuvMatrix *m, uint8_t *bgrx, __m256i luma, __m256i chroma)
{
    const __m256i bias = _mm256_set1_epi32(YUV_HALF - m->black * m->luma_gain);
    const __m256i even = _mm256_add_epi32(times(low_words(luma), m->luma_gain), bias);
    const __m256i odd = _mm256_add_epi32(times(_mm256_srli_epi32(luma, 16), m->luma_gain), bias);
    const __m256i u = _mm256_sub_epi32(low_words(chroma), splat(YUV_CHROMA_ZERO));
    const __m256i v = _mm256_sub_epi32(_mm256_srli_epi32(chroma, 16), splat(YUV_CHROMA_ZERO));
    const __m256i green =
        add_chroma(even, odd, _mm256_add_epi32(times(u, m->green_u), times(v, m->green_v)));
    const __m256i blue_red = _mm256_packus_epi16(add_chroma(even, odd, times(u, m->blue_u)),
                                                 add_chroma(even, odd, times(v, m->red_v)));
    const __m256i green_alpha = _mm256_packus_epi16(green, _mm256_set1_epi16(UINT8_MAX));
    const __m256i low = swap_middle_quarters(_mm256_unpacklo_epi8(blue_red, green_alpha));
    const __m256i high = swap_middle_quarters(_mm256_unpackhi_epi8(blue_red, green_alpha));
    store_vector(bgrx, 0, _mm256_unpacklo_epi16(low, high));
    store_vector(bgrx, 1, _mm256_unpackhi_epi16(low, high));
}

AVX2_INLINE __m256i load_as_words(const uint8_t *bytes)
{
    return _mm256_cvtepu8_epi16(_mm_loadu_si128((const void *)bytes));
}

/* In both loops, the last block may overlap the one before. */
AVX2 static void read_pairs(const YuvMatrix *matrix, uint8_t *bgrx, const uint8_t *luma,
                            const uint8_t *chroma, size_t pixels)
{
    const YuvMatrix m = *matrix;
    for (size_t next = 0; next < pixels; next += YUV_BLOCK_PIXELS) {
        const size_t x = MIN(next, pixels - YUV_BLOCK_PIXELS);
        if (chroma) {
            read_block(&m, bgrx + 4 * x, load_as_words(luma + x), load_as_words(chroma + x));
        } else {
            const __m256i packed = load_vector(luma + 2 * x, 0);
            read_block(&m, bgrx + 4 * x, _mm256_and_si256(packed, splat(0x00ff00ff)),
                       _mm256_srli_epi16(packed, 8));
        }
    }
}

typedef struct Weights {
    __m256i red, green, blue, bias;
} Weights;

AVX2_INLINE __m256i in_turn(int32_t even, int32_t odd)
{
    return _mm256_blend_epi32(_mm256_set1_epi32(even), _mm256_set1_epi32(odd), 0xaa);
}

AVX2_INLINE Weights weights_of(const int32_t *even, const int32_t *odd, int32_t zero)
{
    return (Weights){in_turn(even[0], odd[0]), in_turn(even[1], odd[1]), in_turn(even[2], odd[2]),
                     _mm256_set1_epi32((zero << YUV_FRACTION_BITS) + YUV_HALF)};
}

AVX2_INLINE __m256i weigh_channel(__m256i pixels, int shift, __m256i weight)
{
    return _mm256_mullo_epi32(_mm256_and_si256(_mm256_srli_epi32(pixels, shift), splat(UINT8_MAX)),
                              weight);
}

/* No sum is negative, but full-range chroma reaches 255.5. */
AVX2_INLINE __m256i weigh(__m256i pixels, const Weights *weights)
{
    const __m256i sum =
        _mm256_add_epi32(_mm256_add_epi32(weigh_channel(pixels, 16, weights->red),
                                          weigh_channel(pixels, 8, weights->green)),
                         _mm256_add_epi32(weigh_channel(pixels, 0, weights->blue), weights->bias));
    return _mm256_min_epi32(_mm256_srli_epi32(sum, YUV_FRACTION_BITS), splat(UINT8_MAX));
}

AVX2 static void write_pairs(const YuvMatrix *matrix, YuvLine kind, uint8_t *line,
                             const uint8_t *bgrx, size_t pixels)
{
    const Weights luma = weights_of(matrix->y_of, matrix->y_of, matrix->black);
    const Weights chroma = weights_of(matrix->u_of, matrix->v_of, YUV_CHROMA_ZERO);
    for (size_t next = 0; next < pixels; next += LANES) {
        const size_t x = MIN(next, pixels - LANES);
        const __m256i each = load_vector(bgrx + 4 * x, 0);
        const __m256i firsts = _mm256_shuffle_epi32(each, _MM_SHUFFLE(2, 2, 0, 0));
        if (kind == YUV_LINE_LUMA) {
            store_pixels(line + x, 1, (Pixels){.low = weigh(each, &luma)});
        } else if (kind == YUV_LINE_CHROMA) {
            store_pixels(line + x, 1, (Pixels){.low = weigh(firsts, &chroma)});
        } else {
            const __m256i high = _mm256_slli_epi32(weigh(firsts, &chroma), 8);
            store_pixels(line + 2 * x, 2,
                         (Pixels){.low = _mm256_or_si256(weigh(each, &luma), high)});
        }
    }
}

#endif

YuvKernels yuv_simd_kernels(void)
{
#ifdef HAVE_AVX2_KERNELS
    if (__builtin_cpu_supports("avx2")) {
        return (YuvKernels){read_pairs, write_pairs};
    }
#endif
    return (YuvKernels){0};
}
