/* The verifier's two tables, and its checks of what a miniport says about itself. */
#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "driver/verifier/state.h"

Status verifier_fail(Verifier *verifier, Ddi ddi, const char *format, ...)
{
    Error error;
    char cause[sizeof error.text / 2];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    error_set(&error, "the miniport broke a contract of %s at %.6f s: %s", ddi_info(ddi)->name,
              from_ps(sim_now_ps(verifier->sim), PS_PER_S), cause);
    timebase_fail(verifier->sim->time, &error);
    return STATUS_DRIVER_INTERNAL_ERROR;
}

bool verifier_check_past(Verifier *verifier, Ddi ddi, const char *what, uint64_t time_ps)
{
    const bool is_past = time_ps <= sim_now_ps(verifier->sim);
    if (!is_past) {
        verifier_fail(verifier, ddi,
                      "it puts %s at %.6f s, which is in the future; times are in picoseconds",
                      what, from_ps(time_ps, PS_PER_S));
    }
    return is_past;
}

/* clang-format off */
/* A callback or an entry with nothing to check. For one with no result, `keyword` is empty. */
#define PASS_UP(keyword, type, name, parameters, ...)                      \
    static type pass_##name parameters                                     \
    {                                                                      \
        const KernelInterface *kernel = &((Verifier *)handle)->kernel;     \
        keyword kernel->DxgkCb##name(kernel->device_handle, __VA_ARGS__);  \
    }
#define PASS_DOWN(keyword, type, name, parameters, ...)                    \
    static type pass_##name parameters                                     \
    {                                                                      \
        const Verifier *verifier = verifier_of(adapter);                   \
        keyword verifier->driver->DxgkDdi##name(verifier->adapter, __VA_ARGS__); \
    }

PASS_UP(return, uint32_t, ReadRegister, (void *handle, uint32_t address), address)
PASS_UP(return, uint8_t *, MapMemory, (void *handle, uint64_t address, uint64_t size_bytes), address, size_bytes)
PASS_UP(return, Status, AllocateContiguousMemory, (void *handle, uint64_t size_bytes, uint64_t *address), size_bytes, address)
PASS_UP(return, uint32_t, ReadSetting, (void *handle, const char *name, uint32_t fallback), name, fallback)
PASS_UP(, void, LogGdiCommand, (void *handle, const GdiRecord *command), command)
PASS_UP(, void, LogBadBuffer, (void *handle, const BadBufferRecord *buffer), buffer)
PASS_UP(, void, AddToCounter, (void *handle, MiniportCounter counter, uint32_t amount), counter, amount)

PASS_DOWN(, void, ReleaseDmaBuffer, (Adapter *adapter, DmaContents *dma), dma)
PASS_DOWN(, void, PreemptCommand, (Adapter *adapter, NodeId node), node)
PASS_DOWN(, void, CollectDbgInfo, (Adapter *adapter, NodeId node), node)
PASS_DOWN(return, Status, ResetEngine, (Adapter *adapter, NodeId node), node)
PASS_DOWN(return, Status, CommitVidPn, (Adapter *adapter, uint32_t source, const VideoTiming *mode), source, mode)
PASS_DOWN(, void, UpdateActiveVidPnPresentPath, (Adapter *adapter, uint32_t source, const uint32_t *ramp), source, ramp)
PASS_DOWN(, void, SetRefreshRange, (Adapter *adapter, uint32_t source, uint64_t shortest_ps, uint64_t longest_ps), source, shortest_ps, longest_ps)
PASS_DOWN(return, const char *, CheckMultiPlaneOverlaySupport, (Adapter *adapter, uint32_t source, const PlaneRequest *layers), source, layers)
PASS_DOWN(, void, CancelFlips, (Adapter *adapter, uint32_t source, uint32_t first_flip_id), source, first_flip_id)
PASS_DOWN(, void, ControlInterrupt, (Adapter *adapter, uint32_t source, bool every_refresh), source, every_refresh)
PASS_DOWN(return, Status, SetPointerShape, (Adapter *adapter, const PointerShape *shape), shape)
PASS_DOWN(return, Status, SetPointerPosition, (Adapter *adapter, const PointerPosition *position), position)
/* clang-format on */

/* The hardware ignores such a write, so it is worth a message and no more. */
static bool write_register(void *handle, uint32_t address, uint32_t value)
{
    const Verifier *verifier = handle;
    const KernelInterface *kernel = &verifier->kernel;
    const bool written = kernel->DxgkCbWriteRegister(kernel->device_handle, address, value);
    if (!written) {
        driver_message(verifier->sim, "the miniport wrote to %#x, which is no writable register",
                       address);
    }
    return written;
}

