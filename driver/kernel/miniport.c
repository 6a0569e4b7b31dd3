/* No other file calls through a miniport's table. */
#include "driver/kernel/miniport.h"

static void emit(Miniport *miniport, MiniportCallRecord call)
{
    call.status_name = status_name(call.status);
    sim_emit(miniport->sim, (ProbeEvent){PROBE_MINIPORT_CALL, .miniport_call = &call});
}

static Status report(Miniport *miniport, Ddi ddi, uint32_t unit, uint32_t flags, Status status)
{
    if (sim_wants_detail(miniport->sim)) {
        emit(miniport, (MiniportCallRecord){ddi, unit, flags, .status = status});
    }
    return status;
}

static Status report_pass(Miniport *miniport, Ddi ddi, uint32_t flags, Status status,
                          uint32_t offset_in, uint32_t offset_out)
{
    if (sim_wants_detail(miniport->sim)) {
        emit(miniport, (MiniportCallRecord){ddi, 0, flags, status, .is_multipass = true,
                                            .offset_in = offset_in, .offset_out = offset_out});
    }
    return status;
}

Status miniport_start(Miniport *miniport, void *physical_device, const KernelInterface *callbacks)
{
    Status status = miniport->driver->DxgkDdiAddDevice(physical_device, &miniport->adapter);
    if (report(miniport, DDI_ADD_DEVICE, 0, 0, status) != STATUS_SUCCESS) {
        miniport->adapter = NULL;
        return status;
    }
    status = miniport->driver->DxgkDdiStartDevice(miniport->adapter, callbacks);
    return report(miniport, DDI_START_DEVICE, 0, 0, status);
}

void miniport_remove(Miniport *miniport)
{
    if (miniport->adapter) {
        miniport->driver->DxgkDdiRemoveDevice(miniport->adapter);
        miniport->adapter = NULL;
        report(miniport, DDI_REMOVE_DEVICE, 0, 0, STATUS_SUCCESS);
    }
}

AdapterInfo miniport_query_adapter(Miniport *miniport)
{
    AdapterInfo info = {0};
    miniport->driver->DxgkDdiQueryAdapterInfo(miniport->adapter, &info);
    report(miniport, DDI_QUERY_ADAPTER_INFO, 0, 0, STATUS_SUCCESS);
    return info;
}

Status miniport_create_allocation(Miniport *miniport, const AllocationDesc *desc,
                                  AllocationInfo *info)
{
    const Status status = miniport->driver->DxgkDdiCreateAllocation(miniport->adapter, desc, info);
    const AllocationDesc *decided = status == STATUS_SUCCESS ? &info->desc : desc;
    const uint32_t flags = (decided->cpu_visible ? ALLOCATION_FLAG_CPU_VISIBLE : 0U) |
                           (decided->keeps_copy ? ALLOCATION_FLAG_PERMANENT_SYS_MEM : 0U);
    return report(miniport, DDI_CREATE_ALLOCATION, 0, flags, status);
}

Status miniport_render(Miniport *miniport, const uint8_t *commands, uint32_t command_bytes,
                       uint32_t *multipass_offset, DmaContents *dma)
{
    const uint32_t offset_in = *multipass_offset;
    const Status status = miniport->driver->DxgkDdiRender(miniport->adapter, commands,
                                                          command_bytes, multipass_offset, dma);
    return report_pass(miniport, DDI_RENDER, 0, status, offset_in, *multipass_offset);
}

Status miniport_render_km(Miniport *miniport, const uint8_t *commands, uint32_t command_bytes,
                          uint32_t *multipass_offset, DmaContents *dma)
{
    const uint32_t offset_in = *multipass_offset;
    const Status status = miniport->driver->DxgkDdiRenderKm(miniport->adapter, commands,
                                                            command_bytes, multipass_offset, dma);
    return report_pass(miniport, DDI_RENDER_KM, 0, status, offset_in, *multipass_offset);
}

Status miniport_present(Miniport *miniport, const DdiPresentArgs *args, DmaContents *dma)
{
    const Status status = miniport->driver->DxgkDdiPresent(miniport->adapter, args, dma);
    return report(miniport, DDI_PRESENT, 0, args->flags, status);
}

