#include "sim/pixel/kernels/kernels.h"

#include <string.h>

#include "sim/util/endian.h"

/* A kernel's arguments. Each uses only some. */
typedef struct Operands {
    uint32_t set_bits, color, color2, mask;
    uint8_t alpha, rop3;
    const uint8_t *tables;
} Operands;

typedef uint32_t PixelRule(uint32_t source, uint32_t target, const Operands *operands);

/* The loop of most kernels. Inlining it makes `rule` a direct call. */
static ALWAYS_INLINE void apply(const PixelRows *rectangle, PixelRule *rule, Operands operands)
{
    const PixelRows rows = *rectangle;
    for (size_t y = 0; y < rows.height; y++) {
        uint8_t *target = target_row(&rows, y);
        const uint8_t *source = source_row(&rows, y);
        for (size_t i = 0; i < 4 * rows.width; i += 4) {
            store_le32(target + i, rule(load_le32(source + i), load_le32(target + i), &operands));
        }
    }
}

static uint32_t fill_pixel(uint32_t source, uint32_t target, const Operands *operands)
{
    (void)source, (void)target;
    return operands->color;
}

static void fill(const PixelRows *rows, uint32_t color)
{
    apply(rows, fill_pixel, (Operands){.color = color});
}

/* Whole words in the host's order, which compilers vectorise. */
static void copy(const PixelRows *rectangle, uint32_t set_bits)
{
    const PixelRows rows = *rectangle;
    uint32_t bits = 0;
    store_le32((uint8_t *)&bits, set_bits);
    for (size_t y = 0; y < rows.height; y++) {
        for (size_t i = 0; i < 4 * rows.width; i += 4) {
            uint32_t pixel = 0;
            memcpy(&pixel, source_row(&rows, y) + i, 4);
            pixel |= bits;
            memcpy(target_row(&rows, y) + i, &pixel, 4);
        }
    }
}

static uint32_t rop_pixel(uint32_t source, uint32_t target, const Operands *operands)
{
    const uint32_t pattern = operands->color;
    uint32_t result = 0;
    source |= operands->set_bits;
    for (unsigned term = 0; term < 8; term++) {
        if (operands->rop3 >> term & 1) {
            result |= (term & 4 ? pattern : ~pattern) & (term & 2 ? source : ~source) &
                      (term & 1 ? target : ~target);
        }
    }
    return result;
}

static void rop(const PixelRows *rows, uint32_t set_bits, uint32_t pattern, uint8_t rop3)
{
    apply(rows, rop_pixel, (Operands){set_bits, pattern, .rop3 = rop3});
}

static uint32_t channel(uint32_t pixel, size_t index)
{
    return pixel >> 8 * index & 0xff;
}

static uint32_t div255(uint32_t value)
{
    return (value + 127) / 255;
}

static uint32_t interpolate(uint32_t from, uint32_t to, uint32_t weight)
{
    return div255(from * (255 - weight) + to * weight);
}

static uint32_t blend_pixel(uint32_t source, uint32_t target, const Operands *operands)
{
    source |= operands->set_bits;
    const uint32_t transparency = 255 - div255(channel(source, 3) * operands->alpha);
    uint32_t result = 0;
    for (size_t c = 0; c < 4; c++) {
        const uint32_t sum = div255(channel(source, c) * operands->alpha) +
                             div255(channel(target, c) * transparency);
        result |= MIN(sum, 255) << 8 * c;
    }
    return result;
}

static void blend(const PixelRows *rows, uint32_t set_bits, uint8_t alpha)
{
    apply(rows, blend_pixel, (Operands){set_bits, .alpha = alpha});
}

static uint32_t mix_pixel(uint32_t source, uint32_t target, const Operands *operands)
{
    source |= operands->set_bits;
    uint32_t result = 0;
    for (size_t c = 0; c < 4; c++) {
        result |= interpolate(channel(target, c), channel(source, c), operands->alpha) << 8 * c;
    }
    return result;
}

static void mix(const PixelRows *rows, uint32_t set_bits, uint8_t alpha)
{
    apply(rows, mix_pixel, (Operands){set_bits, .alpha = alpha});
}

static uint32_t key_pixel(uint32_t source, uint32_t target, const Operands *operands)
{
    return (source & operands->mask) == operands->color ? target : source | operands->set_bits;
}

static void copy_keyed(const PixelRows *rows, uint32_t set_bits, uint32_t key, uint32_t mask)
{
    apply(rows, key_pixel, (Operands){set_bits, key, .mask = mask});
}

static uint32_t text_pixel(uint32_t coverage, uint32_t target, const Operands *operands)
{
    uint32_t result = target & OPAQUE_ALPHA;
    for (size_t c = 0; c < 3; c++) {
        const uint32_t ink = channel(operands->color, c);
        const uint32_t weight = channel(coverage, ink >= channel(target, c) ? 2 : 1);
        result |= interpolate(channel(target, c), ink, weight) << 8 * c;
    }
    return result;
}

static void text(const PixelRows *rows, uint32_t color)
{
    apply(rows, text_pixel, (Operands){.color = color});
}

static uint32_t gamma_pixel(uint32_t coverage, uint32_t target, const Operands *operands)
{
    const uint8_t *inverse = operands->tables + 256;
    uint32_t result = target & OPAQUE_ALPHA;
    for (size_t c = 0; c < 3; c++) {
        const uint32_t weight = channel(coverage, c);
        const uint32_t linear =
            interpolate(operands->tables[channel(target, c)], channel(operands->color, c), weight);
        const uint32_t value = weight == 0     ? channel(target, c)
                               : weight == 255 ? channel(operands->color2, c)
                                               : inverse[linear];
        result |= value << 8 * c;
    }
    return result;
}

static void text_gamma(const PixelRows *rows, uint32_t color, uint32_t color2,
                       const uint8_t *tables)
{
    apply(rows, gamma_pixel, (Operands){.color = color, .color2 = color2, .tables = tables});
}

static void gather(const PixelRows *rows, const uint32_t *columns, const uint32_t *lines)
{
    const size_t width = rows->width;
    for (size_t y = 0; y < rows->height; y++) {
        uint8_t *target = target_row(rows, y);
        const uint8_t *source = source_row(rows, lines[y]);
#pragma GCC unroll 4
        for (size_t x = 0; x < width; x++) {
            store_le32(target + 4 * x, load_le32(source + (size_t)4 * columns[x]));
        }
    }
}

static uint32_t swap_pixel(uint32_t source, uint32_t target, const Operands *operands)
{
    (void)target;
    return swap_red_blue(source) | operands->set_bits;
}

static void swap(const PixelRows *rows, uint32_t set_bits)
{
    apply(rows, swap_pixel, (Operands){.set_bits = set_bits});
}

const PixelKernels reference_kernels = {"reference", fill,       copy, copy,       rop,    blend,
                                        mix,         copy_keyed, text, text_gamma, gather, swap};
