/*
 * The MANAGED pool. The system copy is the truth, and a use brings the video copy up to date. That
 * copy ranks below the DEFAULT pool, so the kernel evicts it first.
 */
#include "driver/d3d9/resource.h"
#include "driver/runtime/blt.h"

static FsResult upload(Resource *part, uint32_t priority)
{
    Storage *storage = &part->storage;
    if (!storage->video) {
        const FsResult result = storage_add_video(
            storage, part->device, priority > 0 ? ALLOCATION_LOW : ALLOCATION_MINIMUM);
        if (result != FS_OK) {
            return result;
        }
        part->dirty = true;
    }
    const Rect all = allocation_rect(storage->video);
    const Status status =
        part->dirty ? device_blt(part->device->gpu, &(BltArgs){storage->system, all, storage->video,
                                                               .target_rect = all})
                    : STATUS_SUCCESS;
    /* Whoever has it locked may write yet more. */
    part->dirty &= status != STATUS_SUCCESS || resource_is_locked(part);
    return d3d_device_drawn(part->device, status);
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
        result = upload(&parts[i], resource->priority);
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

/* An allocation's priority is fixed, so one that changes rank is uploaded anew. */
FsResult core_set_priority(FsResource resource, uint32_t priority)
{
    Resource *self = resource_find(resource, 0, NULL);
    if (self && list_is_linked(&self->managed)) {
        if ((priority > 0) != (self->priority > 0)) {
            evict(self);
        }
        self->priority = priority;
    }
    return self ? FS_OK : FS_ERR_INVALIDCALL;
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
    *size_bytes =
        self->gpu->kernel->adapter.segments[SEGMENT_VIDEO].size_bytes - self->default_bytes;
    return FS_OK;
}
