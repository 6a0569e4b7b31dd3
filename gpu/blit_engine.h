/*
 * The blit engine: fills, copies and blends one rectangle at a time.
 *
 * Modelled: a setup time, a rate in pixels a clock, and the reads and writes that the operation
 * and its rectangle call for, whatever the pixels' values.
 *
 * Approximated: there is no cache or compression, and an operation cannot be preempted.
 */
#ifndef GPU_BLIT_ENGINE_H
#define GPU_BLIT_ENGINE_H

#include "gpu/kernels/kernels.h"
#include "sim/memory/row_pipeline.h"
#include "sim/surface.h"

typedef enum BlitKind {
    BLIT_FILL,
    BLIT_COPY,
    BLIT_BLEND,
} BlitKind;

typedef struct Blit {
    BlitKind kind;
    Rect target_rect;
    Rect source_rect; /* the same size */
    uint32_t color;
    Surface target, source;
    MemoryClient client;
} Blit;

typedef struct BlitEngine {
    Memory *memory;
    PixelKernels kernels;
    Clock clock;
    RowPipeline pipeline;

    Blit blit;
    SurfaceView target, source;
    bool overlaps, bottom_up;
    uint64_t started_ps;
    Callback done;
    uint8_t line_buffer[SURFACE_MAX_SIDE * 4];
} BlitEngine;

void blit_engine_init(BlitEngine *engine, Memory *memory, const PixelKernels *kernels);

/* A refused operation touches nothing, and `done` does not follow. */
SurfaceError blit_engine_start(BlitEngine *engine, const Blit *blit, Callback done);
void blit_engine_abort(BlitEngine *engine);

#endif