Status miniport_build_paging_buffer(Miniport *miniport, const PagingOperation *operation,
                                    uint32_t *multipass_offset, DmaContents *dma)
{
    /* DXGK_BUILDPAGINGBUFFER_OPERATION has one value for a transfer in either direction. */
    static const uint32_t operations[] = {
        [PAGING_TRANSFER_IN] = 0, [PAGING_TRANSFER_OUT] = 0, [PAGING_FILL] = 1,
        [PAGING_DISCARD] = 2,     [PAGING_MAP] = 5,          [PAGING_UNMAP] = 6,
    };
    const uint32_t offset_in = *multipass_offset;
    const Status status = miniport->driver->DxgkDdiBuildPagingBuffer(miniport->adapter, operation,
                                                                     multipass_offset, dma);
    return report_pass(miniport, DDI_BUILD_PAGING_BUFFER, operations[operation->kind], status,
                       offset_in, *multipass_offset);
}

void miniport_patch(Miniport *miniport, const DmaContents *dma)
{
    miniport->driver->DxgkDdiPatch(miniport->adapter, dma);
    report(miniport, DDI_PATCH, 0, 0, STATUS_SUCCESS);
}

void miniport_release_dma_buffer(Miniport *miniport, DmaContents *dma)
{
    miniport->driver->DxgkDdiReleaseDmaBuffer(miniport->adapter, dma);
    report(miniport, DDI_RELEASE_DMA_BUFFER, 0, 0, STATUS_SUCCESS);
}

void miniport_submit(Miniport *miniport, const Submission *submission)
{
    miniport->driver->DxgkDdiSubmitCommand(miniport->adapter, submission);
    report(miniport, DDI_SUBMIT_COMMAND, submission->node, submission->flags, STATUS_SUCCESS);
}

void miniport_preempt(Miniport *miniport, NodeId node)
{
    miniport->driver->DxgkDdiPreemptCommand(miniport->adapter, node);
    report(miniport, DDI_PREEMPT_COMMAND, node, 0, STATUS_SUCCESS);
}

CompletedFence miniport_query_fence(Miniport *miniport, NodeId node)
{
    const CompletedFence fence =
        miniport->driver->DxgkDdiQueryCurrentFence(miniport->adapter, node);
    report(miniport, DDI_QUERY_CURRENT_FENCE, node, 0, STATUS_SUCCESS);
    return fence;
}

void miniport_interrupt(Miniport *miniport)
{
    miniport->driver->DxgkDdiInterruptRoutine(miniport->adapter);
    report(miniport, DDI_INTERRUPT_ROUTINE, 0, 0, STATUS_SUCCESS);
}

void miniport_explain_fault(Miniport *miniport, NodeId node)
{
    miniport->driver->DxgkDdiCollectDbgInfo(miniport->adapter, node);
    report(miniport, DDI_COLLECT_DBG_INFO, node, 0, STATUS_SUCCESS);
}

/* A reset overtakes a preemption or a fault that the DPC has yet to see. */
bool miniport_reset_engine(Miniport *miniport, NodeId node)
{
    const Status status = miniport->driver->DxgkDdiResetEngine(miniport->adapter, node);
    miniport->report.nodes[node] = (NodeReport){0};
    return report(miniport, DDI_RESET_ENGINE, node, 0, status) == STATUS_SUCCESS;
}

void miniport_reset_adapter(Miniport *miniport)
{
    miniport->driver->DxgkDdiResetFromTimeout(miniport->adapter);
    for (NodeId node = 0; node < NODE_COUNT; node++) {
        miniport->report.nodes[node] = (NodeReport){0};
    }
    report(miniport, DDI_RESET_FROM_TIMEOUT, 0, 0, STATUS_SUCCESS);
}

bool miniport_check_source_mode(Miniport *miniport, uint32_t source, const VideoTiming *mode,
                                Error *error)
{
    const bool supported =
        miniport->driver->DxgkDdiIsSupportedVidPn(miniport->adapter, source, mode, error);
    report(miniport, DDI_IS_SUPPORTED_VIDPN, source == SOURCE_ALONE ? 0 : source, 0,
           supported ? STATUS_SUCCESS : STATUS_GRAPHICS_VIDPN_MODALITY_NOT_SUPPORTED);
    return supported;
}

