/*
 * The AVX2 colour conversions. One kernel follows the general path, and takes any pair. Three
 * shorter ones take the pairs of 8888 formats with each other and with the 16-bit formats.
 */
#include "sim/pixel/avx2.h"
#include "sim/pixel/color.h"

#ifdef HAVE_AVX2_KERNELS

enum {
    WORD_LANES = 2 * LANES
};

/* A channel, and the constants that take it to 16 bits and back. */
typedef struct ColorField {
    Field field;
    __m256i repeater, dropped_bits;
} ColorField;

typedef struct Route {
    const ColorConverter *tables;
    ColorField from[COLOR_CHANNELS], to[COLOR_CHANNELS];
    size_t source_pixel_bytes, target_pixel_bytes;
    Encoding source_encoding, target_encoding;
    bool rounds;
    Pixels set_bits;
} Route;

/* Reads the entry after each one too. */
AVX2_INLINE __m256i look_up(const uint16_t *table, __m256i indices)
{
    return _mm256_and_si256(_mm256_i32gather_epi32((const void *)table, indices, sizeof *table),
                            splat(UINT16_MAX));
}

/* wide * most / 65535, to nearest. */
AVX2_INLINE __m256i rescale(__m256i wide, __m256i most)
{
    const __m256i biased = _mm256_add_epi32(_mm256_mullo_epi32(wide, most), splat(0x8000));
    return _mm256_srli_epi32(_mm256_add_epi32(biased, _mm256_srli_epi32(biased, 16)), 16);
}

/* wide / 65535 is `wide` repeated for ever, so it never lies on a tie. */
AVX2_INLINE __m256i alpha_to_half(__m256i wide)
{
    const __m256i once = _mm256_castps_si256(_mm256_cvtepi32_ps(wide));
    const __m256i top_byte =
        _mm256_or_si256(_mm256_and_si256(_mm256_srli_epi32(once, 16), splat(0x7f)), splat(0x80));
    const __m256i rounded = _mm256_srli_epi32(
        _mm256_add_epi32(_mm256_or_si256(once, top_byte), splat(1 << 12)), 23 - 10);
    const __m256i normal = _mm256_sub_epi32(rounded, splat((127 + 16 - 15) << 10));
    return _mm256_blendv_epi8(normal, _mm256_slli_epi32(wide, 8),
                              _mm256_cmpgt_epi32(splat(4), wide));
}

AVX2_INLINE __m256i widen(const Route *route, __m256i codes, size_t index)
{
    if (route->source_encoding == ENCODING_FLOAT) {
        const __m256i half = _mm256_andnot_si256(_mm256_cmpgt_epi32(codes, splat(HALF_INFINITY)),
                                                 _mm256_min_epi32(codes, splat(HALF_ONE)));
        return look_up(index == ALPHA_CHANNEL ? route->tables->alpha : route->tables->encoded,
                       half);
    }
    if (route->source_encoding == ENCODING_XR_BIAS && index != ALPHA_CHANNEL) {
        const __m256i level =
            _mm256_min_epi32(_mm256_subs_epu16(codes, splat(XR_ZERO)), splat(XR_SCALE));
        /* 65535 / 510 is 128.5. */
        return _mm256_add_epi32(_mm256_slli_epi32(level, 7),
                                _mm256_avg_epu16(level, _mm256_setzero_si256()));
    }
    return _mm256_srli_epi32(_mm256_mullo_epi32(codes, route->from[index].repeater), 16);
}

AVX2_INLINE __m256i narrow(const Route *route, __m256i wide, size_t index)
{
    if (route->target_encoding == ENCODING_FLOAT) {
        return index == ALPHA_CHANNEL ? alpha_to_half(wide) : look_up(route->tables->linear, wide);
    }
    if (route->target_encoding == ENCODING_XR_BIAS && index != ALPHA_CHANNEL) {
        return _mm256_add_epi32(rescale(wide, splat(XR_SCALE)), splat(XR_ZERO));
    }
    return route->rounds ? rescale(wide, route->to[index].field.most)
                         : _mm256_srlv_epi32(wide, route->to[index].dropped_bits);
}

AVX2_INLINE void general_block(uint8_t *target, const uint8_t *source, const void *constants)
{
    const Route *route = constants;
    const Pixels pixels = load_pixels(source, route->source_pixel_bytes);
    Pixels result = route->set_bits;
#pragma GCC unroll 4
    for (size_t index = 0; index < COLOR_CHANNELS; index++) {
        const __m256i wide = widen(route, field_get(pixels, &route->from[index].field), index);
        field_put(&result, &route->to[index].field, narrow(route, wide, index));
    }
    store_pixels(target, route->target_pixel_bytes, result);
}

AVX2_INLINE ColorField color_field_of(Channel channel)
{
    return (ColorField){field_of(channel),
                        splat(channel.bits ? replicate_bits(1, channel.bits) : 0),
                        splat(16U - channel.bits)};
}

