/*
 * Where the bytes of one surface, volume or buffer are. What the processor can reach is in system
 * memory, at the pitch that Windows gives; the rest is in video memory. A format that the hardware
 * lacks is carried in one that it has, and a volume or a buffer is carried as a run of dwords.
 */
#ifndef DRIVER_D3D9_STORAGE_H
#define DRIVER_D3D9_STORAGE_H

#include "driver/d3d9/device.h"

typedef struct Layout {
    const D3dFormat *format;
    uint32_t width, height, depth; /* a buffer is one row of bytes */
    bool is_flat;                  /* a volume or a buffer */
    uint32_t samples;
} Layout;

typedef struct Storage {
    Layout layout;
    uint32_t pitch_bytes, slice_pitch_bytes; /* as the processor sees it */
    Allocation *system, *video;
    uint8_t *scratch;
    bool is_shared; /* its memory is part of a texture's block */
} Storage;

/*
 * Returns false if the layout is larger than the hardware can address or, without `for_device`,
 * larger than 2 GiB.
 */
bool layout_fits(const Layout *layout, bool for_device);

/* Returns storage with no memory yet. The layout must have passed layout_fits(). */
Storage storage_of(Layout layout);
void storage_free(Storage *storage);

FsResult storage_add_system(Storage *storage, D3dDevice *device);
FsResult storage_add_video(Storage *storage, D3dDevice *device, AllocationPriority priority);
FsResult storage_add_scratch(Storage *storage);

static inline uint64_t storage_size_bytes(const Storage *storage)
{
    return (uint64_t)storage->slice_pitch_bytes * storage->layout.depth;
}

/*
 * Gives `block` one run of memory for all of a texture's levels, which Windows lays end to end: in
 * scratch memory if `device` is NULL. Each level is then placed in it.
 */
FsResult storage_add_block(Storage *block, D3dDevice *device, uint64_t size_bytes);
FsResult storage_place_in_block(Storage *storage, const Storage *block, uint64_t offset_bytes);

static inline Rect storage_rect(const Storage *storage)
{
    return rect_at(0, 0, storage->layout.width, storage->layout.height);
}

/* Returns the allocation that the GPU works on. */
static inline Allocation *storage_allocation(const Storage *storage)
{
    return storage->video ? storage->video : storage->system;
}

/* The part of an allocation that carries a rectangle of whole blocks; all of it if it is flat. */
Rect storage_carrier_rect(const Storage *storage, Rect rect);

/* Waits for the GPU as the LOCK_ flags require. The storage must have system or scratch memory. */
FsResult storage_lock(Storage *storage, D3dDevice *device, uint32_t flags, Operation *operation);

/* Returns the storage's system or scratch memory, which a lock with LOCK_DISCARD may move. */
uint8_t *storage_bytes(const Storage *storage);

/* Returns the byte offset of a block from the start of the mapping. */
size_t storage_offset(const Storage *storage, uint32_t x, uint32_t y, uint32_t z);

#endif
