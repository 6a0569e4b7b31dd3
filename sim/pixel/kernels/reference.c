#include "sim/pixel/kernels/kernels.h"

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

static uint32_t combine_bits(uint32_t pattern, uint32_t source, uint32_t target, uint8_t rop3)
{
    uint32_t result = 0;
    for (unsigned term = 0; term < 8; term++) {
        if (rop3 >> term & 1) {
            result |= (term & 4 ? pattern : ~pattern) & (term & 2 ? source : ~source) &
                      (term & 1 ? target : ~target);
        }
    }
    return result;
}

static void rop(uint8_t *target, const uint8_t *source, uint32_t set_bits, uint32_t pattern,
                uint8_t rop3, size_t pixels)
{
    for (size_t i = 0; i < 4 * pixels; i += 4) {
        store_le32(target + i, combine_bits(pattern, load_le32(source + i) | set_bits,
                                            load_le32(target + i), rop3));
    }
}

static uint32_t channel(uint32_t pixel, size_t index)
{
    return pixel >> 8 * index & 0xff;
}

static uint32_t div255(uint32_t value)
{
    return (value + 127) / 255;
}

static uint8_t interpolate(uint32_t from, uint32_t to, uint32_t weight)
{
    return (uint8_t)div255(from * (255 - weight) + to * weight);
}

static void blend(uint8_t *target, const uint8_t *source, uint32_t set_bits, uint8_t alpha,
                  size_t pixels)
{
    for (size_t i = 0; i < 4 * pixels; i += 4) {
        const uint32_t pixel = load_le32(source + i) | set_bits;
        const uint32_t transparency = 255 - div255(channel(pixel, 3) * alpha);
        for (size_t c = 0; c < 4; c++) {
            const uint32_t sum =
                div255(channel(pixel, c) * alpha) + div255(target[i + c] * transparency);
            target[i + c] = (uint8_t)MIN(sum, 255);
        }
    }
}

static void mix(uint8_t *target, const uint8_t *source, uint32_t set_bits, uint8_t alpha,
                size_t pixels)
{
    for (size_t i = 0; i < 4 * pixels; i += 4) {
        const uint32_t pixel = load_le32(source + i) | set_bits;
        for (size_t c = 0; c < 4; c++) {
            target[i + c] = interpolate(target[i + c], channel(pixel, c), alpha);
        }
    }
}

static void copy_keyed(uint8_t *target, const uint8_t *source, uint32_t set_bits, uint32_t key,
                       uint32_t mask, size_t pixels)
{
    for (size_t i = 0; i < 4 * pixels; i += 4) {
        const uint32_t pixel = load_le32(source + i);
        if ((pixel & mask) != key) {
            store_le32(target + i, pixel | set_bits);
        }
    }
}

static void text(uint8_t *target, const uint8_t *coverage, uint32_t color, size_t pixels)
{
    for (size_t i = 0; i < 4 * pixels; i += 4) {
        for (size_t c = 0; c < 3; c++) {
            const uint32_t weight = coverage[i + (channel(color, c) >= target[i + c] ? 2 : 1)];
            target[i + c] = interpolate(target[i + c], channel(color, c), weight);
        }
    }
}

static void text_gamma(uint8_t *target, const uint8_t *coverage, uint32_t color, uint32_t color2,
                       const uint8_t *tables, size_t pixels)
{
    const uint8_t *inverse = tables + 256;
    for (size_t i = 0; i < 4 * pixels; i += 4) {
        for (size_t c = 0; c < 3; c++) {
            const uint32_t weight = coverage[i + c];
            if (weight == 255) {
                target[i + c] = (uint8_t)channel(color2, c);
            } else if (weight != 0) {
                target[i + c] =
                    inverse[interpolate(tables[target[i + c]], channel(color, c), weight)];
            }
        }
    }
}

static void gather(uint8_t *target, const uint8_t *source, const uint8_t *upcoming,
                   const uint32_t *columns, size_t pixels)
{
    (void)upcoming;
    for (size_t i = 0; i < pixels; i++) {
        store_le32(target + 4 * i, load_le32(source + (size_t)4 * columns[i]));
    }
}

static void swap(uint8_t *target, const uint8_t *source, size_t pixels)
{
    for (size_t i = 0; i < 4 * pixels; i += 4) {
        store_le32(target + i, swap_red_blue(load_le32(source + i)));
    }
}

const PixelKernels reference_kernels = {"reference", fill, copy,       rop,    blend, mix,
                                        copy_keyed,  text, text_gamma, gather, swap};