/* What every target pixel holds: ones in its spare bits, and opaque alpha if the source has none.
 */
static uint64_t set_bits(const FormatInfo *from, const FormatInfo *to)
{
    const Channel alpha = to->color[ALPHA_CHANNEL];
    uint64_t bits = UINT64_MAX >> (64 - 8 * to->pixel_bytes);
    for (size_t index = 0; index < COLOR_CHANNELS; index++) {
        bits &= ~channel_mask(to->color[index]);
    }
    const uint64_t opaque =
        to->encoding == ENCODING_FLOAT ? (uint64_t)HALF_ONE << alpha.shift : channel_mask(alpha);
    return from->has_alpha ? bits : bits | opaque;
}

AVX2 static void convert_between(const ColorConverter *converter, const FormatInfo *from,
                                 const FormatInfo *to, bool rounds, uint8_t *target,
                                 const uint8_t *source, size_t pixels)
{
    const uint64_t bits = set_bits(from, to);
    Route route;
    route.tables = converter;
    route.source_pixel_bytes = from->pixel_bytes;
    route.target_pixel_bytes = to->pixel_bytes;
    route.source_encoding = from->encoding;
    route.target_encoding = to->encoding;
    route.rounds = rounds;
    route.set_bits = (Pixels){splat(low_dword(bits)), splat(high_dword(bits))};
    for (size_t index = 0; index < COLOR_CHANNELS; index++) {
        route.from[index] = color_field_of(from->color[index]);
        route.to[index] = color_field_of(to->color[index]);
    }
    convert_span(target, source, pixels, (Block){LANES, to->pixel_bytes, from->pixel_bytes},
                 general_block, &route);
}

/* A WidePixel, as it lies in this host's memory. */
static const FormatInfo wide_format = {
    .pixel_bytes = sizeof(WidePixel),
    .encoding = ENCODING_UNORM,
    .color = {{0, 16}, {16, 16}, {32, 16}, {48, 16}},
    .has_alpha = true,
};

static void convert_any(const ColorConverter *converter, uint8_t *target, const uint8_t *source,
                        size_t pixels)
{
    convert_between(converter, converter->from, converter->to, color_rounds(converter), target,
                    source, pixels);
}

static void unpack(const ColorConverter *converter, uint8_t *target, const uint8_t *source,
                   size_t pixels)
{
    convert_between(converter, converter->from, &wide_format, false, target, source, pixels);
}

static void pack(const ColorConverter *converter, uint8_t *target, const uint8_t *source,
                 size_t pixels)
{
    convert_between(converter, &wide_format, converter->to, color_rounds(converter), target, source,
                    pixels);
}

typedef struct Reordering {
    __m256i order, set_bits;
} Reordering;

AVX2_INLINE void reorder_block(uint8_t *target, const uint8_t *source, const void *constants)
{
    const Reordering *reordering = constants;
    for (size_t i = 0; i < 2; i++) {
        const __m256i moved = _mm256_shuffle_epi8(load_vector(source, i), reordering->order);
        store_vector(target, i, _mm256_or_si256(moved, reordering->set_bits));
    }
}

AVX2 static void reorder_8888(const ColorConverter *converter, uint8_t *target,
                              const uint8_t *source, size_t pixels)
{
    const bool swaps = converter->from->red_first != converter->to->red_first;
    const __m256i starts = _mm256_setr_epi32(0, 0x04040404, 0x08080808, 0x0c0c0c0c, 0, 0x04040404,
                                             0x08080808, 0x0c0c0c0c);
    const Reordering reordering = {_mm256_add_epi8(starts, splat(swaps ? 0x03000102 : 0x03020100)),
                                   splat(low_dword(set_bits(converter->from, converter->to)))};
    convert_span(target, source, pixels, (Block){WORD_LANES, 4, 4}, reorder_block, &reordering);
}

AVX2_INLINE __m256i splat_word(uint32_t value)
{
    return _mm256_set1_epi16((short)value);
}

/* The 16-bit formats have 5 bits of blue at the bottom, then green, 5 of red, and perhaps alpha. */
typedef struct Expansion {
    __m256i raise_first, raise_third; /* factors that move those bytes' channels to the top */
    __m256i green_mask, green_repeater, set_bits;
} Expansion;

AVX2_INLINE __m256i expand_five_bits(__m256i words, __m256i raise)
{
    const __m256i top = _mm256_and_si256(_mm256_mullo_epi16(words, raise), splat_word(0xf800));
    return _mm256_mulhi_epu16(top, splat_word(0x0108));
}

