#include "driver/miniport/gdi_draw.h"

#include <stdarg.h>
#include <stdio.h>

#include "sim/util/rop3.h"

#define INVALID(draw, ...) REFUSE_DRAW(draw, STATUS_INVALID_PARAMETER, __VA_ARGS__)

void gdi_draw_explain(const GdiDraw *draw, Status status, const char *format, ...)
{
    const GdiCommandInfo *info = gdi_command_info(draw->command.opcode);
    char cause[256];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    const BadBufferRecord record = {BUFFER_GDI,         draw->commands,      draw->command_bytes,
                                    draw->offset_bytes, status_name(status), .reason = cause};
    adapter_log_bad_buffer(draw->adapter, &record);
    adapter_message(draw->adapter, status, "RenderKm: %s at byte %u: %s",
                    info ? info->name : "the command", draw->offset_bytes, cause);
}

static const AllocationInfo *allocation_in(const GdiDraw *draw, SurfaceSlot slot)
{
    return draw->dma->allocations[draw->state.slots[slot].allocation_index].info;
}

static const Surface *surface_in(const GdiDraw *draw, SurfaceSlot slot)
{
    return &draw->state.slots[slot].surface;
}

static Status bind(GdiDraw *draw, SurfaceSlot slot, uint32_t index)
{
    static const char *const roles[SLOT_COUNT] = {"destination", "source", "gamma surface"};
    if (index == 0 || index >= draw->dma->allocation_count || !draw->dma->allocations[index].info) {
        return REFUSE_DRAW(draw, STATUS_INVALID_HANDLE,
                           "the %s is entry %u of the allocation list, which holds no allocation",
                           roles[slot], index);
    }
    draw->state.slots[slot] = binding_of_whole(draw->dma, index);
    return STATUS_SUCCESS;
}

static Status apply_pitch(GdiDraw *draw, SurfaceSlot slot, uint32_t pitch_bytes)
{
    const AllocationInfo *info = allocation_in(draw, slot);
    Surface *surface = &draw->state.slots[slot].surface;
    if (!gdi_surface_is_linear(info->desc.gdi_type)) {
        return STATUS_SUCCESS;
    }
    uint64_t span_bytes = 0;
    surface->pitch_bytes = pitch_bytes;
    if (pitch_bytes % (1 << GDI_ALIGNMENT_SHIFT) != 0 ||
        surface_measure(surface, &span_bytes) != SURFACE_OK || span_bytes > info->size_bytes) {
        return INVALID(draw,
                       "pitch %u must be a multiple of %d, hold a row, and keep the last row in "
                       "the allocation",
                       pitch_bytes, 1 << GDI_ALIGNMENT_SHIFT);
    }
    return STATUS_SUCCESS;
}

static void set_colors(GdiDraw *draw)
{
    draw->state.colors =
        (Packet){OP_SET_COLORS, .set_colors = {draw->command.color, draw->command.color2}};
}

static Status choose_raster_operation(GdiDraw *draw)
{
    const GdiCommand *command = &draw->command;
    const bool fills = command->opcode == GDI_COLORFILL;
    uint8_t rop3 = 0;
    if (!gdi_command_rop3(command, &rop3)) {
        return INVALID(draw, "Rop %u with Rop3 0x%x is no raster operation", command->rop,
                       command->rop3);
    }
    if (fills ? rop3_uses_source(rop3) : rop3_uses_pattern(rop3)) {
        return INVALID(draw, "ROP3 0x%02x needs a %s, which this command does not carry", rop3,
                       fills ? "source" : "colour");
    }
    if (rop3 == ROP3_PATTERN) {
        draw->packet = (Packet){OP_FILL, .fill = {.color = command->color}};
    } else if (rop3 == ROP3_SOURCE) {
        draw->packet = (Packet){OP_COPY, .copy = {0}};
    } else {
        draw->packet = (Packet){OP_ROP, .rop = {.rop3 = rop3}};
        if (rop3_uses_pattern(rop3)) {
            set_colors(draw);
        }
    }
    return STATUS_SUCCESS;
}

