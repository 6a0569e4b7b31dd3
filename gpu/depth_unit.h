/*
 * The depth/stencil unit: copies a rectangle between any two depth/stencil formats that share a
 * channel, tiled or linear, and clears one.
 *
 * Modelled: a setup time, a rate in pixels a clock, and traffic a row of tiles at a time. A tile is
 * read or written whole, with a mask at the rectangle's edge. The target is read only to keep a
 * channel.
 *
 * Approximated: there is no depth compression or hierarchical Z, so a clear writes every pixel.
 */
#ifndef GPU_DEPTH_UNIT_H
#define GPU_DEPTH_UNIT_H

#include "sim/memory/row_pipeline.h"
#include "sim/pixel/depth.h"
#include "sim/surface.h"

typedef struct DepthOperation {
    const Surface *target;
    Rect target_rect;
    const Surface *source; /* NULL for a clear */
    Rect source_rect;      /* the same size as target_rect */
    DepthStencil clear;
} DepthOperation;

/* An operation that has been checked. */
typedef struct DepthPlan {
    SurfaceView target, source; /* the source has no pixels in a clear */
    DepthConverter converter;
    DepthStencil clear;
    bool reads_target;
    uint32_t lead_rows; /* how many rows of the first row of tiles lie above the rectangle */
} DepthPlan;

typedef struct DepthUnit {
    Memory *memory;
    Clock clock;
    RowPipeline pipeline;
    PixelPainter painter;

    DepthPlan plan;
    uint64_t started_ps;
    Callback done;
} DepthUnit;

void depth_unit_init(DepthUnit *unit, Memory *memory);

/* A refused operation touches nothing, and `done` does not follow. */
SurfaceError depth_unit_start(DepthUnit *unit, const DepthOperation *operation, Callback done);
void depth_unit_abort(DepthUnit *unit);

#endif
