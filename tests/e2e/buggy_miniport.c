/* The built-in miniport with one planted bug, which the variable BUG names. */
#include <signal.h>
#include <stdlib.h>
#include <string.h>

#include "display/registers.h"
#include "dmaengine/packets.h"
#include "driver/miniport/adapter.h"
#include "driver/miniport/miniport.h"
#include "sim/control_registers.h"

static bool has(const char *bug)
{
    const char *planted = getenv("BUG");
    return planted && strcmp(planted, bug) == 0;
}

static void spoil_packet(const DmaContents *dma, Packet *packet)
{
    if (packet->opcode == OP_BLEND && has("fade-inverted")) {
        packet->blend.fade = 255 - packet->blend.fade;
    } else if (packet->opcode == OP_STRETCH && has("no-mirror")) {
        packet->stretch.mirror_y = false;
    } else if (packet->opcode == OP_DEPTH_COPY && has("depth-origin")) {
        packet->depth_copy.source_x = packet->depth_copy.source_y = 0;
    } else if (packet->opcode == OP_SET_SURFACE && packet->set_surface.slot == SLOT_SOURCE &&
               has("own-pitch") && dma->allocation_count > 2) {
        packet->set_surface.pitch_bytes = dma->allocations[2].info->pitch_bytes;
    } else if (packet->opcode == OP_CONVERT && has("no-srgb")) {
        packet->convert.raw_float = true;
    } else if (packet->opcode == OP_CONVERT && has("no-rotation")) {
        packet->convert.quarter_turns = 0;
    }
}

static void spoil_packets(const DmaContents *dma)
{
    Packet packet;
    for (uint32_t at = 0;
         packet_decode(dma->bytes + at, dma->used_bytes - at, &packet) == DECODE_OK;
         at += packet_bytes(packet.opcode)) {
        spoil_packet(dma, &packet);
        packet_encode(&packet, dma->bytes + at);
    }
}

static Status render_km(Adapter *adapter, const uint8_t *commands, uint32_t command_bytes,
                        uint32_t *offset, DmaContents *dma)
{
    const uint32_t offset_in = *offset;
    if (has("crash") && commands[0] == GDI_CLEARTYPEBLEND) {
        raise(SIGSEGV); /* a real bad access would be the sanitizers' to report */
    }
    dma->capacity_bytes += has("overrun") ? 16 : 0;
    const Status status = kmd_render_km(adapter, commands, command_bytes, offset, dma);
    if (status == STATUS_GRAPHICS_INSUFFICIENT_DMA_BUFFER) {
        *offset = has("stuck-offset") ? offset_in : *offset + has("skipped-rect");
    }
    dma->patch_count -= has("unlisted-source") && commands[0] == GDI_BITBLT && dma->patch_count > 0;
    if (has("early-release")) {
        kmd_release_dma_buffer(adapter, dma);
    }
    spoil_packets(dma);
    return status;
}

static Status render(Adapter *adapter, const uint8_t *commands, uint32_t command_bytes,
                     uint32_t *offset, DmaContents *dma)
{
    const Status status = kmd_render(adapter, commands, command_bytes, offset, dma);
    for (uint32_t i = 0; has("no-offset") && i < dma->patch_count; i++) {
        dma->patches[i].allocation_offset = 0;
    }
    if (!has("own-pitch") && !has("no-rotation")) {
        spoil_packets(dma);
    }
    return status == STATUS_PRIVILEGED_INSTRUCTION && has("trusting") ? STATUS_SUCCESS : status;
}

static Status present(Adapter *adapter, const DdiPresentArgs *args, DmaContents *dma)
{
    const Status status = kmd_present(adapter, args, dma);
    if (has("no-srgb") || has("no-rotation")) {
        spoil_packets(dma);
    }
    return status;
}

static Status create_allocation(Adapter *adapter, const AllocationDesc *desc, AllocationInfo *info)
{
    const Status status = kmd_create_allocation(adapter, desc, info);
    if (desc->format == FORMAT_NV12 && has("no-chroma")) {
        info->size_bytes = align_up((uint64_t)info->pitch_bytes * desc->height, PAGE_BYTES);
    } else if (desc->samples > 1 && has("one-sample")) {
        info->size_bytes = align_up(info->size_bytes / desc->samples, PAGE_BYTES);
    }
    return status;
}

