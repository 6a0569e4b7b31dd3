/*
 * The blit engine: one operation on one rectangle at a time.
 *
 * Modelled: a setup time, a rate in pixels a clock, and the reads and writes that the operation
 * and its rectangles call for, whatever the pixels' values. A stretch reads from the first source
 * pixel that a row needs to the last, and does not read again a row that it repeats.
 *
 * Approximated: there is no cache or compression, and an operation cannot be preempted.
 */
#ifndef GPU_BLIT_ENGINE_H
#define GPU_BLIT_ENGINE_H

#include "gpu/blit_pixels.h"
#include "sim/memory/row_pipeline.h"

typedef struct BlitEngine {
    Memory *memory;
    Clock clock;
    RowPipeline pipeline;

    BlitPlan plan;
    Extent source_blocks; /* with no lines, the source is linear or unused */
    Interval source_columns;
    uint64_t started_ps;
    Callback done;
    BlitPixels pixels;
} BlitEngine;

void blit_engine_init(BlitEngine *engine, Memory *memory);

/* A refused operation touches nothing, and `done` does not follow. */
SurfaceError blit_engine_start(BlitEngine *engine, const Blit *blit, MemoryClient client,
                               Callback done);
void blit_engine_abort(BlitEngine *engine);

#endif
