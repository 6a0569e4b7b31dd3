/* The engines that the command processor drives. */
#ifndef GPU_GPU_H
#define GPU_GPU_H

#include "gpu/blit_engine.h"
#include "gpu/depth_unit.h"
#include "gpu/render_engine.h"

typedef struct Gpu {
    BlitEngine blit;
    DepthUnit depth;
    RenderEngine render;
} Gpu;

/* The Gpu must start as all zeros. */
static inline void gpu_init(Gpu *gpu, Memory *memory)
{
    blit_engine_init(&gpu->blit, memory);
    depth_unit_init(&gpu->depth, memory);
    render_engine_init(&gpu->render, memory);
}

/* Drops whatever is running, with no callback. */
static inline void gpu_abort(Gpu *gpu)
{
    blit_engine_abort(&gpu->blit);
    depth_unit_abort(&gpu->depth);
    render_engine_abort(&gpu->render);
}

#endif
