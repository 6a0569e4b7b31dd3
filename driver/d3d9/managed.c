/*
 * The MANAGED pool, and the dirty regions that it shares with UpdateTexture. The copy in system
 * memory is authoritative, and using the resource updates the copy in video memory. That copy has a
 * lower priority than the DEFAULT pool, so the kernel evicts it first.
 */
#include "driver/d3d9/chain.h"
#include "driver/runtime/blt.h"

static void add_dirty_rect(DirtyRegion *region, Rect rect)
{
    DirtyRegion rest = {0};
    Rect bounds = rect;
    for (uint32_t i = 0; i < region->count; i++) {
        if (rect_contains(region->rects[i], rect)) {
            return;
        }
        if (!rect_contains(rect, region->rects[i])) {
            rest.rects[rest.count++] = region->rects[i];
            bounds = rect_bounds(bounds, region->rects[i]);
        }
    }
    if (rest.count == MAX_DIRTY_RECTS) {
        rest.count = 0;
        rect = bounds;
    }
    rest.rects[rest.count++] = rect;
    *region = rest;
}

/*
 * Scales a rectangle from one mip level to a smaller one, rounding out to whole blocks. For a
 * volume or a buffer it returns the whole level.
 */
static Rect scaled_to(const Storage *to, const Storage *from, Rect rect)
{
    const FsFormatInfo *info = &to->layout.format->info;
    const uint64_t width = to->layout.width;
    const uint64_t height = to->layout.height;
    const uint64_t left = (uint32_t)rect.left * width / from->layout.width;
    const uint64_t top = (uint32_t)rect.top * height / from->layout.height;
    const uint64_t right = divide_round_up((uint32_t)rect.right * width, from->layout.width);
    const uint64_t bottom = divide_round_up((uint32_t)rect.bottom * height, from->layout.height);
    return to->layout.is_flat ? storage_rect(to)
                              : (Rect){(int32_t)(left - left % info->block_width),
                                       (int32_t)(top - top % info->block_height),
                                       (int32_t)MIN(align_up(right, info->block_width), width),
                                       (int32_t)MIN(align_up(bottom, info->block_height), height)};
}

/*
 * UpdateTexture tracks changes only in the top level. The MANAGED pool also tracks them in each
 * level.
 */
void resource_mark_dirty(Resource *part, Rect rect)
{
    const Resource *texture = part->texture;
    resource_note_written(part);
    const bool is_top = texture && (part - texture->parts) % texture->desc.levels == 0;
    const uint32_t levels = is_top ? texture->desc.levels : part->desc.pool == FS_POOL_MANAGED;
    for (Resource *level = part; level < part + levels; level++) {
        add_dirty_rect(&level->dirty, scaled_to(&level->storage, &part->storage, rect));
    }
}

FsResult core_add_dirty_rect(FsResource texture, uint32_t face, const FsRect *rect)
{
    const Resource *self = resource_find(texture, 0, NULL);
    Rect area;
    if (!self) {
        return FS_ERR_INVALIDCALL;
    }
    Resource *top = face < self->part_count / self->desc.levels
                        ? &self->parts[(size_t)face * self->desc.levels]
                        : NULL;
    if (!top || !resource_resolve_rect(top, rect, &area)) {
        return refuse(self->object.host, "AddDirtyRect",
                      "give a texture, one of its faces, and a rectangle inside its top level");
    }
    resource_mark_dirty(top, area);
    return FS_OK;
}

static AllocationPriority allocation_priority_of(uint32_t priority)
{
    return priority > 0 ? ALLOCATION_LOW : ALLOCATION_MINIMUM;
}

static FsResult upload(Resource *part, uint32_t priority)
{
    Storage *storage = &part->storage;
    if (!storage->video) {
        const FsResult result =
            storage_add_video(storage, part->device, allocation_priority_of(priority));
        if (result != FS_OK) {
            return result;
        }
        add_dirty_rect(&part->dirty, storage_rect(storage));
    }
    Status status = STATUS_SUCCESS;
    for (uint32_t i = 0; status == STATUS_SUCCESS && i < part->dirty.count; i++) {
        const Rect rect = storage_carrier_rect(storage, part->dirty.rects[i]);
        status = device_blt(part->device->gpu,
                            &(BltArgs){storage->system, rect, storage->video, .target_rect = rect});
    }
    /* A locked resource stays dirty, because the application may still write to it. */
    if (status == STATUS_SUCCESS && !resource_is_locked(part)) {
        part->dirty.count = 0;
    }
    return d3d_device_draw_result(part->device, status);
}

