/* The AVX2 conversions between YUV and B8G8R8X8, in the reference's own 32-bit arithmetic. */
#include "sim/pixel/avx2.h"
#include "sim/pixel/yuv.h"

#ifdef HAVE_AVX2_KERNELS

/* A YuvMatrix's way to RGB, ready for vectors. */
typedef struct Decoder {
    __m256i luma_gain, red_v, green_u, green_v, blue_u;
    __m256i red_bias, green_bias, blue_bias; /* for the zero levels, and for rounding */
} Decoder;

AVX2_INLINE Decoder decoder_of(const YuvMatrix *m)
{
    const int32_t bias = YUV_HALF - m->black * m->luma_gain;
    return (Decoder){_mm256_set1_epi32(m->luma_gain),
                     _mm256_set1_epi32(m->red_v),
                     _mm256_set1_epi32(m->green_u),
                     _mm256_set1_epi32(m->green_v),
                     _mm256_set1_epi32(m->blue_u),
                     _mm256_set1_epi32(bias - YUV_CHROMA_ZERO * m->red_v),
                     _mm256_set1_epi32(bias - YUV_CHROMA_ZERO * (m->green_u + m->green_v)),
                     _mm256_set1_epi32(bias - YUV_CHROMA_ZERO * m->blue_u)};
}

AVX2_INLINE __m256i add_product(__m256i sum, __m256i values, __m256i factor)
{
    return _mm256_add_epi32(sum, _mm256_mullo_epi32(values, factor));
}

/* What eight pairs of pixels get from their chroma. */
typedef struct Tint {
    __m256i red, green, blue;
} Tint;

/* Each lane has a U or a V, from 0 to 255. */
AVX2_INLINE Tint tint_of(const Decoder *decoder, __m256i u, __m256i v)
{
    return (Tint){
        add_product(decoder->red_bias, v, decoder->red_v),
        add_product(add_product(decoder->green_bias, u, decoder->green_u), v, decoder->green_v),
        add_product(decoder->blue_bias, u, decoder->blue_u)};
}

/* A lane holds a pair of pixels. The results are signed words, in the pixels' order. */
AVX2_INLINE __m256i add_chroma(__m256i even, __m256i odd, __m256i chroma)
{
    return _mm256_blend_epi16(_mm256_srli_epi32(_mm256_add_epi32(even, chroma), YUV_FRACTION_BITS),
                              _mm256_add_epi32(odd, chroma), 0xaa);
}

/* The lanes hold the Y of pixels 0 to 3, 8 to 11, 4 to 7 and 12 to 15, so no shuffle follows. */
AVX2_INLINE void write_bgrx(const Decoder *decoder, uint8_t *bgrx, __m256i even, __m256i odd,
                            Tint tint)
{
    even = _mm256_mullo_epi32(even, decoder->luma_gain);
    odd = _mm256_mullo_epi32(odd, decoder->luma_gain);
    const __m256i blue_red =
        _mm256_packus_epi16(add_chroma(even, odd, tint.blue), add_chroma(even, odd, tint.red));
    const __m256i green_alpha =
        _mm256_packus_epi16(add_chroma(even, odd, tint.green), _mm256_set1_epi16(UINT8_MAX));
    const __m256i low = _mm256_unpacklo_epi8(blue_red, green_alpha);
    const __m256i high = _mm256_unpackhi_epi8(blue_red, green_alpha);
    store_vector(bgrx, 0, _mm256_unpacklo_epi16(low, high));
    store_vector(bgrx, 1, _mm256_unpackhi_epi16(low, high));
}

/* Each lane's byte number `index`. */
AVX2_INLINE __m256i byte_of_lanes(__m256i lanes, uint32_t index)
{
    const __m256i starts = _mm256_setr_epi32(0, 4, 8, 12, 0, 4, 8, 12);
    return index == 0
               ? _mm256_and_si256(lanes, splat(UINT8_MAX))
               : _mm256_shuffle_epi8(lanes, _mm256_add_epi32(starts, splat(0x80808000 + index)));
}

