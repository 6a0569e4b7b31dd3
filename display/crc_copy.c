#include "display/crc_copy.h"

#include <libdeflate.h>
#include <zlib.h>

enum {
    CACHE_LINE_BYTES = 64,
    STREAMS = 4, /* remainders in flight, which hide the multiplication's latency */
};

/* The remainder, as if so many zero bytes followed. */
static uint32_t shifted(uint32_t remainder, size_t bytes)
{
    return (uint32_t)crc32_combine(remainder, 0, (z_off_t)bytes);
}

#ifdef __x86_64__

#include <immintrin.h>

#define CLMUL_256 __attribute__((target("avx2,vpclmulqdq")))
#define CLMUL_512 __attribute__((target("avx512f,vpclmulqdq")))

/*
 * Folding multiplies 128 bits by x to the power of a distance, modulo the polynomial, and adds them
 * to the data that lies so far on. That keeps the CRC, until only one vector of data is left.
 */
CLMUL_256 static inline __m256i fold_256(__m256i sum, __m256i factors, __m256i next)
{
    return _mm256_clmulepi64_epi128(sum, factors, 0x00) ^
           _mm256_clmulepi64_epi128(sum, factors, 0x11) ^ next;
}

CLMUL_256 static inline __m256i move_256(PixelRows row, size_t index, uint32_t set_bits)
{
    const __m256i pixels = _mm256_loadu_si256((const void *)(row.source + index * sizeof pixels)) |
                           _mm256_set1_epi32((int)set_bits);
    _mm256_stream_si256((void *)(row.target + index * sizeof pixels), pixels);
    return pixels;
}

CLMUL_256 static uint32_t copy_256(const CrcCopier *copier, uint32_t crc32, const PixelRows *pixels,
                                   uint32_t set_bits)
{
    const PixelRows row = *pixels;
    const __m256i by_block =
        _mm256_broadcastsi128_si256(_mm_loadu_si128((const void *)copier->by_block));
    const __m256i by_vector =
        _mm256_broadcastsi128_si256(_mm_loadu_si128((const void *)copier->by_vector));
    __m256i sums[STREAMS];
    for (size_t i = 0; i < STREAMS; i++) {
        sums[i] = move_256(row, i, set_bits);
    }
    sums[0] ^= _mm256_zextsi128_si256(_mm_cvtsi32_si128((int)~crc32));
    for (size_t at = STREAMS; at < 4 * row.width / sizeof *sums; at += STREAMS) {
        for (size_t i = 0; i < STREAMS; i++) {
            sums[i] = fold_256(sums[i], by_block, move_256(row, at + i, set_bits));
        }
    }
    __m256i sum = sums[0];
    for (size_t i = 1; i < STREAMS; i++) {
        sum = fold_256(sum, by_vector, sums[i]);
    }
    return libdeflate_crc32(UINT32_MAX, &sum, sizeof sum);
}

CLMUL_512 static inline __m512i fold_512(__m512i sum, __m512i factors, __m512i next)
{
    return _mm512_clmulepi64_epi128(sum, factors, 0x00) ^
           _mm512_clmulepi64_epi128(sum, factors, 0x11) ^ next;
}

CLMUL_512 static inline __m512i move_512(PixelRows row, size_t index, uint32_t set_bits)
{
    const __m512i pixels = _mm512_loadu_si512((const void *)(row.source + index * sizeof pixels)) |
                           _mm512_set1_epi32((int)set_bits);
    _mm512_stream_si512((void *)(row.target + index * sizeof pixels), pixels);
    return pixels;
}

