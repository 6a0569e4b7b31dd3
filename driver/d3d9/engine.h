/*
 * The operations that every call comes down to, on the GPU or through a software device's table.
 * The arguments have been checked. On a lost device they do nothing, and succeed. A software
 * device first waits for the GPU to finish with the surfaces, and does nothing until then.
 */
#ifndef DRIVER_D3D9_ENGINE_H
#define DRIVER_D3D9_ENGINE_H

#include "driver/d3d9/resource.h"

typedef struct Area {
    Resource *resource;
    Rect rect;
} Area;

static inline Area area_whole(Resource *resource)
{
    return (Area){resource, storage_rect(&resource->storage)};
}

FsResult engine_fill(Area target, uint32_t color, Operation *operation);
FsResult engine_clear_depth(Area target, uint32_t flags, float depth, uint8_t stencil,
                            Operation *operation);

/* Copies, converts and stretches. */
FsResult engine_blt(Area target, Area source, uint32_t filter, Operation *operation);

/*
 * These return the function tables of the REF and NULLREF devices. REF's Resampler must start
 * zeroed.
 */
FsSoftwareDevice reference_device(struct Resampler *resampler);
FsSoftwareDevice null_device(void);

#endif