AVX2_INLINE void packed_block(uint8_t *target, const uint8_t *source, const void *constants)
{
    const __m256i pairs = swap_middle_quarters(load_vector(source, 0));
    write_bgrx(constants, target, byte_of_lanes(pairs, 0), byte_of_lanes(pairs, 2),
               tint_of(constants, byte_of_lanes(pairs, 1), _mm256_srli_epi32(pairs, 24)));
}

AVX2_INLINE void swapped_block(uint8_t *target, const uint8_t *source, const void *constants)
{
    const __m256i pairs = swap_middle_quarters(load_vector(source, 0));
    write_bgrx(constants, target, byte_of_lanes(pairs, 1), _mm256_srli_epi32(pairs, 24),
               tint_of(constants, byte_of_lanes(pairs, 0), byte_of_lanes(pairs, 2)));
}

AVX2 static void read_packed(const YuvMatrix *matrix, YuvLine kind, const PixelRows *rows)
{
    const Decoder decoder = decoder_of(matrix);
    const Block block = {YUV_BLOCK_PIXELS, 4, 2};
    if (kind == YUV_LINE_SWAPPED) {
        convert_rows(rows, block, swapped_block, &decoder);
    } else {
        convert_rows(rows, block, packed_block, &decoder);
    }
}

/* The first or the second byte of each of eight pairs, in write_bgrx()'s order. */
AVX2_INLINE __m256i byte_of_pairs(const uint8_t *pairs, uint32_t index)
{
    const __m256i starts = _mm256_setr_epi32(0, 2, 8, 10, 4, 6, 12, 14);
    return _mm256_shuffle_epi8(_mm256_broadcastsi128_si256(_mm_loadu_si128((const void *)pairs)),
                               _mm256_add_epi32(starts, splat(0x80808000 + index)));
}

/* Converts one row, or two that share their chroma. The last block may overlap the one before. */
AVX2_INLINE void read_band(const Decoder *decoder, const PixelRows *rows, size_t top,
                           const uint8_t *chroma, size_t height)
{
    for (size_t next = 0; next < rows->width; next += YUV_BLOCK_PIXELS) {
        const size_t x = MIN(next, rows->width - YUV_BLOCK_PIXELS);
        const Tint tint =
            tint_of(decoder, byte_of_pairs(chroma + x, 0), byte_of_pairs(chroma + x, 1));
        for (size_t y = top; y < top + height; y++) {
            const uint8_t *luma = source_row(rows, y) + x;
            write_bgrx(decoder, target_row(rows, y) + 4 * x, byte_of_pairs(luma, 0),
                       byte_of_pairs(luma, 1), tint);
        }
    }
}

AVX2 static void read_planar(const YuvMatrix *matrix, const PixelRows *rectangle,
                             const uint8_t *chroma, bool is_odd)
{
    const Decoder decoder = decoder_of(matrix);
    const PixelRows rows = *rectangle;
    for (size_t y = 0; y < rows.height;) {
        const uint8_t *shared = chroma + (y + is_odd) / 2 * rows.source_pitch_bytes;
        if ((y + is_odd) % 2 == 0 && y + 1 < rows.height) {
            read_band(&decoder, &rows, y, shared, 2);
            y += 2;
        } else {
            read_band(&decoder, &rows, y++, shared, 1);
        }
    }
}

/*
 * The multiply-add takes signed words. Negated, every weight fits one but green's, which goes in as
 * two halves.
 */
typedef struct Weights {
    __m256i blue_red_order, green_order;
    __m256i blue_red, green, bias;
} Weights;

AVX2_INLINE __m256i negated_in_turn(int32_t even_low, int32_t even_high, int32_t odd_low,
                                    int32_t odd_high)
{
    const __m128i words = _mm_setr_epi16((short)-even_low, (short)-even_high, (short)-odd_low,
                                         (short)-odd_high, 0, 0, 0, 0);
    return _mm256_broadcastq_epi64(words);
}

