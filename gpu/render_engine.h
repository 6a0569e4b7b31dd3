/*
 * Stands in for the 3D engine. Timed work takes a given time, over which it writes each pixel of
 * its target once, top to bottom. It yields within a row and resumes where it stopped.
 *
 * Work that decodes video also reads a reference frame, in order and evenly over its rows. A real
 * decoder is an engine of its own, and its motion vectors scatter those reads.
 *
 * Work can show a picture that a real program rendered. Its source stands for that rendering, and
 * so reading it is no traffic.
 *
 * There are no shaders, textures or overdraw, so a real frame would make more traffic. That
 * traffic is the same on every presentation path.
 */
#ifndef GPU_RENDER_ENGINE_H
#define GPU_RENDER_ENGINE_H

#include "gpu/card_pixels.h"
#include "sim/memory/row_pipeline.h"

typedef struct WorkProgress {
    uint32_t rows;
    uint32_t elapsed_ns;
} WorkProgress;

typedef struct Work {
    const Surface *target;    /* NULL to take only time */
    const Surface *reference; /* unused if reference_eighths is 0 */
    uint32_t reference_eighths;
    TestCardScene card;
    uint32_t duration_ns;
    WorkProgress resume;
    bool one_row; /* yield after the next row, if it has one */
} Work;

typedef struct RenderEngine {
    Memory *memory;
    RowPipeline pipeline;
    Timer deadline;

    CardPlan plan;
    SurfaceView reference;
    uint32_t reference_eighths;
    uint32_t rows_done, row_count;
    uint32_t duration_ns;
    uint64_t started_ps, deadline_ps;
    bool drawing, yielding;
    Callback stopped;
    CardPixels pixels;
} RenderEngine;

void render_engine_init(RenderEngine *engine, Memory *memory);

/* Unless the target is refused, `stopped` follows when the work is complete or has yielded. */
SurfaceError render_engine_start(RenderEngine *engine, const Work *work, Callback stopped);
void render_engine_yield(RenderEngine *engine);
void render_engine_abort(RenderEngine *engine);

/* Once the engine has stopped, this gives its progress and returns whether the work is complete. */
bool render_engine_progress(const RenderEngine *engine, WorkProgress *progress);

#endif
