/*
 * The copy engine: it moves and fills plain bytes, beside whatever the graphics engines are doing.
 *
 * Modelled: a setup time, a rate, and the traffic of each row, with reads running ahead of writes.
 * Approximated: a transfer cannot be preempted, and the page table is on the chip, so changing it
 * makes no traffic.
 */
#ifndef DMAENGINE_COPY_ENGINE_H
#define DMAENGINE_COPY_ENGINE_H

#include "sim/memory/row_pipeline.h"

/* The two extents must have the same shape, must not overlap, and must lie in memory. */
typedef struct CopyJob {
    Extent target;
    Extent source; /* with no bytes, the target is filled with the pattern */
    uint32_t pattern;
    MemoryClient client;
} CopyJob;

/* A job that has been checked. */
typedef struct CopyPlan {
    CopyJob job;
    uint8_t *target;
    const uint8_t *source; /* NULL in a fill */
    uint32_t rows_per_line;
} CopyPlan;

typedef struct CopyEngine {
    Memory *memory;
    RowPipeline pipeline;
    Clock clock;
    PixelPainter painter;
    CopyPlan plan;
    uint64_t started_ps;
    Callback done;
} CopyEngine;

void copy_engine_init(CopyEngine *engine, Memory *memory);

/* False if an extent is empty or not in memory, or the two overlap. Otherwise `done` follows. */
bool copy_engine_start(CopyEngine *engine, const CopyJob *job, Callback done);
void copy_engine_abort(CopyEngine *engine);

#endif