/* A miniport's words end up in terminals and pages, so they go through error_set(). */
static void debug_message(void *handle, Status status, const char *message)
{
    const KernelInterface *kernel = &((Verifier *)handle)->kernel;
    Error printable;
    error_set(&printable, "%s", message);
    kernel->DxgkCbDebugMessage(kernel->device_handle, status, printable.text);
}

static bool is_supported_vidpn(Adapter *adapter, uint32_t source, const VideoTiming *mode,
                               Error *error)
{
    const Verifier *verifier = verifier_of(adapter);
    Error cause = {"the miniport does not support the mode"};
    return verifier->driver->DxgkDdiIsSupportedVidPn(verifier->adapter, source, mode, &cause) ||
           FAIL(error, "%.*s", (int)sizeof cause.text - 1, cause.text);
}

static Status add_device(void *physical_device, Adapter **adapter)
{
    Verifier *verifier = physical_device;
    *adapter = physical_device;
    return verifier->driver->DxgkDdiAddDevice(NULL, &verifier->adapter);
}

static Status start_device(Adapter *adapter, const KernelInterface *kernel)
{
    Verifier *verifier = verifier_of(adapter);
    verifier->kernel = *kernel;
    verifier->callbacks = (KernelInterface){
        .device_handle = verifier,
        .DxgkCbReadRegister = pass_ReadRegister,
        .DxgkCbWriteRegister = write_register,
        .DxgkCbMapMemory = pass_MapMemory,
        .DxgkCbAllocateContiguousMemory = pass_AllocateContiguousMemory,
        .DxgkCbNotifyInterrupt = verify_notify_interrupt,
        .DxgkCbQueueDpc = verify_queue_dpc,
        .DxgkCbReadSetting = pass_ReadSetting,
        .DxgkCbDebugMessage = debug_message,
        .DxgkCbLogGdiCommand = pass_LogGdiCommand,
        .DxgkCbLogBadBuffer = pass_LogBadBuffer,
        .DxgkCbAddToCounter = pass_AddToCounter,
    };
    return verifier->driver->DxgkDdiStartDevice(verifier->adapter, &verifier->callbacks);
}

static void remove_device(Adapter *adapter)
{
    verifier_of(adapter)->driver->DxgkDdiRemoveDevice(verifier_of(adapter)->adapter);
}

static void reset_from_timeout(Adapter *adapter)
{
    verifier_of(adapter)->driver->DxgkDdiResetFromTimeout(verifier_of(adapter)->adapter);
}

static bool segment_is_within(const SegmentDescriptor *segment, uint64_t base, uint64_t size_bytes)
{
    return segment->size_bytes > 0 && (segment->base | segment->size_bytes) % PAGE_BYTES == 0 &&
           segment->base - base < size_bytes &&
           segment->size_bytes <= size_bytes - (segment->base - base);
}

static const char *adapter_fault(const Settings *settings, const AdapterInfo *info)
{
    if (!segment_is_within(&info->segments[SEGMENT_VIDEO], VIDEO_MEMORY_BASE,
                           settings->memory_video_mib * MIB)) {
        return "the video segment must be whole pages of the card's video memory";
    }
    if (!segment_is_within(&info->segments[SEGMENT_APERTURE], APERTURE_BASE,
                           settings->memory_aperture_mib * MIB)) {
        return "the aperture segment must be whole pages of the card's aperture";
    }
    if (info->max_overlay_planes < 1 || info->max_overlay_planes > settings->display_planes) {
        return "max_overlay_planes must be from 1 to CONFIG_PLANES";
    }
    return info->max_queued_flips < 1 || info->max_queued_flips > settings->display_flip_queue_depth
               ? "max_queued_flips must be from 1 to CONFIG_FLIP_QUEUE_DEPTH"
               : NULL;
}

static void query_adapter_info(const Adapter *adapter, AdapterInfo *info)
{
    Verifier *verifier = verifier_of(adapter);
    verifier->driver->DxgkDdiQueryAdapterInfo(verifier->adapter, info);
    const char *fault = adapter_fault(&verifier->sim->settings, info);
    if (fault) {
        verifier_fail(verifier, DDI_QUERY_ADAPTER_INFO, "%s", fault);
    }
}

