/*
 * The AVX2 colour conversions. One kernel follows the general path, and takes any pair. Shorter
 * ones take the 8888 formats to and from each other, the 16-bit formats and 10-bit UNORM.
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

typedef struct Conversion {
    const ColorConverter *tables;
    ColorField from[COLOR_CHANNELS], to[COLOR_CHANNELS];
    size_t source_pixel_bytes, target_pixel_bytes;
    Encoding source_encoding, target_encoding;
    bool rounds;
    Pixels set_bits;
} Conversion;

/* The gather loads 32 bits, so it also reads the table entry after each one. */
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

/* In binary, wide / 65535 is `wide` repeated for ever, so rounding it never meets a tie. */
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

AVX2_INLINE __m256i widen(const Conversion *conversion, __m256i codes, size_t index)
{
    if (conversion->source_encoding == ENCODING_FLOAT) {
        const __m256i half = _mm256_andnot_si256(_mm256_cmpgt_epi32(codes, splat(HALF_INFINITY)),
                                                 _mm256_min_epi32(codes, splat(HALF_ONE)));
        return look_up(
            index == ALPHA_CHANNEL ? conversion->tables->alpha : conversion->tables->encoded, half);
    }
    if (conversion->source_encoding == ENCODING_XR_BIAS && index != ALPHA_CHANNEL) {
        const __m256i level =
            _mm256_min_epi32(_mm256_subs_epu16(codes, splat(XR_ZERO)), splat(XR_SCALE));
        /* 65535 / 510 is 128.5. */
        return _mm256_add_epi32(_mm256_slli_epi32(level, 7),
                                _mm256_avg_epu16(level, _mm256_setzero_si256()));
    }
    return _mm256_srli_epi32(_mm256_mullo_epi32(codes, conversion->from[index].repeater), 16);
}

AVX2_INLINE __m256i narrow(const Conversion *conversion, __m256i wide, size_t index)
{
    if (conversion->target_encoding == ENCODING_FLOAT) {
        return index == ALPHA_CHANNEL ? alpha_to_half(wide)
                                      : look_up(conversion->tables->linear, wide);
    }
    if (conversion->target_encoding == ENCODING_XR_BIAS && index != ALPHA_CHANNEL) {
        return _mm256_add_epi32(rescale(wide, splat(XR_SCALE)), splat(XR_ZERO));
    }
    return conversion->rounds ? rescale(wide, conversion->to[index].field.most)
                              : _mm256_srlv_epi32(wide, conversion->to[index].dropped_bits);
}

AVX2_INLINE void general_block(uint8_t *target, const uint8_t *source, const void *constants)
{
    const Conversion *conversion = constants;
    const Pixels pixels = load_pixels(source, conversion->source_pixel_bytes);
    Pixels result = conversion->set_bits;
#pragma GCC unroll 4
    for (size_t index = 0; index < COLOR_CHANNELS; index++) {
        const __m256i wide =
            widen(conversion, field_get(pixels, &conversion->from[index].field), index);
        field_put(&result, &conversion->to[index].field, narrow(conversion, wide, index));
    }
    store_pixels(target, conversion->target_pixel_bytes, result);
}

AVX2_INLINE ColorField color_field_of(Channel channel)
{
    return (ColorField){field_of(channel),
                        splat(channel.bits ? replicate_bits(1, channel.bits) : 0),
                        splat(16U - channel.bits)};
}

/* The formats are the converter's, or WidePixel in place of one of them. */
AVX2 static void convert_between(const ColorConverter *converter, const FormatInfo *from,
                                 const FormatInfo *to, const PixelRows *rows)
{
    const uint64_t bits = color_set_bits(from, to);
    Conversion conversion;
    conversion.tables = converter;
    conversion.source_pixel_bytes = from->pixel_bytes;
    conversion.target_pixel_bytes = to->pixel_bytes;
    conversion.source_encoding = from->encoding;
    conversion.target_encoding = to->encoding;
    conversion.rounds = to == converter->to && color_rounds(converter);
    conversion.set_bits = (Pixels){splat(low_dword(bits)), splat(high_dword(bits))};
    for (size_t index = 0; index < COLOR_CHANNELS; index++) {
        conversion.from[index] = color_field_of(from->color[index]);
        conversion.to[index] = color_field_of(to->color[index]);
    }
    convert_rows(rows, (Block){LANES, to->pixel_bytes, from->pixel_bytes}, general_block,
                 &conversion);
}

