#include "display/color_converter.h"

#include <string.h>

#include "sim/pixel/kernels/kernels.h"

void scanout_converter_set_format(ScanoutConverter *converter, PixelFormat format, bool use_simd)
{
    const PixelKernels kernels = pixel_kernels(use_simd);
    converter->format = format;
    converter->fast_copy = kernels.copy == reference_kernels.copy ? NULL : kernels.copy;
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

void scanout_convert(const ScanoutConverter *converter, uint8_t *target, const uint8_t *source,
                     size_t pixels)
{
    const ColorSetup *setup = &converter->setup;
    const bool fills_alpha = !setup->keep_alpha || !converter->colors.from->has_alpha;
    if (!fills_alpha || !format_is_bgr32(converter->format)) {
        color_convert(&converter->colors, target, source, pixels);
        source = target;
    }
    if (fills_alpha && setup->alpha_fill == UINT8_MAX && source != target && converter->fast_copy) {
        converter->fast_copy(target, source, OPAQUE_ALPHA, pixels);
    } else if (fills_alpha) {
        fill_alpha(target, source, setup->alpha_fill, pixels);
    }
    if (setup->use_gamma) {
        apply_gamma(setup->gamma, target, pixels);
    }
}