Status miniport_commit_mode(Miniport *miniport, uint32_t source, const VideoTiming *mode)
{
    const Status status = miniport->driver->DxgkDdiCommitVidPn(miniport->adapter, source, mode);
    return report(miniport, DDI_COMMIT_VIDPN, source, 0, status);
}

void miniport_set_gamma_ramp(Miniport *miniport, uint32_t source, const uint32_t *ramp)
{
    miniport->driver->DxgkDdiUpdateActiveVidPnPresentPath(miniport->adapter, source, ramp);
    report(miniport, DDI_UPDATE_PRESENT_PATH, source, 0, STATUS_SUCCESS);
}

void miniport_set_refresh_range(Miniport *miniport, uint32_t source, uint64_t shortest_ps,
                                uint64_t longest_ps)
{
    miniport->driver->DxgkDdiSetRefreshRange(miniport->adapter, source, shortest_ps, longest_ps);
    report(miniport, DDI_SET_REFRESH_RANGE, source, 0, STATUS_SUCCESS);
}

Status miniport_set_source_address(Miniport *miniport, const SourceAddress *request)
{
    const Status status =
        miniport->driver->DxgkDdiSetVidPnSourceAddress(miniport->adapter, request);
    return report(miniport, DDI_SET_SOURCE_ADDRESS, request->source, request->flags, status);
}

const char *miniport_check_planes(Miniport *miniport, uint32_t source, const PlaneRequest *layers)
{
    const char *refusal =
        miniport->driver->DxgkDdiCheckMultiPlaneOverlaySupport(miniport->adapter, source, layers);
    report(miniport, DDI_CHECK_OVERLAY_SUPPORT, source, 0,
           refusal ? STATUS_INVALID_PARAMETER : STATUS_SUCCESS);
    return refusal;
}

Status miniport_set_planes(Miniport *miniport, const PlanesRequest *request)
{
    const Status status = miniport->driver->DxgkDdiSetVidPnSourceAddressWithMultiPlaneOverlay(
        miniport->adapter, request);
    return report(miniport, DDI_SET_SOURCE_ADDRESS_WITH_OVERLAY, request->source, request->flags,
                  status);
}

void miniport_cancel_flips(Miniport *miniport, uint32_t source, uint32_t first_flip_id)
{
    miniport->driver->DxgkDdiCancelFlips(miniport->adapter, source, first_flip_id);
    report(miniport, DDI_CANCEL_FLIPS, source, 0, STATUS_SUCCESS);
}

bool miniport_next_flip_outcome(Miniport *miniport, uint32_t source, FlipOutcome *outcome)
{
    const bool found =
        miniport->driver->DxgkDdiUpdateFlipQueueLog(miniport->adapter, source, outcome);
    report(miniport, DDI_UPDATE_FLIP_QUEUE_LOG, source, 0, STATUS_SUCCESS);
    return found;
}

ScanoutStatus miniport_scanout_status(Miniport *miniport, uint32_t source)
{
    const ScanoutStatus scanout = miniport->driver->DxgkDdiGetScanLine(miniport->adapter, source);
    report(miniport, DDI_GET_SCAN_LINE, source, 0, STATUS_SUCCESS);
    return scanout;
}

void miniport_control_vsync_interrupt(Miniport *miniport, uint32_t source, bool every_refresh)
{
    miniport->driver->DxgkDdiControlInterrupt(miniport->adapter, source, every_refresh);
    report(miniport, DDI_CONTROL_INTERRUPT, source, every_refresh, STATUS_SUCCESS);
}

Status miniport_set_pointer_shape(Miniport *miniport, const PointerShape *shape)
{
    const Status status = miniport->driver->DxgkDdiSetPointerShape(miniport->adapter, shape);
    return report(miniport, DDI_SET_POINTER_SHAPE, shape->source, shape->flags, status);
}

Status miniport_set_pointer_position(Miniport *miniport, const PointerPosition *position)
{
    const Status status = miniport->driver->DxgkDdiSetPointerPosition(miniport->adapter, position);
    return report(miniport, DDI_SET_POINTER_POSITION, position->source, position->visible, status);
}
