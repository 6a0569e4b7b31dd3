/*
 * Makes rows of a target from a colour or YUV source: converts, mirrors, transposes and stretches
 * (bilinear). The blit engine and the display's scalers share it, so they agree bit for bit.
 * Filtering is on encoded values, or on real_color.h's where a job's rules ask for them, and clamps
 * at the source's edge.
 */
#ifndef SIM_PIXEL_RESAMPLE_H
#define SIM_PIXEL_RESAMPLE_H

#include "sim/pixel/byte_filter.h"
#include "sim/pixel/real_color.h"
#include "sim/pixel/yuv.h"

/* From offsets in the target rectangle to offsets in the source view, along one axis. */
typedef struct AxisMap {
    uint32_t source_length, mapped_length;
    uint32_t first; /* where the target rectangle starts within the mapped one */
    bool mirror;
    bool merges;  /* GDI's stretch combines the pixels that it drops; the filter ignores this */
    bool nearest; /* the filter takes only the pixel under each centre */
    uint32_t source_first; /* where the source rectangle starts within the source view */
} AxisMap;

static inline bool axis_maps_equal(const AxisMap *a, const AxisMap *b)
{
    return a->source_length == b->source_length && a->mapped_length == b->mapped_length &&
           a->first == b->first && a->mirror == b->mirror && a->merges == b->merges &&
           a->nearest == b->nearest && a->source_first == b->source_first;
}

static inline uint32_t axis_source_end(const AxisMap *map)
{
    return map->source_first + map->source_length;
}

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
        _Alignas(sizeof(WidePixel)) WidePixel wide[SURFACE_MAX_SIDE + 16];
        FloatPixel real[SURFACE_MAX_SIDE];
    };
} FilteredLine;

/* The filter's two passes. `across` may read the pixel after each first tap. */
typedef struct FilterKernels {
    void (*across)(WidePixel *target, const WidePixel *source, const Taps *columns, size_t pixels);
    void (*down)(WidePixel *target, const WidePixel *first, const WidePixel *second,
                 uint32_t weight, size_t pixels);
} FilterKernels;

/* Replaces each kernel for which this host has a faster one that gives the same bits. */
void filter_use_simd(FilterKernels *kernels);

/* It starts as all zeros. */
typedef struct Resampler {
    Resampling job;
    ColorConverter colors;
    RealConverter real_colors;
    bool is_real; /* the job takes real_colors, and not the kernels */
    YuvConverter yuv;
    FilterKernels kernels;
    bool use_simd;
    Interval span; /* of a source line that the columns are made from */
    Taps columns[SURFACE_MAX_SIDE];
    ByteFilter byte_filter; /* it takes the place of the kernels, if it can take the job */
    union {
        uint8_t bytes[4 * SURFACE_MAX_SIDE];
        WidePixel wide[SURFACE_MAX_SIDE + 1];
        FloatPixel real[SURFACE_MAX_SIDE];
    } unpacked;               /* by place along the line being filtered */
    FilteredLine filtered[2]; /* an even line and an odd one */
} Resampler;

void resampler_prepare(Resampler *resampler, const Resampling *job, bool use_simd);

/* `target` points at the first of the columns, in the first of the rows. */
void resampler_run(Resampler *resampler, uint8_t *target, size_t pitch_bytes, Interval rows,
                   Interval columns);

static inline void resampler_row(Resampler *resampler, uint8_t *target, uint32_t row,
                                 Interval columns)
{
    resampler_run(resampler, target, 0, (Interval){row, row + 1}, columns);
}

#endif
