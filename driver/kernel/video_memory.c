#include "driver/kernel/video_memory.h"

#include <stdlib.h>
#include <string.h>

void video_memory_init(VideoMemory *manager, Miniport *miniport, Memory *memory,
                       SegmentDescriptor system_memory)
{
    *manager = (VideoMemory){miniport, .memory = memory};
    for (size_t id = 0; id < SEGMENT_COUNT; id++) {
        segment_init(&manager->segments[id],
                     id == SEGMENT_NONE ? system_memory : (SegmentDescriptor){0});
        for (size_t priority = 0; priority < ALLOCATION_PRIORITY_COUNT; priority++) {
            list_init(&manager->idle[id].by_priority[priority]);
        }
    }
}

void video_memory_add_segments(VideoMemory *manager, const AdapterInfo *adapter)
{
    for (size_t id = SEGMENT_VIDEO; id < SEGMENT_COUNT; id++) {
        segment_init(&manager->segments[id], adapter->segments[id]);
    }
}

uint8_t *video_memory_reserve(VideoMemory *manager, Range *range, uint64_t size_bytes)
{
    const bool placed = segment_place(&manager->segments[SEGMENT_NONE], range,
                                      align_up(size_bytes, PAGE_BYTES), PAGE_BYTES);
    return placed ? memory_map(manager->memory, range->address, range->size_bytes) : NULL;
}

/* Keeps the root in the idle set exactly while it is resident and not reserved. */
static void update_idle_set(Allocation *root)
{
    IdleSet *set = &root->manager->idle[root->info.segment];
    const bool idle = range_is_placed(&root->storage) && root->reservations == 0;
    if (idle && !list_is_linked(&root->idle)) {
        list_append(&set->by_priority[root->info.desc.priority - ALLOCATION_MINIMUM], &root->idle);
        set->bytes += root->info.size_bytes;
    } else if (!idle && list_is_linked(&root->idle)) {
        list_remove(&root->idle);
        set->bytes -= root->info.size_bytes;
    }
}

void allocation_reserve(Allocation *root)
{
    root->reservations++;
    update_idle_set(root);
}

void allocation_unreserve(Allocation *root)
{
    root->reservations--;
    update_idle_set(root);
}

bool allocation_place(Allocation *root)
{
    const bool placed = segment_place(&root->manager->segments[root->info.segment], &root->storage,
                                      root->info.size_bytes, root->info.alignment_bytes);
    root->needs_paging_in = true;
    update_idle_set(root);
    return placed;
}

uint64_t allocation_displace(Allocation *root)
{
    const uint64_t gap_bytes = range_free(&root->storage);
    root->written = root->in_transit = false;
    update_idle_set(root);
    return gap_bytes;
}

void video_memory_purge(VideoMemory *manager)
{
    manager->epoch++;
    for (size_t id = SEGMENT_VIDEO; id < SEGMENT_COUNT; id++) {
        LIST_FOR_EACH_SAFE(Range, range, &manager->segments[id].ranges, link) {
            Allocation *root = CONTAINER_OF(range, Allocation, storage);
            if (root->pins == 0) {
                allocation_displace(root);
            }
        }
    }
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
    **allocation = (Allocation){info, manager, .references = 1, .is_handle = true};
    return STATUS_SUCCESS;
}

/* If video memory has room, the allocation gets its address at once, for pre-patching. */
static Status allocate_storage(VideoMemory *manager, Allocation *made)
{
    const AllocationInfo *info = &made->info;
    if (info->size_bytes > manager->segments[info->segment].descriptor.size_bytes) {
        return STATUS_GRAPHICS_NO_VIDEO_MEMORY;
    }
    uint8_t *backing = video_memory_reserve(manager, &made->backing, info->size_bytes);
    if (!backing) {
        return STATUS_NO_MEMORY;
    }
    if (info->segment == SEGMENT_VIDEO) {
        allocation_place(made);
    } else if (made->backing.was_used) {
        memset(backing, 0, manager->memory->sim->has_pixels ? (size_t)info->size_bytes : 0);
    }
    return STATUS_SUCCESS;
}