/* A WidePixel, as it lies in this host's memory. */
static const FormatInfo wide_format = {
    .pixel_bytes = sizeof(WidePixel),
    .encoding = ENCODING_UNORM,
    .color = {{0, 16}, {16, 16}, {32, 16}, {48, 16}},
    .has_alpha = true,
};

static void convert_any(const ColorConverter *converter, const PixelRows *rows)
{
    convert_between(converter, converter->from, converter->to, rows);
}

static void unpack(const ColorConverter *converter, const PixelRows *rows)
{
    convert_between(converter, converter->from, &wide_format, rows);
}

static void pack(const ColorConverter *converter, const PixelRows *rows)
{
    convert_between(converter, &wide_format, converter->to, rows);
}

/* For pairs of 32-bit formats. `order` swaps red and blue if the two differ in which is first. */
typedef struct Reordering {
    __m256i order, set_bits;
} Reordering;

AVX2_INLINE void reorder_rows(const ColorConverter *converter, const PixelRows *rows,
                              BlockConverter *convert)
{
    const bool swaps = converter->from->red_first != converter->to->red_first;
    const __m256i starts = _mm256_setr_epi32(0, 0x04040404, 0x08080808, 0x0c0c0c0c, 0, 0x04040404,
                                             0x08080808, 0x0c0c0c0c);
    const Reordering reordering = {_mm256_add_epi8(starts, splat(swaps ? 0x03000102 : 0x03020100)),
                                   splat(low_dword(converter->set_bits))};
    convert_rows(rows, (Block){WORD_LANES, 4, 4}, convert, &reordering);
}

AVX2_INLINE void reorder_block(uint8_t *target, const uint8_t *source, const void *constants)
{
    const Reordering *reordering = constants;
    for (size_t i = 0; i < 2; i++) {
        const __m256i moved = _mm256_shuffle_epi8(load_vector(source, i), reordering->order);
        store_vector(target, i, _mm256_or_si256(moved, reordering->set_bits));
    }
}

AVX2 static void reorder_8888(const ColorConverter *converter, const PixelRows *rows)
{
    reorder_rows(converter, rows, reorder_block);
}

AVX2_INLINE __m256i bits_at(__m256i pixels, int shift, uint32_t mask)
{
    return _mm256_and_si256(_mm256_srli_epi32(pixels, shift), splat(mask));
}

AVX2_INLINE void from_10_bit_block(uint8_t *target, const uint8_t *source, const void *constants)
{
    const Reordering *reordering = constants;
    for (size_t i = 0; i < 2; i++) {
        const __m256i pixels = load_vector(source, i);
        const __m256i alpha = _mm256_mullo_epi16(bits_at(pixels, 14, 0x30000), splat(0x55000000));
        const __m256i rgba =
            _mm256_or_si256(_mm256_or_si256(bits_at(pixels, 2, 0xff), bits_at(pixels, 4, 0xff00)),
                            _mm256_or_si256(bits_at(pixels, 6, 0xff0000), alpha));
        const __m256i moved = _mm256_shuffle_epi8(rgba, reordering->order);
        store_vector(target, i, _mm256_or_si256(moved, reordering->set_bits));
    }
}

AVX2 static void from_10_bit(const ColorConverter *converter, const PixelRows *rows)
{
    reorder_rows(converter, rows, from_10_bit_block);
}

/*
 * A byte times 257 starts with its ten bits. The factors also move blue up to bit 20, and alpha to
 * where green's shift takes it the rest of the way.
 */
AVX2_INLINE void to_10_bit_block(uint8_t *target, const uint8_t *source, const void *constants)
{
    const Reordering *reordering = constants;
    const __m256i to_high_bytes =
        _mm256_or_si256(_mm256_slli_epi16(reordering->order, 8), splat(0x00800080));
    for (size_t i = 0; i < 2; i++) {
        const __m256i pixels = load_vector(source, i);
        const __m256i red_blue =
            _mm256_and_si256(_mm256_mulhi_epu16(_mm256_shuffle_epi8(pixels, to_high_bytes),
                                                splat(257 << 6 << 16 | 257 << 2)),
                             splat(0x3ff003ff));
        const __m256i green_alpha =
            _mm256_slli_epi32(_mm256_mulhi_epu16(_mm256_and_si256(pixels, splat(0xc000ff00)),
                                                 splat(1 << 6 << 16 | 257 << 2)),
                              10);
        store_vector(target, i,
                     _mm256_or_si256(_mm256_or_si256(red_blue, green_alpha), reordering->set_bits));
    }
}