CLMUL_512 static uint32_t copy_512(const CrcCopier *copier, uint32_t crc32, const PixelRows *pixels,
                                   uint32_t set_bits)
{
    const PixelRows row = *pixels;
    const __m512i by_block =
        _mm512_broadcast_i32x4(_mm_loadu_si128((const void *)copier->by_block));
    const __m512i by_vector =
        _mm512_broadcast_i32x4(_mm_loadu_si128((const void *)copier->by_vector));
    __m512i sums[STREAMS];
    for (size_t i = 0; i < STREAMS; i++) {
        sums[i] = move_512(row, i, set_bits);
    }
    sums[0] ^= _mm512_zextsi128_si512(_mm_cvtsi32_si128((int)~crc32));
    for (size_t at = STREAMS; at < 4 * row.width / sizeof *sums; at += STREAMS) {
        for (size_t i = 0; i < STREAMS; i++) {
            sums[i] = fold_512(sums[i], by_block, move_512(row, at + i, set_bits));
        }
    }
    __m512i sum = sums[0];
    for (size_t i = 1; i < STREAMS; i++) {
        sum = fold_512(sum, by_vector, sums[i]);
    }
    return libdeflate_crc32(UINT32_MAX, &sum, sizeof sum);
}

/* The bits are reflected, so the top one is x^0, and a product comes out one place too low. */
static void set_factors(uint64_t factors[2], size_t distance_bytes)
{
    factors[0] = (uint64_t)shifted(0x80000000, distance_bytes + 4) << 1;
    factors[1] = (uint64_t)shifted(0x80000000, distance_bytes - 4) << 1;
}

static void use_fused_kernel(CrcCopier *copier)
{
    if (!__builtin_cpu_supports("vpclmulqdq") || !__builtin_cpu_supports("avx2")) {
        return;
    }
    const bool is_512 = __builtin_cpu_supports("avx512f");
    const size_t vector_bytes = is_512 ? sizeof(__m512i) : sizeof(__m256i);
    copier->fused = is_512 ? copy_512 : copy_256;
    copier->block_pixels = STREAMS * vector_bytes / 4;
    set_factors(copier->by_vector, vector_bytes);
    set_factors(copier->by_block, STREAMS * vector_bytes);
}

#else

static void use_fused_kernel(CrcCopier *copier)
{
    (void)copier;
}

#endif

CrcCopier crc_copier(bool use_simd)
{
    CrcCopier copier = {.kernels = pixel_kernels(use_simd)};
    if (use_simd) {
        use_fused_kernel(&copier);
    }
    return copier;
}

static PixelRows part_of(const PixelRows *row, size_t begin, size_t end)
{
    return one_row(row->target + 4 * begin, row->source + 4 * begin, end - begin);
}

static uint32_t copy_then_sum(const CrcCopier *copier, uint32_t crc32, PixelRows row,
                              uint32_t set_bits)
{
    if (row.width == 0) {
        return crc32;
    }
    copier->kernels->copy(&row, set_bits);
    return libdeflate_crc32(crc32, row.target, 4 * row.width);
}

uint32_t crc_copy(const CrcCopier *copier, uint32_t crc32, const PixelRows *row, uint32_t set_bits)
{
    const size_t begin = -(uintptr_t)row->target % CACHE_LINE_BYTES / 4;
    if (!copier->fused || row->width < begin + copier->block_pixels) {
        return copy_then_sum(copier, crc32, *row, set_bits);
    }
    const size_t end = row->width - (row->width - begin) % copier->block_pixels;
    const PixelRows blocks = part_of(row, begin, end);
    crc32 = copy_then_sum(copier, crc32, part_of(row, 0, begin), set_bits);
    crc32 = copier->fused(copier, crc32, &blocks, set_bits);
    return copy_then_sum(copier, crc32, part_of(row, end, row->width), set_bits);
}

/* Shifting is linear, so each byte's entry is the sum of its bits'. */
void crc_joiner_init(CrcJoiner *joiner, size_t block_bytes)
{
    for (uint32_t byte = 0; byte < 4; byte++) {
        uint32_t *table = joiner->shifted[byte];
        table[0] = 0;
        for (uint32_t value = 1; value < 256; value++) {
            const uint32_t lowest = value & -value;
            table[value] = value == lowest ? shifted(value << 8 * byte, block_bytes)
                                           : table[lowest] ^ table[value - lowest];
        }
    }
}
