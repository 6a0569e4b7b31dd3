/*
 * Copies pixels to the monitor's picture and takes their CRC-32, in one pass where the host has a
 * wide carry-less multiplication. The picture is seldom read, so that pass writes around the cache.
 */
#ifndef DISPLAY_CRC_COPY_H
#define DISPLAY_CRC_COPY_H

#include "sim/pixel/kernels/kernels.h"

typedef struct CrcCopier CrcCopier;

/* Takes whole blocks, to a target that is aligned to a cache line. */
typedef uint32_t CrcKernel(const CrcCopier *copier, uint32_t crc32, const PixelRows *row,
                           uint32_t set_bits);

struct CrcCopier {
    const PixelKernels *kernels;
    CrcKernel *fused; /* or NULL */
    size_t block_pixels;
    uint64_t by_vector[2], by_block[2]; /* the factors that move a remainder on by so much */
};

CrcCopier crc_copier(bool use_simd);

/* Copies one row, with `set_bits` ORed into each pixel, and returns the CRC continued over it. */
uint32_t crc_copy(const CrcCopier *copier, uint32_t crc32, const PixelRows *row, uint32_t set_bits);

/* Joins the CRCs of blocks of one size, much faster than crc32_combine() can for any size. */
typedef struct CrcJoiner {
    uint32_t shifted[4][256];
} CrcJoiner;

void crc_joiner_init(CrcJoiner *joiner, size_t block_bytes);

static inline uint32_t crc_join(const CrcJoiner *joiner, uint32_t before, uint32_t block)
{
    return joiner->shifted[0][before & 0xff] ^ joiner->shifted[1][before >> 8 & 0xff] ^
           joiner->shifted[2][before >> 16 & 0xff] ^ joiner->shifted[3][before >> 24] ^ block;
}

#endif
