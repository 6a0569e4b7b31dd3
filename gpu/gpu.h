/* The engines that the command processor drives. */
#ifndef GPU_GPU_H
#define GPU_GPU_H

#include "gpu/blit_engine.h"
#include "gpu/render_engine.h"

typedef struct Gpu {
    BlitEngine blit;
    RenderEngine render;
} Gpu;

static inline void gpu_init(Gpu *gpu, Memory *memory)
{
    const PixelKernels kernels = pixel_kernels(memory->sim->settings.host_simd);
    blit_engine_init(&gpu->blit, memory, &kernels);
    render_engine_init(&gpu->render, memory, &kernels);
}

/* Drops whatever is running, with no callback. */
static inline void gpu_abort(Gpu *gpu)
{
    blit_engine_abort(&gpu->blit);
    render_engine_abort(&gpu->render);
}

#endif
