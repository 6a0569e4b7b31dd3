/* Starting an adapter, what it can do, and the miniport's function table. */
#include "driver/miniport/adapter.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "driver/miniport/miniport.h"
#include "sim/control_registers.h"
#include "sim/settings/driver_choices.h"

enum {
    /* System memory for the rings, their fences, the dummy page and the fragment cache. */
    PRIVATE_BYTES = (NODE_COUNT + 2) * PAGE_BYTES + FRAGMENT_CACHE_BYTES,
    MESSAGE_BYTES = 512,
    MAX_SIDE_SHIFT = 3, /* the limit is 2^(11 + this) */
};

_Static_assert(2048 << MAX_SIDE_SHIFT == SURFACE_MAX_SIDE, "the caps give the hardware's limit");

void adapter_message(const Adapter *adapter, Status status, const char *format, ...)
{
    char message[MESSAGE_BYTES];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    adapter->kernel.DxgkCbDebugMessage(adapter->kernel.device_handle, status, message);
}

static Status add_device(void *physical_device, Adapter **adapter)
{
    (void)physical_device;
    *adapter = calloc(1, sizeof **adapter);
    return *adapter ? STATUS_SUCCESS : STATUS_NO_MEMORY;
}

static void remove_device(Adapter *adapter)
{
    free(adapter);
}

static void read_configuration(Adapter *adapter)
{
    const double stream_gb_s = (double)adapter_read64(adapter, CONFIG_STREAM_RATE_LO) / 1e9;
    adapter->plane_count = adapter_read(adapter, CONFIG_PLANES);
    adapter->scans_compressed = adapter_read(adapter, CONFIG_SCANS_COMPRESSED);
    adapter->scanout_limit_gb_s =
        stream_gb_s * adapter_setting(adapter, "scanout_limit_pct", 90) / 100;
    adapter->pipe_pixels_per_s = 1000.0 * adapter_read(adapter, CONFIG_PIPE_KPIXELS);
    adapter->hides_stalls = adapter_setting(adapter, "hide_stalls", true);
    adapter->flips_immediately = adapter_setting(adapter, "immediate_flips", true);
    adapter->reuses_state = adapter_setting(adapter, "reuse_state", true);
    adapter->reuses_fragments = adapter_setting(adapter, "reuse_fragments", true);
}

static Status start_device(Adapter *adapter, const KernelInterface *kernel)
{
    uint64_t rings_address = 0;
    const Status status = kernel->DxgkCbAllocateContiguousMemory(kernel->device_handle,
                                                                 PRIVATE_BYTES, &rings_address);
    if (status != STATUS_SUCCESS) {
        return status;
    }
    const uint64_t fences_address = rings_address + (uint64_t)NODE_COUNT * PAGE_BYTES;
    const uint64_t cache_address = fences_address + UINT64_C(2) * PAGE_BYTES;
    adapter->kernel = *kernel;
    adapter->dummy_address = fences_address + PAGE_BYTES;
    read_configuration(adapter);
    for (NodeId node = 0; node < NODE_COUNT; node++) {
        ring_start(adapter, node,
                   (Ring){rings_address + (uint64_t)node * PAGE_BYTES,
                          .fence_address = fences_address + (uint64_t)node * FENCE_BYTES});
    }
    fragment_cache_init(&adapter->fragments, cache_address,
                        adapter_map(adapter, cache_address, FRAGMENT_CACHE_BYTES));
    adapter_write(adapter, IRQ_BASE + IRQ_ENABLE, UINT32_MAX);
    return STATUS_SUCCESS;
}

