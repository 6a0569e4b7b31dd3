/* Present, the frame latency that paces it, and what became of its frames. */
#include "driver/compositor/span.h"
#include "driver/dxgi/chain.h"

#define PS_PER_100_NS (100 * PS_PER_NS)

static bool has_inverted_rect(const PresentArgs *args)
{
    bool found = false;
    for (uint32_t i = 0; args->dirty_rects && i < args->dirty_count; i++) {
        found |= !rect_is_well_ordered(args->dirty_rects[i]);
    }
    return found;
}

FsResult core_dxgi_present1(FsDxgiSwapChain chain, uint32_t sync_interval, uint32_t flags,
                            const FsDxgiPresentParameters *parameters, Operation *operation)
{
    DxgiChain *self = dxgi_chain_find(chain);
    if (!self || !parameters) {
        return FS_ERR_INVALIDCALL;
    }
    if (parameters->scroll_rect || parameters->scroll_offset) {
        return refuse_with(self->object.host, FS_DXGI_ERROR_UNSUPPORTED, "Present1",
                           "scrolling is not modelled; draw what scrolled, as a dirty rectangle");
    }
    const PresentArgs args = {sync_interval,
                              flags,
                              (const Rect *)parameters->dirty_rects,
                              parameters->dirty_rects_count,
                              .duration_ps = self->present_duration_ps,
                              .forced = window_chain_forced_sync(&self->in_window)};
    if (has_inverted_rect(&args)) {
        return refuse_with(self->object.host, FS_DXGI_ERROR_INVALID_CALL, "Present1",
                           "a dirty rectangle ends before it begins");
    }
    const Status status = window_chain_present(&self->in_window, NULL, args, operation);
    if (status != STATUS_SUCCESS && status != DXGI_STATUS_OCCLUDED) {
        return status;
    }
    if (!(flags & PRESENT_TEST)) {
        dxgi_chain_follow_path(self);
    }
    return status == DXGI_STATUS_OCCLUDED && !window_chain_has_visible_sibling(&self->in_window)
               ? status
               : FS_OK;
}

FsResult core_dxgi_present(FsDxgiSwapChain chain, uint32_t sync_interval, uint32_t flags,
                           Operation *operation)
{
    return core_dxgi_present1(chain, sync_interval, flags, &(FsDxgiPresentParameters){0},
                              operation);
}

FsResult core_dxgi_set_present_duration(FsDxgiSwapChain chain, uint32_t duration_100ns)
{
    DxgiChain *self = dxgi_chain_find(chain);
    if (!self) {
        return FS_ERR_INVALIDCALL;
    }
    self->present_duration_ps = duration_100ns * PS_PER_100_NS;
    return FS_OK;
}

FsResult core_dxgi_device_set_maximum_frame_latency(FsKmtDevice device, uint32_t frames)
{
    const KmtDevice *self = kmt_device_find(device);
    return self ? device_set_frame_latency(self->gpu, frames) : FS_ERR_INVALIDCALL;
}

FsResult fs_dxgi_device_get_maximum_frame_latency(FsKmtDevice device, uint32_t *frames)
{
    const KmtDevice *self = kmt_device_find(device);
    if (!self || !frames) {
        return FS_ERR_INVALIDCALL;
    }
    *frames = self->gpu->frame_latency;
    return FS_OK;
}

FsResult core_dxgi_set_maximum_frame_latency(FsDxgiSwapChain chain, uint32_t frames)
{
    const DxgiChain *self = dxgi_chain_find(chain);
    return self ? swap_chain_set_frame_latency(runtime_chain(self), frames) : FS_ERR_INVALIDCALL;
}

FsResult fs_dxgi_get_maximum_frame_latency(FsDxgiSwapChain chain, uint32_t *frames)
{
    const DxgiChain *self = dxgi_chain_find(chain);
    if (!self || !frames) {
        return FS_ERR_INVALIDCALL;
    }
    if (!(self->desc.flags & SWAP_CHAIN_WAITABLE)) {
        return refuse_with(self->object.host, FS_DXGI_ERROR_INVALID_CALL, "GetMaximumFrameLatency",
                           "the chain has no waitable object, so ask its device");
    }
    *frames = runtime_chain(self)->queue->frame_latency;
    return FS_OK;
}

static Status wait_for_frame_latency(KmtEvent *event, uint64_t timeout_ps, Operation *operation)
{
    return swap_chain_wait(runtime_chain(CONTAINER_OF(event, DxgiChain, waitable)), timeout_ps,
                           operation);
}