AVX2_INLINE void expand_block(uint8_t *target, const uint8_t *source, const void *constants)
{
    const Expansion *expansion = constants;
    const __m256i words = swap_middle_quarters(load_vector(source, 0));
    const __m256i green = _mm256_mulhi_epu16(_mm256_and_si256(words, expansion->green_mask),
                                             expansion->green_repeater);
    const __m256i alpha =
        _mm256_or_si256(_mm256_slli_epi16(_mm256_srai_epi16(words, 15), 8), expansion->set_bits);
    const __m256i low = _mm256_or_si256(expand_five_bits(words, expansion->raise_first),
                                        _mm256_slli_epi16(green, 8));
    const __m256i high = _mm256_or_si256(expand_five_bits(words, expansion->raise_third), alpha);
    store_vector(target, 0, _mm256_unpacklo_epi16(low, high));
    store_vector(target, 1, _mm256_unpackhi_epi16(low, high));
}

AVX2 static void expand_to_8888(const ColorConverter *converter, uint8_t *target,
                                const uint8_t *source, size_t pixels)
{
    const Channel green = converter->from->color[GREEN_CHANNEL];
    const uint32_t raise_blue = 1U << 11;
    const uint32_t raise_red = raise_blue >> converter->from->color[RED_CHANNEL].shift;
    const uint32_t raise_green = 1U << (16 + 8 - green.bits - green.shift);
    const bool red_first = converter->to->red_first;
    const Expansion expansion = {
        .raise_first = splat_word(red_first ? raise_red : raise_blue),
        .raise_third = splat_word(red_first ? raise_blue : raise_red),
        .green_mask = splat_word(low_dword(channel_mask(green))),
        .green_repeater = splat_word(raise_green | raise_green >> green.bits),
        .set_bits = splat_word(low_dword(set_bits(converter->from, converter->to)) >> 16),
    };
    convert_span(target, source, pixels, (Block){WORD_LANES, 4, 2}, expand_block, &expansion);
}

/* One multiply-add puts red and blue on either side of green, and a shift brings all three down. */
typedef struct Reduction {
    __m256i factors, green_mask, shift;
    __m256i alpha_mask, set_bits;
} Reduction;

AVX2_INLINE __m256i reduce_colors(__m256i pixels, const Reduction *reduction)
{
    const __m256i red_and_blue =
        _mm256_madd_epi16(_mm256_and_si256(pixels, splat(0x00f800f8)), reduction->factors);
    const __m256i green = _mm256_and_si256(pixels, reduction->green_mask);
    return _mm256_srlv_epi32(_mm256_or_si256(red_and_blue, green), reduction->shift);
}

AVX2_INLINE void reduce_block(uint8_t *target, const uint8_t *source, const void *constants)
{
    const Reduction *reduction = constants;
    const __m256i left = load_vector(source, 0);
    const __m256i right = load_vector(source, 1);
    const __m256i colors =
        _mm256_packus_epi32(reduce_colors(left, reduction), reduce_colors(right, reduction));
    /* Signed saturation keeps the top bit. */
    const __m256i alpha = _mm256_and_si256(_mm256_packs_epi32(left, right), reduction->alpha_mask);
    const __m256i words = _mm256_or_si256(colors, _mm256_or_si256(alpha, reduction->set_bits));
    store_vector(target, 0, swap_middle_quarters(words));
}

AVX2 static void reduce_from_8888(const ColorConverter *converter, uint8_t *target,
                                  const uint8_t *source, size_t pixels)
{
    const Channel green = converter->to->color[GREEN_CHANNEL];
    const uint32_t shift = 16U - green.bits - green.shift;
    const uint32_t blue_factor = 1U << (shift - 3);
    const uint32_t red_factor = 1U << (16 - 3);
    const Reduction reduction = {
        .factors = splat(converter->from->red_first ? blue_factor << 16 | red_factor
                                                    : red_factor << 16 | blue_factor),
        .green_mask = splat(low_dword(channel_mask(green)) << shift),
        .shift = splat(shift),
        .alpha_mask = splat_word(low_dword(channel_mask(converter->to->color[ALPHA_CHANNEL]))),
        .set_bits = splat_word(low_dword(set_bits(converter->from, converter->to))),
    };
    convert_span(target, source, pixels, (Block){WORD_LANES, 2, 4}, reduce_block, &reduction);
}

static ColorKernel *pick_conversion(PixelFormat from, PixelFormat to)
{
    if (format_is_8888(from) && format_is_8888(to)) {
        return reorder_8888;
    }
    if (format_is_8888(from) && format_info(to)->pixel_bytes == 2) {
        return reduce_from_8888;
    }
    return format_info(from)->pixel_bytes == 2 && format_is_8888(to) ? expand_to_8888 : convert_any;
}

#endif

ColorKernels color_simd_kernels(PixelFormat from, PixelFormat to)
{
#ifdef HAVE_AVX2_KERNELS
    if (__builtin_cpu_supports("avx2")) {
        return (ColorKernels){pick_conversion(from, to), unpack, pack};
    }
#else
    (void)from, (void)to;
#endif
    return (ColorKernels){0};
}
