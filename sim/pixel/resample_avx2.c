/* The AVX2 bilinear filter, four wide pixels at a time, with short ways in and out for 8888. */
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
                 (Block){WIDE_LANES, sizeof *target, sizeof *columns}, across_block, source);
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

/* Between an 8888 format and WidePixel's order of channels. */
typedef struct ByteOrder {
    __m256i order, set_bits;
} ByteOrder;

AVX2_INLINE ByteOrder byte_order_of(const FormatInfo *format)
{
    const __m256i starts = _mm256_setr_epi32(0, 0x04040404, 0x08080808, 0x0c0c0c0c, 0, 0x04040404,
                                             0x08080808, 0x0c0c0c0c);
    return (ByteOrder){_mm256_add_epi8(starts, splat(format->red_first ? 0x03020100 : 0x03000102)),
                       splat(format->has_alpha ? 0 : 0xff000000)};
}

AVX2_INLINE __m256i reorder(__m256i pixels, const ByteOrder *bytes)
{
    return swap_middle_quarters(
        _mm256_or_si256(_mm256_shuffle_epi8(pixels, bytes->order), bytes->set_bits));
}

AVX2_INLINE void unpack_block(uint8_t *target, const uint8_t *source, const void *constants)
{
    const __m256i pixels = reorder(load_vector(source, 0), constants);
    store_vector(target, 0, _mm256_unpacklo_epi8(pixels, pixels));
    store_vector(target, 1, _mm256_unpackhi_epi8(pixels, pixels));
}

AVX2 static void unpack_8888(const ColorConverter *colors, WidePixel *wide, const uint8_t *source,
                             size_t pixels)
{
    const ByteOrder bytes = byte_order_of(colors->from);
    convert_span((uint8_t *)wide, source, pixels, (Block){LANES, sizeof *wide, 4}, unpack_block,
                 &bytes);
}

AVX2_INLINE void pack_block(uint8_t *target, const uint8_t *source, const void *constants)
{
    const __m256i pixels = _mm256_packus_epi16(_mm256_srli_epi16(load_vector(source, 0), 8),
                                               _mm256_srli_epi16(load_vector(source, 1), 8));
    store_vector(target, 0, reorder(pixels, constants));
}

AVX2 static void pack_8888(const ColorConverter *colors, uint8_t *target, const WidePixel *wide,
                           size_t pixels)
{
    const ByteOrder bytes = byte_order_of(colors->to);
    convert_span(target, (const uint8_t *)wide, pixels, (Block){LANES, 4, sizeof *wide}, pack_block,
                 &bytes);
}

void filter_use_simd(FilterKernels *kernels, PixelFormat from, PixelFormat to)
{
    if (!__builtin_cpu_supports("avx2")) {
        return;
    }
    kernels->across = across;
    kernels->down = down;
    if (format_is_8888(from)) {
        kernels->unpack = unpack_8888;
    }
    /* It drops the low bits, where a float or biased source needs rounding. */
    if (format_is_8888(to) && format_info(from)->encoding == ENCODING_UNORM) {
        kernels->pack = pack_8888;
    }
}

#else

void filter_use_simd(FilterKernels *kernels, PixelFormat from, PixelFormat to)
{
    (void)kernels, (void)from, (void)to;
}

#endif
