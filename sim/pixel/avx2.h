/* What the AVX2 conversions share. Only functions marked AVX2 may use it, on such a host. */
#ifndef SIM_PIXEL_AVX2_H
#define SIM_PIXEL_AVX2_H

#include "sim/pixel/rows.h"
#include "sim/pixel_format.h"

#if defined(__x86_64__) || defined(__i386__)
#define HAVE_AVX2_KERNELS

#include <immintrin.h>
#include <string.h>

#define AVX2 __attribute__((target("avx2")))
#define AVX2_INLINE static inline __attribute__((target("avx2"), always_inline))

enum {
    LANES = 8,
    MAX_BLOCK_BYTES = 128,
    PREFETCH_BYTES = 2048,
    PREFETCH_FROM_PIXELS = 256, /* what lies so far past a narrower row is seldom wanted */
};

AVX2_INLINE __m256i splat(uint32_t value)
{
    return _mm256_set1_epi32((int)value);
}

AVX2_INLINE __m256i load_vector(const uint8_t *bytes, size_t index)
{
    return _mm256_loadu_si256((const void *)(bytes + index * sizeof(__m256i)));
}

AVX2_INLINE void store_vector(uint8_t *bytes, size_t index, __m256i value)
{
    _mm256_storeu_si256((void *)(bytes + index * sizeof(__m256i)), value);
}

/* Packing and unpacking work within each half of a vector. This makes up for that. */
AVX2_INLINE __m256i swap_middle_quarters(__m256i value)
{
    return _mm256_permute4x64_epi64(value, _MM_SHUFFLE(3, 1, 2, 0));
}

/* Eight pixels, one to a lane. Only 8-byte pixels have a high dword. */
typedef struct Pixels {
    __m256i low, high;
} Pixels;

AVX2_INLINE Pixels load_pixels(const uint8_t *bytes, size_t pixel_bytes)
{
    if (pixel_bytes == 4) {
        return (Pixels){.low = load_vector(bytes, 0)};
    }
    if (pixel_bytes == 2) {
        return (Pixels){.low = _mm256_cvtepu16_epi32(_mm_loadu_si128((const void *)bytes))};
    }
    if (pixel_bytes == 1) {
        return (Pixels){.low = _mm256_cvtepu8_epi32(_mm_loadu_si64(bytes))};
    }
    const __m256 left = _mm256_castsi256_ps(load_vector(bytes, 0));
    const __m256 right = _mm256_castsi256_ps(load_vector(bytes, 1));
    const __m256 low = _mm256_shuffle_ps(left, right, _MM_SHUFFLE(2, 0, 2, 0));
    const __m256 high = _mm256_shuffle_ps(left, right, _MM_SHUFFLE(3, 1, 3, 1));
    return (Pixels){swap_middle_quarters(_mm256_castps_si256(low)),
                    swap_middle_quarters(_mm256_castps_si256(high))};
}

/* No lane has bits beyond its pixel. */
AVX2_INLINE void store_pixels(uint8_t *bytes, size_t pixel_bytes, Pixels pixels)
{
    if (pixel_bytes == 4) {
        store_vector(bytes, 0, pixels.low);
    } else if (pixel_bytes == 8) {
        const __m256i low = swap_middle_quarters(pixels.low);
        const __m256i high = swap_middle_quarters(pixels.high);
        store_vector(bytes, 0, _mm256_unpacklo_epi32(low, high));
        store_vector(bytes, 1, _mm256_unpackhi_epi32(low, high));
    } else {
        const __m128i words = _mm_packus_epi32(_mm256_castsi256_si128(pixels.low),
                                               _mm256_extracti128_si256(pixels.low, 1));
        if (pixel_bytes == 2) {
            _mm_storeu_si128((void *)bytes, words);
        } else {
            _mm_storeu_si64(bytes, _mm_packus_epi16(words, words));
        }
    }
}

/* A Channel, ready for vectors. */
typedef struct Field {
    __m256i shift, most;
    bool in_high_dword;
} Field;

AVX2_INLINE Field field_of(Channel channel)
{
    return (Field){splat(channel.shift % 32U), splat(channel_get(UINT64_MAX, channel)),
                   channel.shift >= 32};
}

AVX2_INLINE __m256i field_get(Pixels pixels, const Field *field)
{
    const __m256i dword = field->in_high_dword ? pixels.high : pixels.low;
    return _mm256_and_si256(_mm256_srlv_epi32(dword, field->shift), field->most);
}

/* The codes must fit the field, and the field must be zero. */
AVX2_INLINE void field_put(Pixels *pixels, const Field *field, __m256i codes)
{
    const __m256i placed = _mm256_sllv_epi32(codes, field->shift);
    if (field->in_high_dword) {
        pixels->high = _mm256_or_si256(pixels->high, placed);
    } else {
        pixels->low = _mm256_or_si256(pixels->low, placed);
    }
}

/*
 * The host's own prefetcher stops at every 4 KiB page, and what lies past a row is usually the next
 * one. A prefetch cannot fault, but C allows no pointer so far past an object, so the instruction
 * adds the distance.
 */
AVX2_INLINE void prefetch_past(const uint8_t *bytes)
{
    __asm__("prefetcht0 %c1(%0)" : : "r"(bytes), "i"(PREFETCH_BYTES));
}

/* How many pixels a kernel converts at once, and their sizes. */
typedef struct Block {
    size_t pixels;
    size_t target_pixel_bytes, source_pixel_bytes;
} Block;

/* Converting a pixel a second time changes nothing. `constants` is the kernel's own. */
typedef void BlockConverter(uint8_t *target, const uint8_t *source, const void *constants);

AVX2_INLINE void convert_span(uint8_t *target, const uint8_t *source, size_t pixels, Block block,
                              bool prefetches, BlockConverter *convert, const void *constants)
{
    if (pixels < block.pixels) {
        uint8_t from[MAX_BLOCK_BYTES] = {0};
        uint8_t to[MAX_BLOCK_BYTES] = {0};
        memcpy(from, source, pixels * block.source_pixel_bytes);
        memcpy(to, target, pixels * block.target_pixel_bytes);
        convert(to, from, constants);
        memcpy(target, to, pixels * block.target_pixel_bytes);
        return;
    }
    const size_t last = pixels - block.pixels;
    for (size_t i = 0; i < last; i += block.pixels) {
        if (prefetches) {
            prefetch_past(source + i * block.source_pixel_bytes);
            prefetch_past(target + i * block.target_pixel_bytes);
        }
        convert(target + i * block.target_pixel_bytes, source + i * block.source_pixel_bytes,
                constants);
    }
    /* The last block may overlap the one before it. */
    convert(target + last * block.target_pixel_bytes, source + last * block.source_pixel_bytes,
            constants);
}

/* The loop of every conversion. Inlining it makes `convert` a direct call. */
AVX2_INLINE void convert_rows(const PixelRows *rectangle, Block block, BlockConverter *convert,
                              const void *constants)
{
    const bool prefetches = rectangle->width >= PREFETCH_FROM_PIXELS;
    const PixelRows rows =
        rows_joined(rectangle, block.target_pixel_bytes, block.source_pixel_bytes);
    for (size_t y = 0; y < rows.height; y++) {
        convert_span(target_row(&rows, y), source_row(&rows, y), rows.width, block, prefetches,
                     convert, constants);
    }
}

#endif
#endif
