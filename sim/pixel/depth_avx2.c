/* One AVX2 kernel for every pair of depth/stencil formats that does not involve 20e4. */
#include "sim/pixel/avx2.h"
#include "sim/pixel/depth.h"

#ifdef HAVE_AVX2_KERNELS

enum {
    BINARY32_HALF = 0x3f000000,
    BINARY32_ONE = 0x3f800000,
    BINARY32_INFINITY = 0x7f800000,
};

/*
 * f * M is f * 2^32 less f. Below 1/2, taking f away only makes a tie round down. Above 1/2 the
 * product is whole, and loses 1.
 */
AVX2_INLINE __m256i float_to_unit(__m256i bits)
{
    const __m256i top_bit = splat(UINT32_C(1) << 31);
    const __m256i significand = _mm256_or_si256(_mm256_slli_epi32(bits, 8), top_bit);
    const __m256i lessened = _mm256_sub_epi32(significand, splat(1));
    const __m256i shift = _mm256_sub_epi32(splat(125), _mm256_srli_epi32(bits, 23));
    /* A negative or large shift gives 0, which deals with negative and tiny numbers. */
    const __m256i halves = _mm256_srlv_epi32(lessened, shift);
    const __m256i small = _mm256_srli_epi32(_mm256_add_epi32(halves, splat(1)), 1);
    const __m256i large = _mm256_or_si256(_mm256_max_epu32(lessened, top_bit),
                                          _mm256_cmpgt_epi32(bits, splat(BINARY32_ONE - 1)));
    const __m256i is_large =
        _mm256_andnot_si256(_mm256_cmpgt_epi32(bits, splat(BINARY32_INFINITY)),
                            _mm256_cmpgt_epi32(bits, splat(BINARY32_HALF - 1)));
    return _mm256_or_si256(small, _mm256_and_si256(large, is_large));
}

/*
 * U / M is a little over U / 2^32: enough to make a tie round up, and no more. Both parts of U
 * convert exactly, and the last addition is the one rounding that counts.
 */
AVX2_INLINE __m256i unit_to_float(__m256i unit)
{
    const __m256 high = _mm256_cvtepi32_ps(_mm256_srli_epi32(unit, 8));
    const __m256 low = _mm256_cvtepi32_ps(_mm256_and_si256(unit, splat(0xff)));
    const __m256 tie_breaker = _mm256_mul_ps(high, _mm256_set1_ps(0x1p-25F));
    const __m256 sum =
        _mm256_add_ps(_mm256_mul_ps(high, _mm256_set1_ps(0x1p8F)), _mm256_add_ps(low, tie_breaker));
    return _mm256_castps_si256(_mm256_mul_ps(sum, _mm256_set1_ps(0x1p-32F)));
}

typedef struct Side {
    Field depth, stencil;
    __m256i depth_bits, unit_shift; /* they add up to 32 */
    size_t pixel_bytes;
    bool is_float;
} Side;

typedef struct Pair {
    Side from, to;
    bool moves_depth, moves_stencil;
    bool keeps_depth, keeps_stencil;
} Pair;

AVX2_INLINE Side side_of(const FormatInfo *format)
{
    return (Side){field_of(format->depth),   field_of(format->stencil),
                  splat(format->depth.bits), splat(32U - format->depth.bits),
                  format->pixel_bytes,       format->encoding == ENCODING_FLOAT};
}

/* Three copies of the shortest depth, 15 bits, fill U. */
AVX2_INLINE __m256i widen(const Side *side, __m256i codes)
{
    if (side->is_float) {
        return float_to_unit(codes);
    }
    const __m256i first = _mm256_sllv_epi32(codes, side->unit_shift);
    const __m256i second = _mm256_srlv_epi32(first, side->depth_bits);
    const __m256i third = _mm256_srlv_epi32(second, side->depth_bits);
    return _mm256_or_si256(_mm256_or_si256(first, second), third);
}

AVX2_INLINE __m256i narrow(const Side *side, __m256i unit)
{
    return side->is_float ? unit_to_float(unit) : _mm256_srlv_epi32(unit, side->unit_shift);
}

AVX2_INLINE void convert_block(uint8_t *target, const uint8_t *source, const void *constants)
{
    const Pair *pair = constants;
    const Side *from = &pair->from;
    const Side *to = &pair->to;
    const Pixels pixels = load_pixels(source, from->pixel_bytes);
    Pixels result = {_mm256_setzero_si256(), _mm256_setzero_si256()};
    if (pair->moves_depth) {
        field_put(&result, &to->depth, narrow(to, widen(from, field_get(pixels, &from->depth))));
    } else if (pair->keeps_depth) {
        field_put(&result, &to->depth, field_get(load_pixels(target, to->pixel_bytes), &to->depth));
    }
    if (pair->moves_stencil) {
        field_put(&result, &to->stencil,
                  _mm256_and_si256(field_get(pixels, &from->stencil), to->stencil.most));
    } else if (pair->keeps_stencil) {
        field_put(&result, &to->stencil,
                  field_get(load_pixels(target, to->pixel_bytes), &to->stencil));
    }
    store_pixels(target, to->pixel_bytes, result);
}

AVX2 static void convert(const DepthConverter *converter, uint8_t *target, const uint8_t *source,
                         size_t pixels)
{
    const FormatInfo *from = converter->from;
    const FormatInfo *to = converter->to;
    const Pair pair = {
        .from = side_of(from),
        .to = side_of(to),
        .moves_depth = to->depth.bits && from->depth.bits,
        .moves_stencil = to->stencil.bits && from->stencil.bits,
        .keeps_depth = to->depth.bits && !from->depth.bits,
        .keeps_stencil = to->stencil.bits && !from->stencil.bits,
    };
    convert_span(target, source, pixels, (Block){LANES, to->pixel_bytes, from->pixel_bytes}, true,
                 convert_block, &pair);
}

#endif

DepthKernel *depth_simd_kernel(PixelFormat from, PixelFormat to)
{
#ifdef HAVE_AVX2_KERNELS
    if (__builtin_cpu_supports("avx2") && format_info(from)->encoding != ENCODING_20E4 &&
        format_info(to)->encoding != ENCODING_20E4) {
        return convert;
    }
#else
    (void)from, (void)to;
#endif
    return NULL;
}