static Status build_paging_buffer(Adapter *adapter, const PagingOperation *operation,
                                  uint32_t *offset, DmaContents *dma)
{
    PagingOperation changed = *operation;
    if (operation->kind == PAGING_TRANSFER_OUT && has("short-transfer")) {
        changed.size_bytes = MIN(changed.size_bytes, 4 * MIB);
    }
    return (operation->kind == PAGING_FILL && has("no-fill")) ||
                   (operation->kind == PAGING_UNMAP && has("no-unmap"))
               ? STATUS_SUCCESS
               : kmd_build_paging_buffer(adapter, &changed, offset, dma);
}

static void patch(Adapter *adapter, const DmaContents *dma)
{
    DmaContents first_only = *dma;
    first_only.patch_count = has("patches-once") ? MIN(dma->patch_count, 1) : dma->patch_count;
    kmd_patch(adapter, &first_only);
}

static void submit_command(Adapter *adapter, const Submission *submission)
{
    Submission changed = *submission;
    changed.resume = has("no-resume") ? (ResumePoint){0} : changed.resume;
    changed.fence_id &= has("narrow-fence") ? UINT16_MAX : UINT32_MAX;
    kmd_submit_command(adapter, &changed);
}

static CompletedFence query_current_fence(Adapter *adapter, NodeId node)
{
    CompletedFence fence = kmd_query_current_fence(adapter, node);
    fence.time_ps *= has("fence-units") ? 1000 : 1;
    return fence;
}

static Status reset_engine(Adapter *adapter, NodeId node)
{
    return has("no-reset") ? STATUS_SUCCESS : kmd_reset_engine(adapter, node);
}

static void reset_from_timeout(Adapter *adapter)
{
    /* It waits for the engine to go idle first, which a wedged one never does. */
    while (has("endless-poll")) {
        adapter_read(adapter, IRQ_BASE + IRQ_STATUS);
    }
    kmd_reset_from_timeout(adapter);
}

static void interrupt_routine(Adapter *adapter)
{
    const uint32_t status = adapter_read(adapter, IRQ_BASE + IRQ_STATUS);
    if (has("one-vsync") && status == IRQ_OF_HEAD(VSYNC, 1)) {
        adapter_write(adapter, IRQ_BASE + IRQ_STATUS, status);
    } else if (!(has("no-acknowledge") && status == IRQ_STATUS_PREEMPTED)) {
        kmd_interrupt_routine(adapter);
    }
}

static Status commit_vidpn(Adapter *adapter, uint32_t source, const VideoTiming *mode)
{
    SourceState *state = &adapter->sources[source];
    if (has("first-mode") && state->mode.pixel_clock_hz > 0) {
        state->mode = *mode;
        return STATUS_SUCCESS;
    }
    return kmd_commit_vidpn(adapter, source, mode);
}

static AllocationListEntry spoil_surface(AllocationListEntry entry, AllocationInfo *info)
{
    if (entry.info) {
        *info = *entry.info;
        entry.info = info;
        if (has("swapped-channels") && info->desc.format == FORMAT_R8G8B8A8) {
            info->desc.format = FORMAT_B8G8R8A8;
        } else if (has("tight-pitch")) {
            info->pitch_bytes = info->desc.width * format_info(info->desc.format)->pixel_bytes;
        }
    }
    return entry;
}

static Status set_source_address(Adapter *adapter, const SourceAddress *request)
{
    SourceAddress changed = *request;
    AllocationInfo info;
    changed.primary = spoil_surface(request->primary, &info);
    if (has("always-immediate") && request->flags & FLIP_ON_NEXT_VSYNC) {
        changed.flags ^= FLIP_ON_NEXT_VSYNC | FLIP_IMMEDIATE;
    }
    adapter->sources[request->source].planes_on &= has("overlay-stays") ? 1 : UINT32_MAX;
    changed.source = has("one-head") ? 0 : changed.source;
    return kmd_set_source_address(adapter, &changed);
}

