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

Allocation *allocation_retain(Allocation *allocation)
{
    allocation->references++;
    return allocation;
}

void allocation_release(Allocation *allocation)
{
    if (allocation && --allocation->references == 0) {
        range_free(&allocation->storage);
        free(allocation);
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