/* Chroma is that of the first pixel of each pair. */
AVX2_INLINE Weights weights_of(const YuvMatrix *matrix, bool is_chroma)
{
    const int32_t *even = is_chroma ? matrix->u_of : matrix->y_of;
    const int32_t *odd = is_chroma ? matrix->v_of : matrix->y_of;
    const int32_t zero = is_chroma ? YUV_CHROMA_ZERO : matrix->black;
    const __m256i starts =
        _mm256_broadcastsi128_si256(is_chroma ? _mm_setr_epi16(0, 0, 0, 0, 8, 8, 8, 8)
                                              : _mm_setr_epi16(0, 0, 4, 4, 8, 8, 12, 12));
    return (Weights){
        _mm256_add_epi8(starts, splat(0x80028000)), _mm256_add_epi8(starts, splat(0x80018001)),
        negated_in_turn(even[2], even[0], odd[2], odd[0]),
        negated_in_turn(even[1] / 2, even[1] - even[1] / 2, odd[1] / 2, odd[1] - odd[1] / 2),
        _mm256_set1_epi32((zero << YUV_FRACTION_BITS) + YUV_HALF)};
}

/* Each lane's high word is its result. None is negative, but full-range chroma reaches 256. */
AVX2_INLINE __m256i weigh(__m256i pixels, const Weights *weights)
{
    const __m256i blue_red = _mm256_shuffle_epi8(pixels, weights->blue_red_order);
    const __m256i green = _mm256_shuffle_epi8(pixels, weights->green_order);
    return _mm256_sub_epi32(
        _mm256_sub_epi32(weights->bias, _mm256_madd_epi16(blue_red, weights->blue_red)),
        _mm256_madd_epi16(green, weights->green));
}

/* Words, from the two results in turn. */
AVX2_INLINE __m256i in_turn(__m256i first, __m256i second)
{
    return _mm256_blend_epi16(_mm256_srli_epi32(first, YUV_FRACTION_BITS), second, 0xaa);
}

AVX2_INLINE __m256i weigh_two(const uint8_t *source, size_t index, const Weights *weights)
{
    return _mm256_packus_epi32(
        _mm256_srli_epi32(weigh(load_vector(source, index), weights), YUV_FRACTION_BITS),
        _mm256_srli_epi32(weigh(load_vector(source, index + 1), weights), YUV_FRACTION_BITS));
}

AVX2_INLINE void to_plane_block(uint8_t *target, const uint8_t *source, const void *weights)
{
    const __m256i bytes =
        _mm256_packus_epi16(weigh_two(source, 0, weights), weigh_two(source, 2, weights));
    store_vector(target, 0,
                 _mm256_permutevar8x32_epi32(bytes, _mm256_setr_epi32(0, 4, 1, 5, 2, 6, 3, 7)));
}

/* The constants are the weights of a pixel's first byte and of its second. */
AVX2_INLINE void to_packed_block(uint8_t *target, const uint8_t *source, const void *constants)
{
    const Weights *weights = constants;
    __m256i words[2];
    for (size_t i = 0; i < 2; i++) {
        const __m256i pixels = load_vector(source, i);
        words[i] = in_turn(weigh(pixels, &weights[0]), weigh(pixels, &weights[1]));
    }
    store_vector(target, 0, swap_middle_quarters(_mm256_packus_epi16(words[0], words[1])));
}

AVX2 static void write_rows(const YuvMatrix *matrix, YuvLine kind, const PixelRows *rows)
{
    if (yuv_line_is_packed(kind)) {
        const bool chroma_first = kind == YUV_LINE_SWAPPED;
        const Weights both[] = {weights_of(matrix, chroma_first),
                                weights_of(matrix, !chroma_first)};
        convert_rows(rows, (Block){2 * (size_t)LANES, 2, 4}, to_packed_block, both);
    } else {
        const Weights weights = weights_of(matrix, kind == YUV_LINE_CHROMA);
        convert_rows(rows, (Block){4 * (size_t)LANES, 1, 4}, to_plane_block, &weights);
    }
}

#endif

YuvKernels yuv_simd_kernels(void)
{
#ifdef HAVE_AVX2_KERNELS
    if (__builtin_cpu_supports("avx2")) {
        return (YuvKernels){read_packed, read_planar, write_rows};
    }
#endif
    return (YuvKernels){0};
}
