#include "driver/kernel/video_memory.h"

#include <stdlib.h>

void video_memory_init(VideoMemory *manager, Miniport *miniport, Memory *memory,
                       const AdapterInfo *adapter)
{
    manager->miniport = miniport;
    manager->memory = memory;
    for (size_t id = 0; id < SEGMENT_COUNT; id++) {
        segment_init(&manager->segments[id], adapter->segments[id]);
    }
}

uint8_t *video_memory_reserve(VideoMemory *manager, Range *range, uint64_t size_bytes)
{
    const bool placed = segment_place(&manager->segments[SEGMENT_SYSTEM], range,
                                      align_up(size_bytes, PAGE_BYTES), PAGE_BYTES);
    return placed ? memory_map(manager->memory, range->address, range->size_bytes) : NULL;
}

Status allocation_create_unbacked(VideoMemory *manager, const AllocationDesc *desc,
                                  Allocation **allocation)
{
    AllocationInfo info;
    const Status status = miniport_create_allocation(manager->miniport, desc, &info);
    *allocation = status == STATUS_SUCCESS ? malloc(sizeof **allocation) : NULL;
    if (!*allocation) {
        return status == STATUS_SUCCESS ? STATUS_NO_MEMORY : status;
    }
    **allocation = (Allocation){.info = info, .references = 1};
    return STATUS_SUCCESS;
}

Status allocation_create(VideoMemory *manager, const AllocationDesc *desc, Allocation **allocation)
{
    const Status status = allocation_create_unbacked(manager, desc, allocation);
    if (status != STATUS_SUCCESS) {
        return status;
    }
    const AllocationInfo info = (*allocation)->info;
    if (segment_place(&manager->segments[info.segment], &(*allocation)->storage, info.size_bytes,
                      info.alignment_bytes)) {
        return STATUS_SUCCESS;
    }
    free(*allocation);
    *allocation = NULL;
    return info.segment == SEGMENT_VIDEO ? STATUS_GRAPHICS_NO_VIDEO_MEMORY : STATUS_NO_MEMORY;
}

Status allocation_create_over(VideoMemory *manager, const AllocationDesc *desc, Allocation *owner,
                              uint32_t offset_bytes, uint32_t pitch_bytes, Allocation **allocation)
{
    const Surface surface = {offset_bytes, pitch_bytes, desc->width, desc->height,
                             .format = desc->format};
    const uint64_t size_bytes = (uint64_t)pitch_bytes * desc->height;
    uint64_t span_bytes = 0;
    if (!allocation_map(manager, owner) ||
        (offset_bytes | pitch_bytes) % (1 << GDI_ALIGNMENT_SHIFT) != 0 ||
        surface_measure(&surface, &span_bytes) != SURFACE_OK ||
        offset_bytes + size_bytes > owner->info.size_bytes) {
        return REFUSE(manager->memory->sim, STATUS_INVALID_PARAMETER,
                      "CreateAllocation: existing memory must be CPU-visible and hold every row, "
                      "with base and pitch multiples of %d",
                      1 << GDI_ALIGNMENT_SHIFT);
    }
    const Status status = allocation_create_unbacked(manager, desc, allocation);
    if (status == STATUS_SUCCESS) {
        Allocation *made = *allocation;
        made->owner = allocation_retain(owner);
        made->info.pitch_bytes = pitch_bytes;
        made->info.size_bytes = size_bytes;
        made->storage =
            (Range){.address = owner->storage.address + offset_bytes, .size_bytes = size_bytes};
    }
    return status;
}

void allocation_bind(Allocation *handle, Allocation *owner)
{
    handle->owner = allocation_retain(owner);
    handle->storage =
        (Range){.address = owner->storage.address, .size_bytes = owner->storage.size_bytes};
}

Allocation *allocation_retain(Allocation *allocation)
{
    allocation->references++;
    return allocation;
}

void allocation_release(Allocation *allocation)
{
    while (allocation && --allocation->references == 0) {
        Allocation *owner = allocation->owner;
        range_free(&allocation->storage);
        free(allocation);
        allocation = owner;
    }
}

AllocationListEntry allocation_entry(const Allocation *allocation, bool written)
{
    const bool resident = allocation_is_resident(allocation);
    return (AllocationListEntry){&allocation->info, resident ? allocation->storage.address : 0,
                                 resident ? allocation->info.segment : SEGMENT_NONE, written};
}

uint8_t *allocation_map(const VideoMemory *manager, const Allocation *allocation)
{
    const Range *storage = &allocation->storage;
    const bool visible = allocation->info.desc.cpu_visible && allocation_is_resident(allocation);
    return visible ? memory_map(manager->memory, storage->address, storage->size_bytes) : NULL;
}

/* With no rows, unless it is CPU-visible. */
static SurfaceView mapped_view(const VideoMemory *manager, const Allocation *allocation)
{
    uint8_t *mapped = allocation_map(manager, allocation);
    const Surface surface = allocation_surface(&allocation->info, 0);
    return mapped ? surface_view_at(mapped, &surface, surface_rect(&surface)) : (SurfaceView){0};
}

void allocation_write(const VideoMemory *manager, const Allocation *allocation,
                      const uint8_t *pixels)
{
    const SurfaceView view = mapped_view(manager, allocation);
    for (uint32_t y = 0; y < view.height; y++) {
        view_write_row(&view, y, pixels + (size_t)y * view_row_bytes(&view));
    }
}

void allocation_read(const VideoMemory *manager, const Allocation *allocation, uint8_t *pixels)
{
    const SurfaceView view = mapped_view(manager, allocation);
    for (uint32_t y = 0; y < view.height; y++) {
        view_read_row(&view, 0, y, view.width, pixels + (size_t)y * view_row_bytes(&view));
    }
}
