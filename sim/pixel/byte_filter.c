#include "sim/pixel/byte_filter.h"

#include <stdlib.h>

#include "sim/pixel/avx2.h"

#ifdef HAVE_AVX2_KERNELS

enum {
    HALF_WEIGHT = 1 << 15,
    LOAD_PIXELS = 4,
};

/* Packing two vectors works within their halves, so they hold pixels 0 1 4 5 and 2 3 6 7. */
static Taps taps_of(const Taps *columns, uint32_t width, uint32_t block, uint32_t index)
{
    const uint32_t x = block / 2 * LANES + block % 2 * 2 + index / 2 * 4 + index % 2;
    return columns[MIN(x, width - 1)];
}

/*
 * With a the nearer tap, b the other, and w that one's weight, the filtered value is
 * 257 a + (b - a) * 257 w / 65536, rounded. 257 w is split into whole 65536ths and a fraction, and
 * both are negated, since only so do they fit their signed types.
 */
static void plan_pixel(TapBlock *block, uint32_t index, Taps taps, uint32_t origin_bytes,
                       bool swaps_red_blue)
{
    const bool second_is_nearer = taps.weight > HALF_WEIGHT;
    const int32_t weight = 257 * (int32_t)MIN(taps.weight, 2 * HALF_WEIGHT - taps.weight);
    const int32_t whole = (weight + HALF_WEIGHT - 1) / (2 * HALF_WEIGHT);
    for (uint32_t channel = 0; channel < COLOR_CHANNELS; channel++) {
        const uint32_t word = index * COLOR_CHANNELS + channel;
        const uint32_t byte = swaps_red_blue && channel % 2 == 0 ? 2 - channel : channel;
        block->order[word][second_is_nearer] = (uint8_t)(4U * taps.first - origin_bytes + byte);
        block->order[word][!second_is_nearer] = (uint8_t)(4U * taps.second - origin_bytes + byte);
        block->whole[word][0] = (int8_t)(whole - 1);
        block->whole[word][1] = (int8_t)-whole;
        block->fraction[word] = (int16_t)(whole * 2 * HALF_WEIGHT - weight);
    }
}

static bool taps_are_close(const Taps *columns, uint32_t width)
{
    bool are_close = true;
    for (uint32_t x = 1; x < width; x += 2) {
        are_close &= abs(columns[x].first - columns[x - 1].first) <= LOAD_PIXELS - 2;
    }
    return are_close;
}

AVX2_INLINE __m128i load_taps(const uint8_t *source, const uint32_t *offsets_bytes, bool are_close)
{
    return are_close ? _mm_loadu_si128((const void *)(source + offsets_bytes[0]))
                     : _mm_unpacklo_epi64(_mm_loadu_si64(source + offsets_bytes[0]),
                                          _mm_loadu_si64(source + offsets_bytes[1]));
}

/* The fraction's term is worked out with one more bit, and then rounded. */
AVX2_INLINE void across(const ByteFilter *filter, uint8_t *line, const uint8_t *source,
                        bool has_close_taps)
{
    const TapBlock *end = filter->blocks + filter->block_count;
#pragma GCC unroll 2
    for (const TapBlock *block = filter->blocks; block < end; block++, line += sizeof(__m256i)) {
        const __m256i taps = _mm256_shuffle_epi8(
            _mm256_setr_m128i(load_taps(source, block->offsets_bytes, has_close_taps),
                              load_taps(source, block->offsets_bytes + 2, has_close_taps)),
            _mm256_loadu_si256((const void *)block->order));
        const __m256i whole = _mm256_sub_epi16(
            _mm256_slli_epi16(taps, 8),
            _mm256_maddubs_epi16(taps, _mm256_loadu_si256((const void *)block->whole)));
        const __m256i halves =
            _mm256_mulhi_epi16(_mm256_maddubs_epi16(taps, splat(0xfe02fe02)),
                               _mm256_loadu_si256((const void *)block->fraction));
        store_vector(line, 0,
                     _mm256_add_epi16(whole, _mm256_mulhrs_epi16(halves, splat(0x40004000))));
    }
}

AVX2 static void filter_across(const ByteFilter *filter, WidePixel *line, const uint8_t *source)
{
    if (filter->has_close_taps) {
        across(filter, (uint8_t *)line, source, true);
    } else {
        across(filter, (uint8_t *)line, source, false);
    }
}

/* Two lines, in the order that gives the second a weight of at most a half. */
typedef struct LinePair {
    const uint8_t *from, *to;
    __m256i weight, set_bits;
} LinePair;

/*
 * The difference is taken modulo 65536, so where it is negative the product is one weight too
 * large. Twice the weight gives one more bit, which the average with 0 rounds away.
 */
