/* Allocations and their locks. */
#include <stdlib.h>

#include "driver/kmt/formats.h"
#include "driver/kmt/objects.h"
#include "driver/runtime/lock.h"

/* Microsoft's five priorities are the first five multiples of this. */
#define PRIORITY_STEP FS_ALLOCATIONPRIORITY_MINIMUM

static KmtAllocation *find(FsAllocation handle)
{
    return object_find(handle, OBJECT_ALLOCATION);
}

static void destroy(Object *object)
{
    KmtAllocation *self = (KmtAllocation *)object;
    allocation_release(self->owned);
    object_drop_hold(&self->device->object);
    free(self);
}

/* A priority between two of the five counts as the lower. */
static AllocationPriority priority_from(uint32_t priority)
{
    const int steps = (int)MIN(MAX(priority / PRIORITY_STEP, 1), ALLOCATION_PRIORITY_COUNT);
    return priority ? (AllocationPriority)(ALLOCATION_MINIMUM + steps - 1) : ALLOCATION_NORMAL;
}

static AllocationDesc desc_from(const FsAllocationDesc *desc)
{
    return (AllocationDesc){
        .width = desc->width,
        .height = desc->height,
        .format = desc->format ? format_from_dxgi(desc->format) : format_from_ddi(desc->ddi_format),
        .cpu_visible = desc->flags & FS_ALLOCATION_CPU_VISIBLE,
        .gdi_type = (GdiSurfaceType)desc->gdi_type,
        .source = desc->vid_pn_source_id,
        .samples = desc->samples,
        .tiled = desc->tiled,
        .compressed = desc->compressed,
        .priority = priority_from(desc->priority),
        .keeps_copy = desc->flags & FS_ALLOCATION_PERMANENT_SYS_MEM,
        .max_instances = desc->maximum_renaming_list_length,
    };
}

static FsAllocationDesc desc_to(const AllocationDesc *desc)
{
    return (FsAllocationDesc){
        .width = desc->width,
        .height = desc->height,
        .format = format_to_dxgi(desc->format),
        .ddi_format = format_to_ddi(desc->format),
        .flags = (desc->cpu_visible ? FS_ALLOCATION_CPU_VISIBLE : 0U) |
                 (desc->keeps_copy ? FS_ALLOCATION_PERMANENT_SYS_MEM : 0U),
        .gdi_type = desc->gdi_type,
        .priority = (uint32_t)(desc->priority - ALLOCATION_MINIMUM + 1) * PRIORITY_STEP,
        .maximum_renaming_list_length = desc->max_instances,
        .vid_pn_source_id = desc->source,
        .samples = desc->samples,
        .tiled = desc->tiled,
        .compressed = desc->compressed,
    };
}

/* NULL if the description can go to the miniport, which checks the rest; else why not. */
static const char *desc_refusal(const Kernel *kernel, const FsAllocationDesc *desc)
{
    if ((desc->format && desc->ddi_format) || desc_from(desc).format == FORMAT_NONE) {
        return "give either an FS_DXGI_FORMAT in `format` or an FS_D3DDDIFMT in `ddi_format`";
    }
    if (desc->flags & ~(uint32_t)(FS_ALLOCATION_CPU_VISIBLE | FS_ALLOCATION_PERMANENT_SYS_MEM)) {
        return "a flag is unknown";
    }
    return desc->vid_pn_source_id >= kernel->source_count ? "the card has no such source" : NULL;
}

FsResult core_kmt_create_allocation(FsKmtDevice device, const FsAllocationDesc *desc,
                                    FsAllocation *allocation)
{
    KmtDevice *owner = kmt_device_find(device);
    if (!owner || !desc || !allocation) {
        return FS_ERR_INVALIDCALL;
    }
    *allocation = 0;
    Host *host = owner->object.host;
    const char *why = desc_refusal(owner->gpu->kernel, desc);
    if (why) {
        return refuse_with(host, FS_STATUS_INVALID_PARAMETER, "CreateAllocation", why);
    }
    Allocation *owned = NULL;
    const Status status = device_create_allocation(owner->gpu, desc_from(desc), &owned);
    KmtAllocation *made = status == STATUS_SUCCESS ? malloc(sizeof *made) : NULL;
    if (!made) {
        allocation_release(owned);
        return status == STATUS_SUCCESS ? STATUS_NO_MEMORY : status;
    }
    *made = (KmtAllocation){
        {OBJECT_ALLOCATION, host, .destroy = destroy}, owner, owned->info, .owned = owned};
    object_hold(&owner->object);
    return object_get_handle(&made->object, allocation);
}

FsResult fs_kmt_get_allocation_info(FsAllocation allocation, FsAllocationInfo *info)
{
    const KmtAllocation *self = find(allocation);
    if (!self || !info) {
        return FS_ERR_INVALIDCALL;
    }
    *info =
        (FsAllocationInfo){desc_to(&self->info.desc), self->info.pitch_bytes, self->info.segment,
                           self->info.size_bytes, self->info.alignment_bytes};
    return FS_OK;
}

/* A recording has what was written only at the unlock, so the GPU must not read it any sooner. */
FsResult kmt_allocation_use(const KmtDevice *device, FsAllocation handle, const char *call,
                            Allocation **allocation)
{
    KmtAllocation *self = find(handle);
    if (!self || self->device != device) {
        return refuse(device->object.host, call, "a handle names no allocation of this device");
    }
    if (self->mapped) {
        return refuse(device->object.host, call, "an allocation is locked; unlock it first");
    }
    *allocation = self->owned;
    return self->owned ? STATUS_SUCCESS : self->get_buffer(self, allocation);
}

FsResult core_kmt_lock(FsAllocation allocation, uint32_t flags, FsLocked *locked,
                       Operation *operation)
{
    KmtAllocation *self = find(allocation);
    if (!self || !locked) {
        return FS_ERR_INVALIDCALL;
    }
    Allocation *lent = NULL;
    MappedSurface mapped = {0};
    FsResult result = kmt_allocation_use(self->device, allocation, "Lock", &lent);
    if (result == FS_OK) {
        result = device_lock(self->device->gpu, self->owned ? &self->owned : &lent, flags, &mapped,
                             operation);
    }
    if (result == FS_OK) {
        self->mapped = mapped.pixels;
        self->is_mapped_for_writing = !(flags & FS_KMT_LOCK_READ_ONLY);
    }
    *locked = (FsLocked){mapped.pixels, .pitch_bytes = mapped.pitch_bytes};
    return result;
}

FsResult core_kmt_unlock(FsAllocation allocation)
{
    KmtAllocation *self = find(allocation);
    if (!self) {
        return FS_ERR_INVALIDCALL;
    }
    if (!self->mapped) {
        return refuse_with(self->object.host, FS_STATUS_INVALID_PARAMETER, "Unlock",
                           "the allocation is not locked");
    }
    self->mapped = NULL;
    return FS_OK;
}