AVX2 static void to_10_bit(const ColorConverter *converter, const PixelRows *rows)
{
    reorder_rows(converter, rows, to_10_bit_block);
}

AVX2_INLINE __m256i splat_word(uint32_t value)
{
    return _mm256_set1_epi16((short)value);
}

/* The 16-bit formats have 5 bits of blue at the bottom, then green, 5 of red, and perhaps alpha. */
typedef struct Expansion {
    int green_bits;
    bool keeps_alpha, red_first;
} Expansion;

/* The high half of one product holds the channel, with its top bits repeated to fill a byte. */
AVX2_INLINE __m256i expand_channel(__m256i words, int shift, int bits)
{
    const uint32_t raise = 1U << (16 + 8 - bits - shift);
    return _mm256_mulhi_epu16(_mm256_and_si256(words, splat_word(((1U << bits) - 1) << shift)),
                              splat_word(raise | raise >> bits));
}

AVX2_INLINE void expand_block(uint8_t *target, const uint8_t *source, const void *constants)
{
    const Expansion *expansion = constants;
    const __m256i words = swap_middle_quarters(load_vector(source, 0));
    const __m256i blue = _mm256_mulhi_epu16(_mm256_slli_epi16(words, 11), splat_word(0x0108));
    const __m256i green = expand_channel(words, 5, expansion->green_bits);
    const __m256i red = expand_channel(words, 5 + expansion->green_bits, 5);
    const __m256i alpha = expansion->keeps_alpha ? _mm256_srai_epi16(words, 15) : splat(UINT32_MAX);
    const __m256i low =
        _mm256_or_si256(expansion->red_first ? red : blue, _mm256_slli_epi16(green, 8));
    const __m256i high = _mm256_or_si256(expansion->red_first ? blue : red,
                                         _mm256_and_si256(alpha, splat_word(0xff00)));
    store_vector(target, 0, _mm256_unpacklo_epi16(low, high));
    store_vector(target, 1, _mm256_unpackhi_epi16(low, high));
}

/* Inlining gives each call here a loop of its own, with nothing left to decide in it. */
AVX2_INLINE void expand_rows(const ColorConverter *converter, const PixelRows *rows, int green_bits,
                             bool keeps_alpha)
{
    const Block block = {WORD_LANES, 4, 2};
    if (converter->to->red_first) {
        convert_rows(rows, block, expand_block, &(Expansion){green_bits, keeps_alpha, true});
    } else {
        convert_rows(rows, block, expand_block, &(Expansion){green_bits, keeps_alpha, false});
    }
}

AVX2 static void expand_to_8888(const ColorConverter *converter, const PixelRows *rows)
{
    if (converter->from->color[GREEN_CHANNEL].bits == 6) {
        expand_rows(converter, rows, 6, false);
    } else if (converter->from->has_alpha && converter->to->has_alpha) {
        expand_rows(converter, rows, 5, true);
    } else {
        expand_rows(converter, rows, 5, false);
    }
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

AVX2 static void reduce_from_8888(const ColorConverter *converter, const PixelRows *rows)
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
        .set_bits = splat_word(low_dword(converter->set_bits)),
    };
    convert_rows(rows, (Block){WORD_LANES, 2, 4}, reduce_block, &reduction);
}

static bool is_10_bit_unorm(PixelFormat format)
{
    return format == FORMAT_R10G10B10A2 || format == FORMAT_B10G10R10A2;
}

static ColorKernel *pick_conversion(PixelFormat from, PixelFormat to)
{
    if (format_is_8888(from) && format_is_8888(to)) {
        return reorder_8888;
    }
    if (format_is_8888(from) && format_info(to)->pixel_bytes == 2) {
        return reduce_from_8888;
    }
    if (format_is_8888(to) && format_info(from)->pixel_bytes == 2) {
        return expand_to_8888;
    }
    if (format_is_8888(from) && is_10_bit_unorm(to)) {
        return to_10_bit;
    }
    return format_is_8888(to) && is_10_bit_unorm(from) ? from_10_bit : convert_any;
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
