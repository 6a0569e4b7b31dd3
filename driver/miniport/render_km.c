/* DxgkDdiRenderKm: walks a buffer of GDI commands, and writes a packet for each sub-rectangle. */
#include <stdlib.h>

#include "driver/miniport/adapter.h"
#include "driver/miniport/gdi_draw.h"
#include "sim/util/rect_order.h"

#define MALFORMED(draw, ...) REFUSE_DRAW(draw, STATUS_INVALID_USER_BUFFER, __VA_ARGS__)

typedef struct Pass {
    Adapter *adapter;
    const uint8_t *commands;
    uint32_t command_bytes;
    Encoder encoder;
    uint32_t offset_bytes, finished_rects; /* the two halves of MultipassOffset */
} Pass;

/* Windows does not say where the list is. It is accepted anywhere in its own command. */
static Status find_sub_rects(GdiDraw *draw, const uint8_t *bytes)
{
    const GdiCommand *command = &draw->command;
    const uint64_t list_bytes = (uint64_t)command->sub_rect_count * GDI_RECT_BYTES;
    const uint64_t list_offset = command->sub_rects - (uintptr_t)bytes;
    const uint32_t fixed_bytes = gdi_command_info(command->opcode)->bytes;
    if (list_bytes > 0 &&
        (list_offset < fixed_bytes || list_offset > command->size_bytes - list_bytes)) {
        return MALFORMED(draw, "pSubRects does not point to a list inside the command");
    }
    draw->sub_rects = bytes + (list_bytes > 0 ? list_offset : 0);
    return STATUS_SUCCESS;
}

static Status read_command(const Pass *pass, uint32_t offset_bytes, GdiDraw *draw)
{
    const uint8_t *bytes = pass->commands + offset_bytes;
    const uint32_t left_bytes = pass->command_bytes - offset_bytes;
    *draw = (GdiDraw){pass->adapter, pass->encoder.dma, pass->commands, pass->command_bytes,
                      .offset_bytes = offset_bytes};
    Error cause;
    const Status status = gdi_command_parse(bytes, left_bytes, &draw->command, &cause);
    if (status != STATUS_SUCCESS) {
        return REFUSE_DRAW(draw, status, "%s", cause.text);
    }
    return draw->command.opcode == GDI_ESCAPE ? STATUS_SUCCESS : find_sub_rects(draw, bytes);
}

static Status prepare(GdiDraw *draw)
{
    return draw->command.opcode == GDI_ESCAPE ? STATUS_SUCCESS : gdi_draw_prepare(draw);
}

static Status check_all(const Pass *pass)
{
    const KernelInterface *kernel = &pass->adapter->kernel;
    Status status = STATUS_SUCCESS;
    GdiDraw draw;
    for (uint32_t offset = 0; status == STATUS_SUCCESS && offset < pass->command_bytes;
         offset += draw.command.size_bytes) {
        status = read_command(pass, offset, &draw);
        if (status == STATUS_SUCCESS) {
            kernel->DxgkCbLogGdiCommand(kernel->device_handle,
                                        &(GdiRecord){&draw.command, draw.sub_rects, offset});
            status = prepare(&draw);
        }
    }
    return status;
}

/* The kernel passes back what the last pass returned, but a caller who inspects may pass anything.
 */
static Status check_resume(const Pass *pass)
{
    if (!pass->encoder.dma->is_for_inspection) {
        return STATUS_SUCCESS;
    }
    GdiDraw draw;
    for (uint32_t offset = 0; offset <= pass->offset_bytes && offset < pass->command_bytes;
         offset += draw.command.size_bytes) {
        const Status status = read_command(pass, offset, &draw);
        if (status != STATUS_SUCCESS ||
            (offset == pass->offset_bytes && pass->finished_rects < draw.command.sub_rect_count)) {
            return status;
        }
    }
    return KMD_REFUSE(pass->adapter, STATUS_INVALID_PARAMETER,
                      "RenderKm: MultipassOffset names sub-rectangle %u of a command at byte %u, "
                      "and there is none; pass 0, or what the last pass returned",
                      pass->finished_rects, pass->offset_bytes);
}

/* The order depends only on the command, so every pass finds the same one. */
static uint32_t *order_for_overlap(const GdiDraw *draw)
{
    const uint32_t count = draw->command.sub_rect_count;
    Rect *rects = malloc(count * sizeof *rects);
    for (uint32_t i = 0; rects && i < count; i++) {
        rects[i] = gdi_draw_sub_rect(draw, i);
    }

    uint32_t *order = rects ? rect_order_for_motion(rects, count, gdi_motion(draw->shift)) : NULL;
    free(rects);
    return order;
}

/* Returns false for a sub-rectangle that is empty. */
static bool place_packet(const GdiDraw *draw, const uint32_t *order, uint32_t step, Packet *packet)
{
    const Rect rect = gdi_draw_sub_rect(draw, order ? order[step] : step);
    const bool has_origin =
        draw->command.opcode != GDI_COLORFILL && !gdi_command_stretches(&draw->command);

    *packet = draw->packet;
    packet_place(packet, rect, has_origin ? gdi_source_origin(draw->shift, rect) : (Point){0});
    return !rect_is_empty(rect);
}