Status allocation_create(VideoMemory *manager, const AllocationDesc *desc, Allocation **allocation)
{
    Status status = allocation_create_unbacked(manager, desc, allocation);
    if (status == STATUS_SUCCESS) {
        (*allocation)->is_handle = false;
        status = allocate_storage(manager, *allocation);
    }
    if (status != STATUS_SUCCESS) {
        free(*allocation);
        *allocation = NULL;
    }
    return status;
}

Status allocation_create_over(VideoMemory *manager, const AllocationDesc *desc, Allocation *owner,
                              uint32_t offset_bytes, uint32_t pitch_bytes, Allocation **allocation)
{
    const Surface surface = {offset_bytes, pitch_bytes, desc->width, desc->height,
                             .format = desc->format};
    const uint64_t size_bytes = (uint64_t)pitch_bytes * surface_lines(desc->format, desc->height);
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
        made->owner = allocation_retain(allocation_root(owner));
        made->offset_bytes = owner->offset_bytes + offset_bytes;
        made->info.desc.device_id = owner->info.desc.device_id;
        made->info.pitch_bytes = pitch_bytes;
        made->info.size_bytes = size_bytes;
    }
    return status;
}

void allocation_bind(Allocation *handle, Allocation *owner)
{
    handle->owner = allocation_retain(owner);
}

Allocation *allocation_retain(Allocation *allocation)
{
    allocation->references++;
    return allocation;
}

static void free_storage(Allocation *root)
{
    VideoMemory *manager = root->manager;
    if (root->info.segment == SEGMENT_APERTURE && range_is_placed(&root->storage) &&
        manager->unmap) {
        manager->unmap(manager->room_made.context, &root->storage);
    }
    allocation_displace(root);
    range_free(&root->backing);
    callback_invoke(manager->room_made);
}

void allocation_release(Allocation *allocation)
{
    while (allocation && --allocation->references == 0) {
        Allocation *next = allocation->is_handle ? allocation->owner : allocation->older;
        if (!allocation->is_handle) {
            free_storage(allocation);
        }
        event_fini(&allocation->use_retired);
        free(allocation);
        allocation = next;
    }
}

AllocationListEntry allocation_entry(const Allocation *allocation, bool written)
{
    const Allocation *root = allocation_root(allocation);
    const bool resident = root && range_is_placed(&root->storage);
    return (AllocationListEntry){&allocation->info,
                                 resident ? root->storage.address + allocation->offset_bytes : 0,
                                 resident ? root->info.segment : SEGMENT_NONE, written};
}

uint8_t *allocation_map(const VideoMemory *manager, const Allocation *allocation)
{
    const Allocation *root = allocation_root(allocation);
    return root && allocation->info.desc.cpu_visible
               ? memory_map(manager->memory, root->backing.address + allocation->offset_bytes,
                            allocation->info.size_bytes)
               : NULL;
}

SurfaceView allocation_view(const VideoMemory *manager, const Allocation *allocation)
{
    uint8_t *mapped = allocation_map(manager, allocation);
    const Surface surface = allocation_surface(&allocation->info, 0);
    return mapped ? surface_view_at(mapped, &surface, surface_rect(&surface)) : (SurfaceView){0};
}

void allocation_write(const VideoMemory *manager, const Allocation *allocation,
                      const uint8_t *pixels)
{
    const SurfaceView view = allocation_view(manager, allocation);
    for (uint32_t y = 0; y < view.height; y++) {
        view_write_row(&view, y, pixels + (size_t)y * view_row_bytes(&view));
    }
}

void allocation_read(const VideoMemory *manager, const Allocation *allocation, uint8_t *pixels)
{
    const SurfaceView view = allocation_view(manager, allocation);
    for (uint32_t y = 0; y < view.height; y++) {
        view_read_row(&view, 0, y, view.width, pixels + (size_t)y * view_row_bytes(&view));
    }
}
