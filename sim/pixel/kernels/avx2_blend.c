/* The AVX2 kernels that do arithmetic on channels. r(x) is as in kernels.h. */
#include "sim/pixel/kernels/avx2.h"

#ifdef HAVE_AVX2_KERNELS

/* Byte n of `order` names the byte that each pixel gets at n; 0x80 gives it zero. */
AVX2_INLINE __m256i shuffle_pixels(__m256i pixels, uint32_t order)
{
    const __m128i starts = _mm_setr_epi32(0, 0x04040404, 0x08080808, 0x0c0c0c0c);
    return _mm256_shuffle_epi8(pixels,
                               _mm256_add_epi8(_mm256_broadcastsi128_si256(starts), splat(order)));
}

/* r(x) in 16-bit lanes is (x + 128) * 257 >> 16. This takes x + 128. */
AVX2_INLINE __m256i divide_biased(__m256i biased)
{
    return _mm256_mulhi_epu16(biased, _mm256_set1_epi16(257));
}

AVX2_INLINE __m256i scale_words(__m256i words, __m256i factors)
{
    return divide_biased(
        _mm256_add_epi16(_mm256_mullo_epi16(words, factors), _mm256_set1_epi16(128)));
}

/* r(channel * factor), with a pixel's factor in both of its 16-bit halves. */
AVX2_INLINE __m256i scale(__m256i pixels, __m256i factors)
{
    const __m256i even = scale_words(_mm256_and_si256(pixels, _mm256_set1_epi16(0xff)), factors);
    const __m256i odd = scale_words(_mm256_srli_epi16(pixels, 8), factors);
    return _mm256_or_si256(even, _mm256_slli_epi16(odd, 8));
}

/*
 * r(from * (255 - weight) + to * weight) in each byte. The multiply-add wants one side signed, so
 * the channels go in less 128. The sum is then short by 128 * 255, and 0x8000 restores that and
 * adds the bias.
 */
AVX2_INLINE __m256i interpolate(__m256i from, __m256i to, __m256i weights)
{
    const __m256i a = _mm256_xor_si256(from, splat(0x80808080));
    const __m256i b = _mm256_xor_si256(to, splat(0x80808080));
    const __m256i rests = _mm256_xor_si256(weights, splat(UINT32_MAX));
    const __m256i low =
        _mm256_maddubs_epi16(_mm256_unpacklo_epi8(rests, weights), _mm256_unpacklo_epi8(a, b));
    const __m256i high =
        _mm256_maddubs_epi16(_mm256_unpackhi_epi8(rests, weights), _mm256_unpackhi_epi8(a, b));
    return _mm256_packus_epi16(divide_biased(_mm256_xor_si256(low, splat(0x80008000))),
                               divide_biased(_mm256_xor_si256(high, splat(0x80008000))));
}

AVX2_INLINE __m256i over(__m256i source, __m256i target)
{
    const __m256i transparency =
        shuffle_pixels(_mm256_xor_si256(source, splat(UINT32_MAX)), 0x80038003);
    return _mm256_adds_epu8(source, scale(target, transparency));
}

typedef struct Fade {
    __m256i set_bits, alpha;
} Fade;

AVX2 static inline __m256i over_vector(__m256i source, __m256i target, const void *constants)
{
    const Fade *fade = constants;
    return over(_mm256_or_si256(source, fade->set_bits), target);
}

AVX2 static inline __m256i faded_over_vector(__m256i source, __m256i target, const void *constants)
{
    const Fade *fade = constants;
    return over(scale(_mm256_or_si256(source, fade->set_bits), fade->alpha), target);
}

AVX2_INLINE bool line_is_clear(const uint8_t *source, size_t index, const Fade *fade)
{
    const __m256i any = _mm256_or_si256(
        _mm256_or_si256(load(source, index), load(source, index + LANES)), fade->set_bits);
    return _mm256_testz_si256(any, any);
}

/* Memory sets the pace, so the target under a clear source is left alone. */
AVX2_INLINE void blend_span(uint8_t *target, const uint8_t *source, size_t pixels,
                            Combiner *combine, const Fade *fade)
{
    size_t i = 0;
    for (; i + LINE_PIXELS <= pixels; i += LINE_PIXELS) {
        prefetch_past(source + 4 * i);
        if (!line_is_clear(source, i, fade)) {
            prefetch_past(target + 4 * i);
            combine_line(target, source, i, combine, fade);
        }
    }
    combine_span(target + 4 * i, source + 4 * i, pixels - i, false, combine, fade);
}

