/*
 * Makes rows of a target from a colour or YUV source: converts, mirrors, transposes and stretches
 * (bilinear). The blit engine and the display's scalers share it, so they agree bit for bit.
 * Filtering is on encoded values, or on real_color.h's where a job's rules ask for them, and clamps
 * at the source's edge.
 */
#ifndef SIM_PIXEL_RESAMPLE_H
#define SIM_PIXEL_RESAMPLE_H

#include "sim/pixel/real_color.h"
#include "sim/pixel/yuv.h"

/* From offsets in the target rectangle to offsets in the source rectangle, along one axis. */
typedef struct AxisMap {
    uint32_t source_length, mapped_length;
    uint32_t first; /* where the target rectangle starts within the mapped one */
    bool mirror;
    bool merges;  /* GDI's stretch combines the pixels that it drops; the filter ignores this */
    bool nearest; /* the filter takes only the pixel under each centre */
} AxisMap;

/* Two neighbours in the source, and the second one's share of 65536. */
typedef struct Taps {
    uint16_t first, second;
    uint32_t weight;
} Taps;

Taps axis_taps(const AxisMap *map, uint32_t offset);

/* The source pixels that `count` target pixels from `offset` are made from. */
Interval axis_filter_footprint(const AxisMap *map, uint32_t offset, uint32_t count);

typedef struct Resampling {
    SurfaceView source;
    AxisMap x, y;
    bool transposed; /* `x` walks down the source, and `y` across */
    bool overlaps;   /* source and target may share memory */
    uint32_t width;  /* of the target */
    PixelFormat target_format;
    ColorRules rules;
} Resampling;

/* A line of the source, filtered to the target's width. */
typedef struct FilteredLine {
    bool valid;
    uint32_t line;
    union {
        WidePixel wide[SURFACE_MAX_SIDE];
        FloatPixel real[SURFACE_MAX_SIDE];
    };
} FilteredLine;

/* The filter's steps, in order. `across` may read the pixel after each first tap. */
typedef struct FilterKernels {
    void (*unpack)(const ColorConverter *colors, WidePixel *wide, const uint8_t *source,
                   size_t pixels);
    void (*across)(WidePixel *target, const WidePixel *source, const Taps *columns, size_t pixels);
    void (*down)(WidePixel *target, const WidePixel *first, const WidePixel *second,
                 uint32_t weight, size_t pixels);
    void (*pack)(const ColorConverter *colors, uint8_t *target, const WidePixel *wide,
                 size_t pixels);
} FilterKernels;

/* Replaces each kernel for which this host has a faster one that gives the same bits. */
void filter_use_simd(FilterKernels *kernels, PixelFormat from, PixelFormat to);

/* It starts as all zeros. */
typedef struct Resampler {
    Resampling job;
    ColorConverter colors;
    RealConverter real_colors;
    bool is_real; /* the job takes real_colors, and not the kernels */
    YuvConverter yuv;
    FilterKernels kernels;
    Taps columns[SURFACE_MAX_SIDE];
    union {
        WidePixel wide[SURFACE_MAX_SIDE + 1];
        FloatPixel real[SURFACE_MAX_SIDE];
    } unpacked;               /* by place along the line being filtered */
    FilteredLine filtered[2]; /* an even line and an odd one */
} Resampler;

void resampler_prepare(Resampler *resampler, const Resampling *job, bool use_simd);

/* `target` points at the first of the columns. */
void resampler_row(Resampler *resampler, uint8_t *target, uint32_t row, Interval columns);

#endif
