/*
 * The colour path from the FIFO to the monitor: conversion to 8 bits a channel, the alpha fill, and
 * the gamma table. It adds no delay. The link to the monitor has 8 bits a channel whatever the
 * format, without dithering.
 */
#ifndef DISPLAY_COLOR_CONVERTER_H
#define DISPLAY_COLOR_CONVERTER_H

#include "display/registers.h"
#include "sim/pixel/color.h"

/* What HEAD_COLOR and the gamma registers hold. */
typedef struct ColorSetup {
    bool keep_alpha, use_gamma;
    uint8_t alpha_fill;
    uint32_t gamma[HEAD_GAMMA_ENTRIES];
} ColorSetup;

typedef struct ScanoutConverter {
    PixelFormat format;
    ColorSetup setup;
    ColorConverter colors;
} ScanoutConverter;

void scanout_converter_set_format(ScanoutConverter *converter, PixelFormat format, bool use_simd);

/* B8G8R8A8 pixels, once `set_bits` are ORed into each. */
typedef struct ConvertedPixels {
    const uint8_t *pixels;
    uint32_t set_bits;
} ConvertedPixels;

/* The result lies in `scratch`, or is the source itself where setting bits is all that it takes. */
ConvertedPixels scanout_convert(const ScanoutConverter *converter, uint8_t *scratch,
                                const uint8_t *source, size_t pixels);

bool color_setups_equal(const ColorSetup *a, const ColorSetup *b);

#endif