AVX2 void avx2_blend(const PixelRows *rows, uint32_t set_bits, uint8_t alpha)
{
    const Fade fade = {splat(set_bits), _mm256_set1_epi16(alpha)};
    for (size_t y = 0; y < rows->height; y++) {
        if (alpha == 255) {
            blend_span(target_row(rows, y), source_row(rows, y), rows->width, over_vector, &fade);
        } else {
            blend_span(target_row(rows, y), source_row(rows, y), rows->width, faded_over_vector,
                       &fade);
        }
    }
}

AVX2 static inline __m256i mix_vector(__m256i source, __m256i target, const void *constants)
{
    const Fade *fade = constants;
    return interpolate(target, _mm256_or_si256(source, fade->set_bits), fade->alpha);
}

AVX2 void avx2_mix(const PixelRows *rows, uint32_t set_bits, uint8_t alpha)
{
    const Fade fade = {splat(set_bits), _mm256_set1_epi8((char)alpha)};
    combine_rows(rows, mix_vector, &fade);
}

typedef struct Ink {
    __m256i color, color2;
    const uint8_t *tables;
} Ink;

AVX2 static inline __m256i text_vector(__m256i coverage, __m256i target, const void *constants)
{
    const Ink *ink = constants;
    const __m256i lightens = _mm256_cmpeq_epi8(_mm256_max_epu8(ink->color, target), ink->color);
    /* Alpha gets a weight of zero, which keeps it. */
    const __m256i weights = _mm256_blendv_epi8(shuffle_pixels(coverage, 0x80010101),
                                               shuffle_pixels(coverage, 0x80020202), lightens);
    return interpolate(target, ink->color, weights);
}

AVX2 void avx2_text(const PixelRows *rows, uint32_t color)
{
    const Ink ink = {.color = splat(color)};
    combine_rows(rows, text_vector, &ink);
}

/* A gather reads whole dwords, and `byte` says where in each the table's entry is to be. */
AVX2_INLINE __m256i look_up_channel(const uint8_t *table, int byte, __m256i pixels, int channel)
{
    const __m256i indices = _mm256_and_si256(_mm256_srli_epi32(pixels, 8 * channel), splat(0xff));
    const __m256i found = _mm256_i32gather_epi32((const void *)(table - byte), indices, 1);
    return _mm256_slli_epi32(_mm256_and_si256(_mm256_srli_epi32(found, 8 * byte), splat(0xff)),
                             8 * channel);
}

/* The colour channels through a table. Reads `byte` bytes before it, and 3 - byte after. */
AVX2_INLINE __m256i look_up(const uint8_t *table, int byte, __m256i pixels)
{
    return _mm256_or_si256(_mm256_or_si256(look_up_channel(table, byte, pixels, 0),
                                           look_up_channel(table, byte, pixels, 1)),
                           look_up_channel(table, byte, pixels, 2));
}

AVX2 static inline __m256i gamma_vector(__m256i coverage, __m256i target, const void *constants)
{
    const Ink *ink = constants;
    const __m256i weights = _mm256_and_si256(coverage, splat(~OPAQUE_ALPHA));
    const __m256i empty = _mm256_cmpeq_epi8(weights, _mm256_setzero_si256());
    const __m256i full = _mm256_cmpeq_epi8(weights, splat(UINT32_MAX));
    const __m256i plain = _mm256_blendv_epi8(target, ink->color2, full);
    const __m256i is_plain = _mm256_or_si256(empty, full);
    /* The look-ups are most of the cost, and only the edges of glyphs need them. */
    if (_mm256_movemask_epi8(is_plain) == -1) {
        return plain;
    }
    const __m256i linear = interpolate(look_up(ink->tables, 0, target), ink->color, weights);
    return _mm256_blendv_epi8(look_up(ink->tables + 256, 3, linear), plain, is_plain);
}

AVX2 void avx2_text_gamma(const PixelRows *rows, uint32_t color, uint32_t color2,
                          const uint8_t *tables)
{
    const Ink ink = {splat(color), splat(color2), tables};
    combine_rows(rows, gamma_vector, &ink);
}

#endif