static void release_waitable(Object *object)
{
    object_drop_hold(&CONTAINER_OF(object, DxgiChain, waitable.object)->object);
}

FsResult core_dxgi_get_frame_latency_waitable_object(FsDxgiSwapChain chain, FsEvent *event)
{
    DxgiChain *self = dxgi_chain_find(chain);
    if (!self || !event) {
        return FS_ERR_INVALIDCALL;
    }
    *event = 0;
    KmtEvent *waitable = &self->waitable;
    if (waitable->object.holds == 0) {
        *waitable = (KmtEvent){{OBJECT_EVENT, self->object.host, .destroy = release_waitable},
                               .wait = wait_for_frame_latency};
        const Status status = swap_chain_waitable(runtime_chain(self), &waitable->event);
        if (status != STATUS_SUCCESS) {
            return status;
        }
        object_hold(&self->object);
    }
    return object_get_handle(&waitable->object, event);
}

FsResult core_dxgi_get_frame_statistics(FsDxgiSwapChain chain, FsDxgiFrameStatistics *statistics)
{
    const DxgiChain *self = dxgi_chain_find(chain);
    if (!self || !statistics) {
        return FS_ERR_INVALIDCALL;
    }
    FrameStatistics wide;
    const Status status = swap_chain_statistics(runtime_chain(self), &wide);
    *statistics = (FsDxgiFrameStatistics){
        low_dword(wide.present_count), low_dword(wide.present_refresh_count),
        low_dword(wide.sync_refresh_count),
        .sync_qpc_time = (int64_t)(wide.sync_time_ps / PS_PER_NS)};
    return status;
}

FsResult fs_dxgi_get_last_present_count(FsDxgiSwapChain chain, uint32_t *count)
{
    const DxgiChain *self = dxgi_chain_find(chain);
    if (!self || !count) {
        return FS_ERR_INVALIDCALL;
    }
    *count = low_dword(runtime_chain(self)->queue->presented);
    return FS_OK;
}

static FsDxgiPath path_on_plane(PresentMode mode)
{
    if (mode == PRESENT_MODE_INDEPENDENT_FLIP) {
        return FS_DXGI_PATH_DIRECT_FLIP;
    }
    return mode == PRESENT_MODE_OVERLAY_FLIP ? FS_DXGI_PATH_OVERLAY : FS_DXGI_PATH_EXCLUSIVE;
}

static FsDxgiPath path_of(const Window *window)
{
    if (window->planned.role == ROLE_ABSENT) {
        return FS_DXGI_PATH_NONE;
    }
    if (window->planned.role == ROLE_ON_PLANE) {
        return path_on_plane(window->planned.grant.mode);
    }
    if (window->chain->queue->occluded) {
        return FS_DXGI_PATH_HIDDEN;
    }
    return swap_effect_flips(window->chain->effect) ? FS_DXGI_PATH_COMPOSED : FS_DXGI_PATH_COPY;
}

#define SAME_REASON(name) ((int)REASON_##name == (int)FS_DXGI_REASON_##name)

_Static_assert(SAME_REASON(NONE) && SAME_REASON(COPY_MODEL) && SAME_REASON(ALWAYS_COMPOSED) &&
                   SAME_REASON(NO_DIRECT_FLIP) && SAME_REASON(NOT_COVERING) &&
                   SAME_REASON(TRANSLUCENT) && SAME_REASON(WINDOW_ON_TOP) &&
                   SAME_REASON(NO_FREE_PLANE) && SAME_REASON(NO_IMMEDIATE_FLIP) &&
                   SAME_REASON(SPANS_MONITORS) && SAME_REASON(HIDDEN) &&
                   SAME_REASON(SCREEN_TAKEN) && SAME_REASON(INCOMPATIBLE) &&
                   SAME_REASON(CANNOT_SCAN),
               "an FsDxgiReason is the compositor's RefusalReason");

FsResult fs_dxgi_get_path(FsDxgiSwapChain chain, FsDxgiPathInfo *info)
{
    const DxgiChain *self = dxgi_chain_find(chain);
    if (!self || !info) {
        return FS_ERR_INVALIDCALL;
    }
    const Window *window = &self->in_window.on_desktop;
    /* A window that is hidden on its own monitor may be composed on another. */
    const Mirror *mirror = window->planned.role == ROLE_HIDDEN ? span_visible_mirror(window) : NULL;
    const PlaneRefusal refusal = (mirror ? &mirror->window : window)->planned.refusal;
    *info = (FsDxgiPathInfo){path_of(window), refusal.reason, refusal.text ? refusal.text : ""};
    return FS_OK;
}