AVX2_INLINE __m256i high_bytes_between(const LinePair *lines, size_t vector, bool is_halfway)
{
    const __m256i from = load_vector(lines->from, vector);
    const __m256i to = load_vector(lines->to, vector);
    if (is_halfway) {
        return _mm256_srli_epi16(_mm256_avg_epu16(from, to), 8);
    }
    const __m256i rises = _mm256_cmpeq_epi16(_mm256_max_epu16(from, to), to);
    const __m256i halves = _mm256_mulhi_epu16(_mm256_sub_epi16(to, from),
                                              _mm256_add_epi16(lines->weight, lines->weight));
    const __m256i step = _mm256_sub_epi16(_mm256_avg_epu16(halves, _mm256_setzero_si256()),
                                          _mm256_andnot_si256(rises, lines->weight));
    return _mm256_srli_epi16(_mm256_add_epi16(from, step), 8);
}

/* The eight pixels from `x` on, which is a multiple of eight. */
AVX2_INLINE __m256i pixels_between(const LinePair *lines, size_t x, bool is_halfway)
{
    return _mm256_or_si256(_mm256_packus_epi16(high_bytes_between(lines, x / 4, is_halfway),
                                               high_bytes_between(lines, x / 4 + 1, is_halfway)),
                           lines->set_bits);
}

/* Some of the eight pixels around `x`. */
AVX2_INLINE void down_partly(const LinePair *lines, uint8_t *target, size_t x, size_t count,
                             bool is_halfway)
{
    uint32_t pixels[LANES];
    _mm256_storeu_si256((void *)pixels, pixels_between(lines, x - x % LANES, is_halfway));
    for (size_t i = 0; i < count; i++) {
        memcpy(target + 4 * i, &pixels[(x + i) % LANES], 4);
    }
}

AVX2_INLINE void down(const LinePair *lines, uint8_t *target, Interval columns, bool is_halfway)
{
    size_t x = MIN(align_up(columns.begin, LANES), columns.end);
    if (x > columns.begin) {
        down_partly(lines, target, columns.begin, x - columns.begin, is_halfway);
        target += 4 * (x - columns.begin);
    }
    for (; x + LANES <= columns.end; x += LANES, target += sizeof(__m256i)) {
        prefetch_past(target);
        store_vector(target, 0, pixels_between(lines, x, is_halfway));
    }
    if (x < columns.end) {
        down_partly(lines, target, x, columns.end - x, is_halfway);
    }
}

AVX2 static void filter_down(const ByteFilter *filter, uint8_t *target, const WidePixel *first,
                             const WidePixel *second, uint32_t weight, Interval columns)
{
    const bool swaps = weight > HALF_WEIGHT;
    const LinePair lines = {
        (const uint8_t *)(swaps ? second : first), (const uint8_t *)(swaps ? first : second),
        _mm256_set1_epi16((short)MIN(weight, 2 * HALF_WEIGHT - weight)), splat(filter->set_bits)};
    if (weight == HALF_WEIGHT) {
        down(&lines, target, columns, true);
    } else {
        down(&lines, target, columns, false);
    }
}

void byte_filter_plan(ByteFilter *filter, const ColorConverter *formats, const Taps *columns,
                      uint32_t width, uint32_t source_pixels)
{
    const bool is_usable = __builtin_cpu_supports("avx2") && source_pixels >= LOAD_PIXELS;
    filter->across = is_usable ? filter_across : NULL;
    filter->down = filter_down;
    filter->has_close_taps = taps_are_close(columns, width);
    filter->set_bits = low_dword(formats->set_bits);
    filter->block_count = is_usable ? 2 * low_dword(divide_round_up(width, LANES)) : 0;
    for (uint32_t i = 0; i < filter->block_count * TAP_BLOCK_PIXELS; i++) {
        const uint32_t block = i / TAP_BLOCK_PIXELS;
        const uint32_t index = i % TAP_BLOCK_PIXELS;
        const Taps taps = taps_of(columns, width, block, index);
        const Taps other = taps_of(columns, width, block, index ^ 1);
        const uint32_t offset_bytes =
            4 * (filter->has_close_taps
                     ? MIN(MIN(taps.first, other.first), source_pixels - LOAD_PIXELS)
                     : MIN(taps.first, source_pixels - 2));
        filter->blocks[block].offsets_bytes[index] = offset_bytes;
        plan_pixel(&filter->blocks[block], index, taps,
                   offset_bytes - (filter->has_close_taps ? 0 : 8 * (index % 2)),
                   formats->from->red_first != formats->to->red_first);
    }
}

#else

void byte_filter_plan(ByteFilter *filter, const ColorConverter *formats, const Taps *columns,
                      uint32_t width, uint32_t source_pixels)
{
    (void)formats, (void)columns, (void)width, (void)source_pixels;
    filter->across = NULL;
}

#endif
