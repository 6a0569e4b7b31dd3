/* What an adapter can do, and the wait for its vertical blank. */
#include "driver/kmt/objects.h"

_Static_assert((int)FS_MAX_WAITFORVERTICALBLANK_OBJECTS == MAX_VBLANK_WAIT_EVENTS,
               "the public limit is the kernel's");

FsResult fs_kmt_query_adapter_info(FsMachine machine, uint32_t adapter, FsKmtAdapterInfo *info)
{
    const Host *host = object_find(machine, OBJECT_MACHINE);
    if (!host || !info) {
        return FS_ERR_INVALIDCALL;
    }
    if (adapter >= host->desktop->output_count) {
        return refuse_with(host, FS_STATUS_INVALID_PARAMETER, "QueryAdapterInfo",
                           "there is no such adapter");
    }
    const Output *output = &host->desktop->outputs[adapter];
    const AdapterInfo *caps = &output->kernel->adapter;
    *info = (FsKmtAdapterInfo){
        .card = output->card,
        .vid_pn_source_id = output->head,
        .direct_flip_support = kernel_supports_direct_flip(output->kernel),
        .max_overlay_planes = caps->max_overlay_planes,
        .max_queued_flip_on_vsync = caps->max_queued_flips,
        .flip_caps = caps->flip_caps,
        .presentation_caps = caps->presentation_caps,
    };
    for (SegmentId id = SEGMENT_VIDEO; id < SEGMENT_COUNT; id++) {
        const SegmentDescriptor *segment = &caps->segments[id];
        info->segments[info->segment_count++] =
            (FsSegmentDesc){segment->base, segment->size_bytes, segment->flags};
    }
    return FS_OK;
}

FsResult core_kmt_check_direct_flip_support(FsKmtDevice device, FsAllocation application,
                                            FsAllocation compositor, uint32_t flags)
{
    static const char call[] = "CheckDirectFlipSupport";
    const KmtDevice *self = kmt_device_find(device);
    const KmtAllocation *offered = object_find(application, OBJECT_ALLOCATION);
    const KmtAllocation *shown = object_find(compositor, OBJECT_ALLOCATION);
    if (!self || !offered || !shown || offered->device != self || shown->device != self) {
        return FS_ERR_INVALIDCALL;
    }
    if (flags & ~(uint32_t)FS_CHECK_DIRECT_FLIP_IMMEDIATE) {
        return refuse_with(self->object.host, FS_E_INVALIDARG, call, "a flag is unknown");
    }
    const char *why =
        device_check_direct_flip(self->gpu, &offered->info.desc, &shown->info.desc, flags);
    return why ? refuse_with(self->object.host, FS_DXGI_ERROR_UNSUPPORTED, call, why) : FS_OK;
}

FsResult core_kmt_wait_for_vertical_blank(FsMachine machine, uint32_t adapter, uint32_t event_count,
                                          const FsEvent *events, Operation *operation)
{
    static const char call[] = "WaitForVerticalBlankEvent2";
    Host *host = object_find(machine, OBJECT_MACHINE);
    if (!host || (event_count > 0 && !events)) {
        return FS_ERR_INVALIDCALL;
    }
    if (adapter >= host->desktop->output_count || event_count > MAX_VBLANK_WAIT_EVENTS) {
        return refuse_with(host, FS_STATUS_INVALID_PARAMETER, call,
                           "give an adapter that exists, and at most 8 events");
    }
    Event *awaited[MAX_VBLANK_WAIT_EVENTS] = {0};
    for (uint32_t i = 0; i < event_count; i++) {
        const KmtEvent *event = object_find(events[i], OBJECT_EVENT);
        if (!event || event->object.host != host) {
            return refuse(host, call, "a handle names no event of this machine");
        }
        awaited[i] = event->event;
    }
    host->is_used = true;
    return flip_queue_wait_for_vblank(host->desktop->outputs[adapter].compositor.display, awaited,
                                      event_count, operation);
}