static void query_adapter_info(const Adapter *adapter, AdapterInfo *info)
{
    const uint32_t direct_flip = adapter_setting(adapter, "direct_flip", DIRECT_FLIP_PARTIAL);
    const uint32_t flips = adapter_setting(adapter, "flips", FLIPS_BY_REGISTER);
    *info = (AdapterInfo){
        .segments[SEGMENT_VIDEO] = {VIDEO_MEMORY_BASE,
                                    adapter_read(adapter, CONFIG_VIDEO_MIB) * MIB,
                                    direct_flip != DIRECT_FLIP_NONE ? SEGMENT_DIRECT_FLIP : 0},
        .segments[SEGMENT_APERTURE] = {APERTURE_BASE,
                                       adapter_read(adapter, CONFIG_APERTURE_MIB) * MIB,
                                       SEGMENT_IS_APERTURE | SEGMENT_CACHE_COHERENT},
        .supports_direct_flip = direct_flip != DIRECT_FLIP_NONE,
        .scans_compressed = adapter->scans_compressed,
        .max_overlay_planes = direct_flip == DIRECT_FLIP_FULL ? adapter->plane_count : 1,
        .flip_caps = FLIP_CAPS_ON_VSYNC_WITH_NO_WAIT | FLIP_CAPS_INTERVAL | FLIP_CAPS_INDEPENDENT |
                     (flips == FLIPS_BY_REGISTER ? FLIP_CAPS_ON_VSYNC_MMIO : 0U) |
                     (adapter->flips_immediately ? FLIP_CAPS_IMMEDIATE_MMIO : 0U),
        .max_queued_flips = adapter_read(adapter, CONFIG_FLIP_QUEUE_DEPTH),
        .presentation_caps =
            CAPS_KERNEL_MODE_COMMAND_BUFFER | CAPS_NO_OVERLAPPED_ALPHA_BLEND |
            CAPS_NO_OVERLAPPED_STRETCH_BLT | GDI_ALIGNMENT_SHIFT << CAPS_ALIGNMENT_SHIFT_AT |
            MAX_SIDE_SHIFT << CAPS_MAX_WIDTH_SHIFT_AT | MAX_SIDE_SHIFT << CAPS_MAX_HEIGHT_SHIFT_AT |
            CAPS_ALL_BLT_ROPS | CAPS_MIRROR_STRETCH_BLT | CAPS_MONO_STRETCH_BLT_MODES |
            CAPS_NO_TEMP_SURFACE_FOR_CLEARTYPE,
    };
}

const MiniportDriver builtin_miniport = {
    .version = MINIPORT_INTERFACE_VERSION,
    .DxgkDdiAddDevice = add_device,
    .DxgkDdiStartDevice = start_device,
    .DxgkDdiQueryAdapterInfo = query_adapter_info,
    .DxgkDdiRemoveDevice = remove_device,
    .DxgkDdiCreateAllocation = kmd_create_allocation,
    .DxgkDdiRender = kmd_render,
    .DxgkDdiRenderKm = kmd_render_km,
    .DxgkDdiPresent = kmd_present,
    .DxgkDdiBuildPagingBuffer = kmd_build_paging_buffer,
    .DxgkDdiPatch = kmd_patch,
    .DxgkDdiReleaseDmaBuffer = kmd_release_dma_buffer,
    .DxgkDdiSubmitCommand = kmd_submit_command,
    .DxgkDdiPreemptCommand = kmd_preempt_command,
    .DxgkDdiQueryCurrentFence = kmd_query_current_fence,
    .DxgkDdiInterruptRoutine = kmd_interrupt_routine,
    .DxgkDdiCollectDbgInfo = kmd_collect_dbg_info,
    .DxgkDdiResetEngine = kmd_reset_engine,
    .DxgkDdiResetFromTimeout = kmd_reset_from_timeout,
    .DxgkDdiIsSupportedVidPn = kmd_is_supported_vidpn,
    .DxgkDdiCommitVidPn = kmd_commit_vidpn,
    .DxgkDdiUpdateActiveVidPnPresentPath = kmd_update_present_path,
    .DxgkDdiSetRefreshRange = kmd_set_refresh_range,
    .DxgkDdiSetVidPnSourceAddress = kmd_set_source_address,
    .DxgkDdiCheckMultiPlaneOverlaySupport = kmd_check_overlay_support,
    .DxgkDdiSetVidPnSourceAddressWithMultiPlaneOverlay = kmd_set_source_address_with_overlay,
    .DxgkDdiCancelFlips = kmd_cancel_flips,
    .DxgkDdiUpdateFlipQueueLog = kmd_update_flip_queue_log,
    .DxgkDdiGetScanLine = kmd_get_scan_line,
    .DxgkDdiControlInterrupt = kmd_control_interrupt,
    .DxgkDdiSetPointerShape = kmd_set_pointer_shape,
    .DxgkDdiSetPointerPosition = kmd_set_pointer_position,
};
