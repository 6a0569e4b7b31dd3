#include "gpu/kernels/kernels.h"

#include "sim/util/endian.h"

static void fill(uint8_t *target, uint32_t color, size_t pixels)
{
    for (size_t i = 0; i < pixels; i++) {
        store_le32(target + 4 * i, color);
    }
}

static void copy(uint8_t *target, const uint8_t *source, uint32_t set_bits, size_t pixels)
{
    for (size_t i = 0; i < pixels; i++) {
        store_le32(target + 4 * i, load_le32(source + 4 * i) | set_bits);
    }
}

static uint32_t over(uint32_t source, uint32_t target)
{
    const uint32_t transparency = 255 - (source >> 24);
    uint32_t result = 0;
    for (unsigned shift = 0; shift < 32; shift += 8) {
        const uint32_t sum =
            (source >> shift & 0xff) + ((target >> shift & 0xff) * transparency + 127) / 255;
        result |= MIN(sum, 255) << shift;
    }
    return result;
}

static void blend(uint8_t *target, const uint8_t *source, uint32_t set_bits, size_t pixels)
{
    for (size_t i = 0; i < pixels; i++) {
        store_le32(target + 4 * i,
                   over(load_le32(source + 4 * i) | set_bits, load_le32(target + 4 * i)));
    }
}

const PixelKernels reference_kernels = {"reference", fill, copy, blend};

PixelKernels pixel_kernels(bool use_simd)
{
    PixelKernels kernels = reference_kernels;
    if (use_simd) {
        use_avx2_kernels(&kernels);
    }
    return kernels;
}