static bool check_layout(const AllocationDesc *desc, const AllocationInfo *info, Error *cause)
{
    const Surface surface = allocation_surface(info, 0);
    uint64_t span_bytes = 0;
    if (!allocation_descs_match(desc, &info->desc) || info->desc.device_id != desc->device_id ||
        info->desc.priority < ALLOCATION_MINIMUM || info->desc.priority > ALLOCATION_MAXIMUM) {
        return FAIL(cause, "info->desc must be a copy of a valid description");
    }
    if (surface_measure(&surface, &span_bytes) != SURFACE_OK) {
        return FAIL(cause, "the hardware cannot use this format and size with a pitch of %u bytes",
                    info->pitch_bytes);
    }
    span_bytes *= MAX(desc->samples, 1);
    if (info->size_bytes < span_bytes || info->size_bytes % PAGE_BYTES != 0) {
        return FAIL(cause,
                    "its size, %" PRIu64 " bytes, must be whole pages that hold the %" PRIu64
                    " of its rows and samples",
                    info->size_bytes, span_bytes);
    }
    if (!is_power_of_two(info->alignment_bytes) || info->alignment_bytes < PAGE_BYTES) {
        return FAIL(cause, "its alignment must be a power of two, and at least a page");
    }
    return info->segment == SEGMENT_APERTURE ||
           (info->segment == SEGMENT_VIDEO && !info->desc.cpu_visible) ||
           FAIL(cause, "it must be in the aperture segment or, unless CPU-visible, the video one");
}

static Status create_allocation(Adapter *adapter, const AllocationDesc *desc, AllocationInfo *info)
{
    Verifier *verifier = verifier_of(adapter);
    Error cause;
    *info = (AllocationInfo){0};
    const Status status = verifier->driver->DxgkDdiCreateAllocation(verifier->adapter, desc, info);
    const FormatInfo *format = format_info(desc->format);
    return status != STATUS_SUCCESS || check_layout(desc, info, &cause)
               ? status
               : verifier_fail(verifier, DDI_CREATE_ALLOCATION, "for %ux%u %s, %s", desc->width,
                               desc->height, format ? format->name : "of no format", cause.text);
}

static const MiniportDriver verifying_miniport = {
    .version = MINIPORT_INTERFACE_VERSION,
    .DxgkDdiAddDevice = add_device,
    .DxgkDdiStartDevice = start_device,
    .DxgkDdiQueryAdapterInfo = query_adapter_info,
    .DxgkDdiRemoveDevice = remove_device,
    .DxgkDdiCreateAllocation = create_allocation,
    .DxgkDdiRender = verify_render,
    .DxgkDdiRenderKm = verify_render_km,
    .DxgkDdiPresent = verify_present,
    .DxgkDdiBuildPagingBuffer = verify_build_paging_buffer,
    .DxgkDdiPatch = verify_patch,
    .DxgkDdiReleaseDmaBuffer = pass_ReleaseDmaBuffer,
    .DxgkDdiSubmitCommand = verify_submit_command,
    .DxgkDdiPreemptCommand = pass_PreemptCommand,
    .DxgkDdiQueryCurrentFence = verify_query_current_fence,
    .DxgkDdiInterruptRoutine = verify_interrupt_routine,
    .DxgkDdiCollectDbgInfo = pass_CollectDbgInfo,
    .DxgkDdiResetEngine = pass_ResetEngine,
    .DxgkDdiResetFromTimeout = reset_from_timeout,
    .DxgkDdiIsSupportedVidPn = is_supported_vidpn,
    .DxgkDdiCommitVidPn = pass_CommitVidPn,
    .DxgkDdiUpdateActiveVidPnPresentPath = pass_UpdateActiveVidPnPresentPath,
    .DxgkDdiSetRefreshRange = pass_SetRefreshRange,
    .DxgkDdiSetVidPnSourceAddress = verify_set_source_address,
    .DxgkDdiCheckMultiPlaneOverlaySupport = pass_CheckMultiPlaneOverlaySupport,
    .DxgkDdiSetVidPnSourceAddressWithMultiPlaneOverlay = verify_set_planes,
    .DxgkDdiCancelFlips = pass_CancelFlips,
    .DxgkDdiUpdateFlipQueueLog = verify_update_flip_queue_log,
    .DxgkDdiGetScanLine = verify_get_scan_line,
    .DxgkDdiControlInterrupt = pass_ControlInterrupt,
    .DxgkDdiSetPointerShape = pass_SetPointerShape,
    .DxgkDdiSetPointerPosition = pass_SetPointerPosition,
};

Verifier *verifier_create(Sim *sim, const MiniportDriver *miniport)
{
    Verifier *verifier = calloc(1, sizeof *verifier);
    if (verifier) {
        verifier->sim = sim;
        verifier->driver = miniport;
        verifier->probe = (Probe){.receive = verify_flips_are_reported, .context = verifier};
        probe_attach(sim->probes, &verifier->probe);
    }
    return verifier;
}

void verifier_destroy(Verifier *verifier)
{
    if (verifier) {
        probe_detach(&verifier->probe);
        free(verifier->spare_bytes.bytes);
        free(verifier->spare_patches.bytes);
        free(verifier);
    }
}

MiniportBinding verifier_binding(Verifier *verifier)
{
    return (MiniportBinding){&verifying_miniport, verifier};
}
