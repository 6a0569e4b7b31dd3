#include "api/listener.h"

#include "driver/ddi/ddi.h"
#include "sim/timebase.h"

static uint64_t ns_or_zero(uint64_t time_ps)
{
    return time_ps == NEVER_PS ? 0 : time_ps / PS_PER_NS;
}

static FsProbeStream stream_from(const StreamInfo *stream)
{
    return (FsProbeStream){stream->index, stream->process_id, stream->output};
}

static FsProbeFrame frame_from(const FrameRecord *frame)
{
    const bool is_displayed = frame->fate == FRAME_DISPLAYED;
    return (FsProbeFrame){
        .stream = stream_from(frame->stream),
        .number = frame->number,
        .sync_interval = frame->sync_interval,
        .present_flags = frame->present_flags,
        .present_ns = ns_or_zero(frame->present_ps),
        .gpu_done_ns = ns_or_zero(frame->gpu_done_ps),
        .displayed_ns = is_displayed ? ns_or_zero(frame->displayed_ps) : 0,
        .is_displayed = is_displayed,
        .refresh = is_displayed ? frame->refresh : 0,
        .present_mode = present_mode_info(frame->mode)->name,
        .cause = frame_causes[frame->cause].name,
    };
}

static FsProbeRefresh refresh_from(const ScanoutRecord *scanout, uint32_t monitor)
{
    return (FsProbeRefresh){monitor, screen_from_scanout(scanout), scanout->underrun,
                            scanout->self_refreshed};
}

static FsProbePath path_from(const PathRecord *path)
{
    return (FsProbePath){stream_from(path->stream), present_mode_info(path->mode)->name,
                         path->refusal ? path->refusal : ""};
}

static FsProbeMiniportCall call_from(const MiniportCallRecord *call,
                                     char flag_names[DDI_FLAGS_TEXT_BYTES])
{
    ddi_name_flags(call->ddi, call->flags, flag_names);
    return (FsProbeMiniportCall){
        ddi_info(call->ddi)->name, call->unit,      call->flags, flag_names, call->status,
        call->offset_in,           call->offset_out};
}

static FsProbeDma dma_from(const DmaRecord *dma)
{
    const Submission *submission = dma->submission;
    return (FsProbeDma){
        .node_ordinal = submission->node,
        .submission_fence_id = submission->fence_id,
        .flags = submission->flags,
        .is_system = submission->for_system,
        .physical_address = submission->address,
        .bytes = dma->contents->bytes,
        .start_offset = submission->start_bytes,
        .end_offset = submission->length_bytes,
        .patch_locations = (const FsPatchLocation *)dma->contents->patches,
        .patch_location_count = dma->contents->patch_count,
    };
}

/* 0 for an event that is not public. */
static uint32_t public_type(ProbeType type)
{
    static const uint32_t types[] = {
        [PROBE_FRAME_PRESENTED] = FS_PROBE_FRAME_PRESENTED,
        [PROBE_FRAME_RETIRED] = FS_PROBE_FRAME_RETIRED,
        [PROBE_SCANOUT] = FS_PROBE_REFRESH,
        [PROBE_PATH] = FS_PROBE_PATH,
        [PROBE_DRIVER_MESSAGE] = FS_PROBE_MESSAGE,
        [PROBE_MINIPORT_CALL] = FS_PROBE_MINIPORT_CALL,
        [PROBE_DMA_SUBMITTED] = FS_PROBE_DMA_SUBMITTED,
    };
    return type < COUNT_OF(types) ? types[type] : 0;
}

void listener_notify(const Listener *listener, const ProbeEvent *event)
{
    FsProbeEvent told = {public_type(event->type) & listener->mask, event->card,
                         .time_ns = event->time_ps / PS_PER_NS};
    union {
        FsProbeFrame frame;
        FsProbeRefresh refresh;
        FsProbePath path;
        FsProbeMiniportCall call;
        FsProbeDma dma;
    } record;
    char flag_names[DDI_FLAGS_TEXT_BYTES];
    switch (told.type) {
    case FS_PROBE_FRAME_PRESENTED:
    case FS_PROBE_FRAME_RETIRED:
        record.frame = frame_from(event->frame);
        told.frame = &record.frame;
        break;
    case FS_PROBE_REFRESH:
        record.refresh = refresh_from(event->scanout, event->monitor);
        told.refresh = &record.refresh;
        break;
    case FS_PROBE_PATH:
        record.path = path_from(event->path);
        told.path = &record.path;
        break;
    case FS_PROBE_MESSAGE:
        told.message = event->message;
        break;
    case FS_PROBE_MINIPORT_CALL:
        record.call = call_from(event->miniport_call, flag_names);
        told.miniport_call = &record.call;
        break;
    case FS_PROBE_DMA_SUBMITTED:
        record.dma = dma_from(event->dma);
        told.dma = &record.dma;
        break;
    default:
        return;
    }
    listener->callback(listener->context, &told);
}