static Status choose_stretch(GdiDraw *draw)
{
    const GdiCommand *command = &draw->command;
    if (command->mode < GDI_BLACKONWHITE || command->mode > GDI_COLORONCOLOR) {
        return INVALID(draw, "mode %u is not BLACKONWHITE, WHITEONBLACK or COLORONCOLOR",
                       command->mode);
    }
    draw->packet = (Packet){OP_STRETCH, .stretch = {.mirror_x = command->mirror_x,
                                                    .mirror_y = command->mirror_y,
                                                    .merge = command->mode != GDI_COLORONCOLOR,
                                                    .merge_or = command->mode == GDI_WHITEONBLACK}};
    if (!gdi_command_stretches(command)) {
        draw->packet = (Packet){OP_COPY, .copy = {0}};
    }
    return STATUS_SUCCESS;
}

static Status choose_text(GdiDraw *draw)
{
    const GdiCommand *command = &draw->command;
    set_colors(draw);
    if (command->gamma == GDI_NO_GAMMA) {
        draw->packet = (Packet){OP_CLEARTYPE, .cleartype = {0}};
        return STATUS_SUCCESS;
    }
    if (command->gamma >= GDI_GAMMA_ROWS) {
        return INVALID(draw, "Gamma %u is neither a row from 0 to 15 nor 0xFFFFFFFF",
                       command->gamma);
    }
    draw->packet =
        (Packet){OP_CLEARTYPE, .cleartype = {.use_gamma = true, .gamma_row = command->gamma}};
    const Status status = bind(draw, SLOT_GAMMA, command->gamma_index);
    if (status == STATUS_SUCCESS &&
        allocation_in(draw, SLOT_GAMMA)->desc.gdi_type != GDI_SURFACE_LOOKUPTABLE) {
        return INVALID(draw, "the gamma surface is not a lookup table");
    }
    return status;
}

static Status choose_packet(GdiDraw *draw)
{
    const GdiCommand *command = &draw->command;
    const bool stretched = gdi_command_stretches(command);
    switch (command->opcode) {
    case GDI_ALPHABLEND:
        draw->packet = (Packet){OP_BLEND, .blend = {.stretched = stretched,
                                                    .ignore_alpha = !command->source_has_alpha,
                                                    .fade = 255 - command->constant_alpha}};
        return STATUS_SUCCESS;
    case GDI_TRANSPARENTBLT:
        draw->packet =
            (Packet){OP_TRANSPARENT,
                     .transparent = {.stretched = stretched, .honor_alpha = command->honor_alpha}};
        set_colors(draw);
        return STATUS_SUCCESS;
    case GDI_STRETCHBLT:
        return choose_stretch(draw);
    case GDI_CLEARTYPEBLEND:
        return choose_text(draw);
    default:
        return choose_raster_operation(draw);
    }
}

static bool has_source(const GdiDraw *draw)
{
    return draw->command.opcode != GDI_COLORFILL;
}

static Status bind_surfaces(GdiDraw *draw)
{
    const Status status = bind(draw, SLOT_TARGET, draw->command.target_index);
    return status == STATUS_SUCCESS && has_source(draw)
               ? bind(draw, SLOT_SOURCE, draw->command.source_index)
               : status;
}

