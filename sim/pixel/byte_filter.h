/*
 * The bilinear filter from one 8888 format to another, in AVX2. It works on the bytes themselves,
 * and gives the same bits as resample.c does through WidePixels.
 */
#ifndef SIM_PIXEL_BYTE_FILTER_H
#define SIM_PIXEL_BYTE_FILTER_H

#include "sim/pixel/color.h"
#include "sim/surface.h"

/* Two neighbours in the source, and the second one's share of 65536. */
typedef struct Taps {
    uint16_t first, second;
    uint32_t weight;
} Taps;

enum {
    TAP_BLOCK_PIXELS = 4,
    TAP_BLOCK_WORDS = TAP_BLOCK_PIXELS * COLOR_CHANNELS,
};

/* How to make one vector of filtered pixels from a line. */
typedef struct TapBlock {
    uint8_t order[TAP_BLOCK_WORDS][2]; /* where the nearer and the further tap lie, once loaded */
    int8_t whole[TAP_BLOCK_WORDS][2];
    int16_t fraction[TAP_BLOCK_WORDS];
    uint32_t offsets_bytes[TAP_BLOCK_PIXELS]; /* of each load */
} TapBlock;

typedef struct ByteFilter ByteFilter;

struct ByteFilter {
    /* NULL if the filter is unusable. The line has an order of its own, and room for seven more. */
    void (*across)(const ByteFilter *filter, WidePixel *line, const uint8_t *source);
    /* `target` points at the first of the columns. */
    void (*down)(const ByteFilter *filter, uint8_t *target, const WidePixel *first,
                 const WidePixel *second, uint32_t weight, Interval columns);
    bool has_close_taps; /* one load holds the taps of two pixels */
    uint32_t set_bits, block_count;
    TapBlock blocks[SURFACE_MAX_SIDE / TAP_BLOCK_PIXELS];
};

/* The formats are 8888 ones. It leaves the filter unusable on another host, or for a tiny source.
 */
void byte_filter_plan(ByteFilter *filter, const ColorConverter *formats, const Taps *columns,
                      uint32_t width, uint32_t source_pixels);

#endif
