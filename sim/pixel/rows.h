/* What a pixel kernel works on: a rectangle of a target, and one of the same size in a source. */
#ifndef SIM_PIXEL_ROWS_H
#define SIM_PIXEL_ROWS_H

#include "sim/util/base.h"

typedef struct PixelRows {
    uint8_t *target;
    const uint8_t *source; /* a kernel with no source is given its target */
    size_t target_pitch_bytes, source_pitch_bytes;
    size_t width, height;
} PixelRows;

/* NOLINTNEXTLINE(readability-non-const-parameter): written through the result */
static inline PixelRows one_row(uint8_t *target, const uint8_t *source, size_t pixels)
{
    return (PixelRows){target, source, .width = pixels, .height = 1};
}

static inline uint8_t *target_row(const PixelRows *rows, size_t y)
{
    return rows->target + y * rows->target_pitch_bytes;
}

static inline const uint8_t *source_row(const PixelRows *rows, size_t y)
{
    return rows->source + y * rows->source_pitch_bytes;
}

/* Rows with no gaps between them are one long row, to a kernel that treats all pixels alike. */
static inline PixelRows rows_joined(const PixelRows *rows, size_t target_pixel_bytes,
                                    size_t source_pixel_bytes)
{
    const bool joins = rows->target_pitch_bytes == rows->width * target_pixel_bytes &&
                       rows->source_pitch_bytes == rows->width * source_pixel_bytes;
    return (PixelRows){rows->target,
                       rows->source,
                       rows->target_pitch_bytes,
                       rows->source_pitch_bytes,
                       joins ? rows->width * rows->height : rows->width,
                       joins ? 1 : rows->height};
}

#endif