static Status check_surfaces(GdiDraw *draw)
{
    const GdiCommand *command = &draw->command;
    const AllocationDesc *target = &allocation_in(draw, SLOT_TARGET)->desc;
    const AllocationDesc *source =
        has_source(draw) ? &allocation_in(draw, SLOT_SOURCE)->desc : target;
    const bool plain_copy = command->opcode == GDI_BITBLT && draw->packet.opcode == OP_COPY;
    if (!draw->dma->allocations[command->target_index].written) {
        return INVALID(draw, "the destination is not listed for writing");
    }
    if (gdi_surface_is_linear(target->gdi_type) && !plain_copy) {
        return INVALID(draw, "a CPU-visible surface is the destination only of a plain copy");
    }
    if (target->gdi_type == GDI_SURFACE_LOOKUPTABLE &&
        !(plain_copy && gdi_surface_is_linear(source->gdi_type))) {
        return INVALID(draw,
                       "a lookup table is filled only by a plain copy from a CPU-visible surface");
    }
    if (!(plain_copy && source->format == FORMAT_A8 && target->format == FORMAT_A8) &&
        !(format_is_8888(source->format) && format_is_8888(target->format))) {
        return INVALID(draw,
                       "GDI draws with four 8-bit channels, and only copies A8; here are %s and %s",
                       format_info(source->format)->name, format_info(target->format)->name);
    }
    const Status status = apply_pitch(draw, SLOT_TARGET, command->target_pitch_bytes);
    return status == STATUS_SUCCESS && has_source(draw)
               ? apply_pitch(draw, SLOT_SOURCE, command->source_pitch_bytes)
               : status;
}

static Status check_rects(GdiDraw *draw)
{
    const GdiCommand *command = &draw->command;
    const Rect source = command->source_rect;
    const Rect target = command->target_rect;
    if (!rect_is_well_ordered(source) || !rect_is_well_ordered(target)) {
        return INVALID(draw, "a rectangle's right or bottom edge comes before its left or top");
    }
    const bool stretched = gdi_command_stretches(command);
    const bool may_overhang =
        !stretched && command->opcode != GDI_STRETCHBLT && command->opcode != GDI_ALPHABLEND;
    if (!may_overhang && !rect_contains(surface_rect(surface_in(draw, SLOT_SOURCE)), source)) {
        return INVALID(draw, "SrcRect " RECT_FORMAT " leaves the source", RECT_VALUES(source));
    }
    if (has_source(draw) && allocation_in(draw, SLOT_SOURCE) == allocation_in(draw, SLOT_TARGET)) {
        draw->moves_within_surface = command->opcode == GDI_BITBLT;
        if (command->opcode == GDI_CLEARTYPEBLEND ||
            (!draw->moves_within_surface && !rect_is_empty(rect_intersection(source, target)))) {
            return INVALID(draw, "only BitBlt may overlap its source in one surface");
        }
    }
    if (stretched) {
        draw->state.mapping = packet_mapping(source, target);
    } else if (has_source(draw)) {
        draw->shift = gdi_command_shift(command);
    }
    return STATUS_SUCCESS;
}

static bool source_covers(const GdiDraw *draw, Rect sub_rect)
{
    const Surface *source = surface_in(draw, SLOT_SOURCE);
    return gdi_command_stretches(&draw->command)
               ? !rect_is_empty(draw->command.source_rect)
               : !has_source(draw) ||
                     rect_contains(gdi_readable_rect(draw->shift, source->width, source->height),
                                   sub_rect);
}

static Status check_sub_rects(GdiDraw *draw)
{
    const Rect allowed =
        rect_intersection(draw->command.target_rect, surface_rect(surface_in(draw, SLOT_TARGET)));
    for (uint32_t i = 0; i < draw->command.sub_rect_count; i++) {
        const Rect rect = gdi_draw_sub_rect(draw, i);
        const char *flaw = !rect_is_well_ordered(rect)     ? "is not well ordered"
                           : rect_is_empty(rect)           ? NULL
                           : !rect_contains(allowed, rect) ? "leaves DstRect or the destination"
                           : !source_covers(draw, rect)    ? "reads outside the source"
                                                           : NULL;
        if (flaw) {
            return INVALID(draw, "sub-rectangle %u, " RECT_FORMAT ", %s", i, RECT_VALUES(rect),
                           flaw);
        }
    }
    return STATUS_SUCCESS;
}

Status gdi_draw_prepare(GdiDraw *draw)
{
    static Status (*const steps[])(GdiDraw *) = {bind_surfaces, choose_packet, check_surfaces,
                                                 check_rects, check_sub_rects};
    Status status = STATUS_SUCCESS;
    for (size_t i = 0; i < COUNT_OF(steps) && status == STATUS_SUCCESS; i++) {
        status = steps[i](draw);
    }
    return status;
}