static void add_to_counter(const Pass *pass, MiniportCounter counter, uint32_t amount)
{
    const KernelInterface *kernel = &pass->adapter->kernel;
    if (amount > 0 && !pass->encoder.dma->is_for_inspection) {
        kernel->DxgkCbAddToCounter(kernel->device_handle, counter, amount);
    }
}

/* Writes the whole command as one call, if its packets are in the cache and that is shorter. */
static bool emit_call(Pass *pass, const GdiDraw *draw, const uint32_t *order)
{
    const uint32_t each_bytes = packet_bytes(draw->packet.opcode);
    if (!pass->adapter->reuses_fragments || pass->encoder.dma->is_for_inspection ||
        draw->command.sub_rect_count * each_bytes > FRAGMENT_MAX_BYTES) {
        return false;
    }
    uint8_t fragment[FRAGMENT_MAX_BYTES];
    uint32_t bytes = 0;
    for (uint32_t step = 0; step < draw->command.sub_rect_count; step++) {
        Packet packet;
        if (place_packet(draw, order, step, &packet)) {
            packet_encode(&packet, fragment + bytes);
            bytes += each_bytes;
        }
    }
    if (bytes <= packet_bytes(OP_INDIRECT)) {
        return false;
    }
    const uint64_t address = fragment_cache_find(&pass->adapter->fragments, fragment, bytes,
                                                 &pass->encoder.dma->private_data);
    const Packet call = {OP_INDIRECT, .indirect = {.address = address, .dwords = bytes / 4}};
    if (!address || !encoder_emit(&pass->encoder, &draw->state, &call)) {
        return false;
    }
    add_to_counter(pass, MINIPORT_BYTES_SAVED_BY_FRAGMENTS, bytes - packet_bytes(OP_INDIRECT));
    return true;
}

static Status emit_packets(Pass *pass, const GdiDraw *draw, const uint32_t *order)
{
    if (pass->finished_rects == 0 && emit_call(pass, draw, order)) {
        return STATUS_SUCCESS;
    }
    for (; pass->finished_rects < draw->command.sub_rect_count; pass->finished_rects++) {
        Packet packet;
        if (place_packet(draw, order, pass->finished_rects, &packet) &&
            !encoder_emit(&pass->encoder, &draw->state, &packet)) {
            return STATUS_GRAPHICS_INSUFFICIENT_DMA_BUFFER;
        }
    }
    return STATUS_SUCCESS;
}

static Status emit_command(Pass *pass, const GdiDraw *draw)
{
    const bool needs_order = draw->moves_within_surface && draw->command.sub_rect_count > 1;
    uint32_t *order = needs_order ? order_for_overlap(draw) : NULL;
    if (needs_order && !order) {
        return REFUSE_DRAW(draw, STATUS_NO_MEMORY,
                           "there is no memory to order its sub-rectangles");
    }
    if (!pass->adapter->reuses_state) {
        pass->encoder.sent = (EngineState){0};
    }
    const uint32_t redundant_bytes = encoder_redundant_bytes(&pass->encoder, &draw->state);
    const uint32_t start_bytes = pass->encoder.dma->used_bytes;
    const Status status = emit_packets(pass, draw, order);
    add_to_counter(pass, MINIPORT_BYTES_SAVED_BY_STATE,
                   pass->encoder.dma->used_bytes > start_bytes ? redundant_bytes : 0);
    add_to_counter(pass, MINIPORT_GDI_COMMANDS, status == STATUS_SUCCESS);
    free(order);
    return status;
}

static Status translate(Pass *pass)
{
    while (pass->offset_bytes < pass->command_bytes) {
        GdiDraw draw;
        Status status = read_command(pass, pass->offset_bytes, &draw);
        if (status == STATUS_SUCCESS) {
            status = prepare(&draw);
        }
        if (status == STATUS_SUCCESS && draw.command.opcode != GDI_ESCAPE) {
            status = emit_command(pass, &draw);
        }
        if (status != STATUS_SUCCESS) {
            return status;
        }
        pass->offset_bytes += draw.command.size_bytes;
        pass->finished_rects = 0;
    }
    return STATUS_SUCCESS;
}

Status kmd_render_km(Adapter *adapter, const uint8_t *commands, uint32_t command_bytes,
                     uint32_t *multipass_offset, DmaContents *dma)
{
    Pass pass = {adapter,
                 commands,
                 command_bytes,
                 {.dma = dma},
                 (*multipass_offset >> 16) * GDI_COMMAND_ALIGNMENT_BYTES,
                 *multipass_offset & UINT16_MAX};
    if (command_bytes > GDI_MAX_BUFFER_BYTES) {
        const GdiDraw first = {adapter, dma, commands, .command_bytes = command_bytes};
        return MALFORMED(&first, "the buffer has %u bytes, and MultipassOffset reaches only %d",
                         command_bytes, GDI_MAX_BUFFER_BYTES);
    }
    Status status = *multipass_offset == 0 ? check_all(&pass) : check_resume(&pass);
    if (status == STATUS_SUCCESS) {
        status = translate(&pass);
    }
    if (status == STATUS_GRAPHICS_INSUFFICIENT_DMA_BUFFER) {
        *multipass_offset =
            pass.offset_bytes / GDI_COMMAND_ALIGNMENT_BYTES << 16 | pass.finished_rects;
    }
    return status;
}

void kmd_release_dma_buffer(Adapter *adapter, DmaContents *dma)
{
    fragment_cache_release(&adapter->fragments, &dma->private_data);
}