static Status set_planes(Adapter *adapter, const PlanesRequest *request)
{
    PlanesRequest changed = *request;
    AllocationInfo infos[PLANE_COUNT];
    for (uint32_t plane = 0; plane < PLANE_COUNT; plane++) {
        changed.layers[plane].surface =
            spoil_surface(request->layers[plane].surface, &infos[plane]);
        if (has("overlay-stays") && plane != PRIMARY_PLANE &&
            !request->layers[plane].surface.info) {
            changed.planes &= ~(1U << plane);
        }
    }
    if (has("always-immediate") && request->flags & FLIP_ON_NEXT_VSYNC) {
        changed.flags ^= FLIP_ON_NEXT_VSYNC | FLIP_IMMEDIATE;
        changed.target_ps = 0;
    }
    return kmd_set_source_address_with_overlay(adapter, &changed);
}

static const char *check_overlay(Adapter *adapter, uint32_t source, const PlaneRequest *layers)
{
    return has("any-overlay") ? NULL : kmd_check_overlay_support(adapter, source, layers);
}

static bool update_log(Adapter *adapter, uint32_t source, FlipOutcome *outcome)
{
    const bool found = kmd_update_flip_queue_log(adapter, source, outcome);
    outcome->refresh += found && has("late-refresh");
    outcome->time_ps *= found && has("log-units") ? 1000 : 1;
    return found && !(has("lost-flip") && outcome->flip_id == 20);
}

static ScanoutStatus get_scan_line(Adapter *adapter, uint32_t source)
{
    ScanoutStatus status = kmd_get_scan_line(adapter, source);
    status.vblank_ps /= has("blank-units") && source == 1 ? 1000 : 1;
    return status;
}

static void control_interrupt(Adapter *adapter, uint32_t source, bool every_refresh)
{
    kmd_control_interrupt(adapter, source, every_refresh || has("vsync-stays-on"));
}

static Status set_pointer_shape(Adapter *adapter, const PointerShape *shape)
{
    PointerShape changed = *shape;
    if (has("mask-as-alpha") && shape->flags == POINTER_MASKED_COLOR) {
        changed.flags = POINTER_COLOR;
    } else if (has("mask-pitch") && shape->flags == POINTER_MONOCHROME) {
        changed.pitch_bytes = low_dword(divide_round_up(shape->width, 8));
    }
    if (has("leaked-shape")) {
        adapter->pointers[shape->source].pictures_address = 0;
    }
    return kmd_set_pointer_shape(adapter, &changed);
}

static Status set_pointer_position(Adapter *adapter, const PointerPosition *position)
{
    PointerPosition changed = *position;
    changed.corner.x = has("clamped-pointer") ? MAX(changed.corner.x, 0) : changed.corner.x;
    changed.source = has("one-pointer") ? 0 : changed.source;
    return kmd_set_pointer_position(adapter, &changed);
}

const MiniportDriver *DriverEntry(void)
{
    static MiniportDriver driver;
    driver = builtin_miniport;
    driver.version += has("next-version");
    driver.DxgkDdiCancelFlips = has("missing-entry") ? NULL : driver.DxgkDdiCancelFlips;
    driver.DxgkDdiRenderKm = render_km;
    driver.DxgkDdiRender = render;
    driver.DxgkDdiPresent = present;
    driver.DxgkDdiCreateAllocation = create_allocation;
    driver.DxgkDdiBuildPagingBuffer = build_paging_buffer;
    driver.DxgkDdiPatch = patch;
    driver.DxgkDdiSubmitCommand = submit_command;
    driver.DxgkDdiQueryCurrentFence = query_current_fence;
    driver.DxgkDdiGetScanLine = get_scan_line;
    driver.DxgkDdiResetEngine = reset_engine;
    driver.DxgkDdiResetFromTimeout = reset_from_timeout;
    driver.DxgkDdiInterruptRoutine = interrupt_routine;
    driver.DxgkDdiCommitVidPn = commit_vidpn;
    driver.DxgkDdiSetVidPnSourceAddress = set_source_address;
    driver.DxgkDdiSetVidPnSourceAddressWithMultiPlaneOverlay = set_planes;
    driver.DxgkDdiCheckMultiPlaneOverlaySupport = check_overlay;
    driver.DxgkDdiUpdateFlipQueueLog = update_log;
    driver.DxgkDdiControlInterrupt = control_interrupt;
    driver.DxgkDdiSetPointerShape = set_pointer_shape;
    driver.DxgkDdiSetPointerPosition = set_pointer_position;
    return &driver;
}