FsResult resource_use(Resource *resource)
{
    const D3dDevice *device = resource->device;
    const bool uploads = resource->desc.pool == FS_POOL_MANAGED && device->type == FS_DEVTYPE_HAL &&
                         !d3d_device_is_lost(device);
    uint32_t count = 0;
    Resource *parts = resource_parts(resource, &count);
    FsResult result = FS_OK;
    for (uint32_t i = 0; uploads && result == FS_OK && i < count; i++) {
        result = i % resource->desc.levels < resource->lod ? FS_OK
                                                           : upload(&parts[i], resource->priority);
    }
    return result;
}

static void evict(Resource *resource)
{
    uint32_t count = 0;
    Resource *parts = resource_parts(resource, &count);
    for (uint32_t i = 0; i < count; i++) {
        allocation_release(parts[i].storage.video);
        parts[i].storage.video = NULL;
    }
    resource_free_generated(resource);
}

void resources_evict_managed(D3dDevice *device)
{
    LIST_FOR_EACH(Resource, resource, &device->managed, managed) {
        evict(resource);
    }
}

FsResult core_pre_load(FsResource resource)
{
    Resource *self = resource_find(resource, 0, NULL);
    return self ? resource_use(self->texture ? self->texture : self) : FS_ERR_INVALIDCALL;
}

/*
 * The kernel lists idle allocations by priority, so the allocation is held while its priority
 * changes.
 */
static void set_allocation_priority(Allocation *video, AllocationPriority rank)
{
    if (video && video->info.desc.priority != rank) {
        allocation_reserve(video);
        video->info.desc.priority = rank;
        allocation_unreserve(video);
    }
}

/* 9Ex has no MANAGED pool, and keeps a priority for what is in DEFAULT. */
static bool has_a_priority(const Resource *resource)
{
    return !resource->texture &&
           resource->desc.pool ==
               (resource->device->direct3d->ex ? FS_POOL_DEFAULT : FS_POOL_MANAGED);
}

FsResult core_set_priority(FsResource resource, uint32_t priority)
{
    Resource *self = resource_find(resource, 0, NULL);
    if (self && list_is_linked(&self->managed)) {
        uint32_t count = 0;
        const Resource *parts = resource_parts(self, &count);
        for (uint32_t i = 0; i < count; i++) {
            set_allocation_priority(parts[i].storage.video, allocation_priority_of(priority));
        }
    }
    if (self && has_a_priority(self)) {
        self->priority = priority;
    }
    return self ? FS_OK : FS_ERR_INVALIDCALL;
}

FsResult fs_get_priority(FsResource resource, uint32_t *priority)
{
    const Resource *self = resource_find(resource, 0, NULL);
    if (!self || !priority) {
        return FS_ERR_INVALIDCALL;
    }
    *priority = self->priority;
    return FS_OK;
}

FsResult core_evict_managed_resources(FsDevice device)
{
    D3dDevice *self = d3d_device_find(device);
    if (self) {
        resources_evict_managed(self);
    }
    return self ? FS_OK : FS_ERR_INVALIDCALL;
}

FsResult fs_get_available_texture_mem(FsDevice device, uint64_t *size_bytes)
{
    const D3dDevice *self = d3d_device_find(device);
    if (!self || !size_bytes) {
        return FS_ERR_INVALIDCALL;
    }
    const uint64_t total_bytes = self->gpu->kernel->adapter.segments[SEGMENT_VIDEO].size_bytes;
    const uint64_t pool_bytes = self->direct3d->ex ? 0 : self->default_bytes; /* 9Ex pages it */
    const uint64_t used_bytes = MIN(pool_bytes + chains_video_bytes(self), total_bytes);
    /* Microsoft documents it as an estimate, rounded to the nearest megabyte. */
    *size_bytes = (total_bytes - used_bytes + MIB / 2) / MIB * MIB;
    return FS_OK;
}
