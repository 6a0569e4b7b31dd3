#include "display/color_converter.h"

#include <string.h>

#include "sim/pixel/kernels/kernels.h"

void scanout_converter_set_format(ScanoutConverter *converter, PixelFormat format, bool use_simd)
{
    converter->format = format;
    color_converter_select(&converter->colors, format, FORMAT_B8G8R8A8, use_simd);
}

/* Whole words in the host's order, which compilers vectorise. Target and source may be equal. */
static void fill_alpha(uint8_t *target, const uint8_t *source, uint8_t alpha, size_t pixels)
{
    uint32_t kept = 0;
    uint32_t filled = 0;
    memcpy(&kept, (const uint8_t[]){0xff, 0xff, 0xff, 0}, 4);
    memcpy(&filled, (const uint8_t[]){0, 0, 0, alpha}, 4);
    for (size_t i = 0; i < 4 * pixels; i += 4) {
        uint32_t pixel = 0;
        memcpy(&pixel, source + i, 4);
        pixel = (pixel & kept) | filled;
        memcpy(target + i, &pixel, 4);
    }
}

static void apply_gamma(const uint32_t *table, uint8_t *pixels, size_t count)
{
    for (uint8_t *pixel = pixels; pixel < pixels + 4 * count; pixel += 4) {
        for (unsigned c = 0; c < 3; c++) {
            pixel[c] = (uint8_t)(table[pixel[c]] >> 8 * c);
        }
    }
}

ConvertedPixels scanout_convert(const ScanoutConverter *converter, uint8_t *scratch,
                                const uint8_t *source, size_t pixels)
{
    const ColorSetup *setup = &converter->setup;
    const bool fills_alpha = !setup->keep_alpha || !converter->colors.from->has_alpha;
    const bool is_opaque = fills_alpha && setup->alpha_fill == UINT8_MAX;
    if (!format_is_bgr32(converter->format) || setup->use_gamma) {
        color_convert(&converter->colors, scratch, source, pixels);
        source = scratch;
    }
    if (setup->use_gamma) {
        apply_gamma(setup->gamma, scratch, pixels);
    }
    if (fills_alpha && !is_opaque) {
        fill_alpha(scratch, source, setup->alpha_fill, pixels);
        source = scratch;
    }
    return (ConvertedPixels){source, is_opaque ? OPAQUE_ALPHA : 0};
}

bool color_setups_equal(const ColorSetup *a, const ColorSetup *b)
{
    return a->keep_alpha == b->keep_alpha && a->alpha_fill == b->alpha_fill &&
           a->use_gamma == b->use_gamma &&
           (!a->use_gamma || memcmp(a->gamma, b->gamma, sizeof a->gamma) == 0);
}
