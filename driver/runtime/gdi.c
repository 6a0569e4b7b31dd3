#include "driver/runtime/gdi.h"

#include <stdlib.h>

/*
 * A batch is sent once it reaches these limits, so that the GPU starts early. A single command may
 * be larger.
 */
enum {
    BATCH_BYTES = 32768
};

Status gdi_create(Device *device, Gdi **gdi)
{
    *gdi = calloc(1, sizeof **gdi);
    if (!*gdi) {
        return STATUS_NO_MEMORY;
    }
    (*gdi)->device = device;
    return STATUS_SUCCESS;
}

static void end_batch(Gdi *gdi)
{
    if (gdi->command_bytes > 0 && gdi->device->batching_gdi == gdi) {
        gdi->device->batching_gdi = NULL;
    }
    gdi->command_bytes = 0;
    allocation_list_clear(&gdi->allocations);
}

void gdi_destroy(Gdi *gdi)
{
    if (gdi) {
        end_batch(gdi);
        free(gdi);
    }
}

Status gdi_flush(Gdi *gdi)
{
    Status status = STATUS_SUCCESS;
    if (gdi->command_bytes > 0) {
        status = context_render_km(gdi->device->context, gdi->commands, gdi->command_bytes,
                                   &gdi->allocations);
    }
    end_batch(gdi);
    return status;
}

Status gdi_flush_device(Device *device)
{
    return device->batching_gdi ? gdi_flush(device->batching_gdi) : STATUS_SUCCESS;
}

Status gdi_finish(Gdi *gdi, Operation *operation)
{
    const Status status = gdi_flush(gdi);
    return status == STATUS_SUCCESS ? device_finish(gdi->device, operation) : status;
}

static GdiCall call_of(GdiArea target, GdiArea source, GdiCommand command)
{
    command.target_rect = target.rect;
    command.source_rect = source.rect;
    return (GdiCall){command, target.surface, source.surface, NULL};
}

GdiCall gdi_bit_blt(GdiArea target, GdiArea source, uint8_t rop3)
{
    GdiCommand command = {.opcode = GDI_BITBLT};
    gdi_command_set_rop3(&command, rop3);
    return call_of(target, source, command);
}

GdiCall gdi_color_fill(GdiArea target, uint32_t color, uint8_t rop3)
{
    GdiCommand command = {GDI_COLORFILL, .color = color};
    gdi_command_set_rop3(&command, rop3);
    return call_of(target, (GdiArea){0}, command);
}

GdiCall gdi_alpha_blend(GdiArea target, GdiArea source, uint8_t constant_alpha,
                        bool source_has_alpha)
{
    return call_of(target, source,
                   (GdiCommand){GDI_ALPHABLEND, .constant_alpha = constant_alpha,
                                .source_has_alpha = source_has_alpha});
}

GdiCall gdi_stretch_blt(GdiArea target, GdiArea source, uint32_t mode, bool mirror_x, bool mirror_y)
{
    return call_of(
        target, source,
        (GdiCommand){GDI_STRETCHBLT, .mode = mode, .mirror_x = mirror_x, .mirror_y = mirror_y});
}

GdiCall gdi_transparent_blt(GdiArea target, GdiArea source, uint32_t key, bool honor_alpha)
{
    return call_of(target, source,
                   (GdiCommand){GDI_TRANSPARENTBLT, .color = key, .honor_alpha = honor_alpha});
}

GdiCall gdi_cleartype_blend(GdiArea target, Allocation *coverage, Point offset, GdiText text)
{
    const GdiCommand command = {GDI_CLEARTYPEBLEND,  .target_rect = target.rect,
                                .color = text.color, .color2 = text.color2,
                                .gamma = text.gamma, .alpha_offset = offset};
    return (GdiCall){command, target.surface, coverage, text.gamma_table};
}

static uint32_t list_surface(Gdi *gdi, Allocation *surface, bool written, uint32_t *pitch_bytes)
{
    if (surface && pitch_bytes && gdi_surface_is_linear(surface->info.desc.gdi_type)) {
        *pitch_bytes = surface->info.pitch_bytes;
    }
    return surface ? allocation_list_add(&gdi->allocations, surface, written) : 0;
}

static Status make_room(Gdi *gdi, const GdiCall *call, uint32_t rect_count)
{
    if (!gdi_command_info(call->command.opcode) || rect_count > GDI_MAX_SUB_RECTS) {
        return REFUSE(gdi->device->kernel->sim, STATUS_INVALID_PARAMETER,
                      "GDI: a call needs a known opcode and at most %d rectangles",
                      GDI_MAX_SUB_RECTS);
    }
    const bool full =
        gdi->command_bytes + GDI_COMMAND_BYTES + rect_count * GDI_RECT_BYTES > BATCH_BYTES ||
        gdi->allocations.last_index + ALLOCATION_SLOT_COUNT >= ALLOCATION_LIST_SIZE;
    return full ? gdi_flush(gdi) : STATUS_SUCCESS;
}

static uint8_t *sub_rect_place(Gdi *gdi, uint32_t index)
{
    return gdi->commands + gdi->command_bytes + GDI_COMMAND_BYTES + (size_t)index * GDI_RECT_BYTES;
}

/* Appends a command to the batch. The caller has already written its sub-rectangles. */
static void append(Gdi *gdi, GdiCall call, uint32_t rect_count)
{
    GdiCommand *command = &call.command;
    command->target_index = list_surface(gdi, call.target, true, &command->target_pitch_bytes);
    command->source_index = list_surface(gdi, call.source, false, &command->source_pitch_bytes);
    command->gamma_index = list_surface(gdi, call.gamma, false, NULL);
    command->sub_rect_count = rect_count;
    command->sub_rects = (uintptr_t)sub_rect_place(gdi, 0);
    command->size_bytes = GDI_COMMAND_BYTES + rect_count * GDI_RECT_BYTES;
    gdi_command_write(command, gdi->commands + gdi->command_bytes);
    gdi->command_bytes += command->size_bytes;
    gdi->device->batching_gdi = gdi;
}

Status gdi_record(Gdi *gdi, GdiCall call, const Rect *sub_rects, uint32_t count)
{
    const Status status = make_room(gdi, &call, count);
    if (status == STATUS_SUCCESS) {
        for (uint32_t i = 0; i < count; i++) {
            gdi_rect_write(sub_rects[i], sub_rect_place(gdi, i));
        }
        append(gdi, call, count);
    }
    return status;
}

static Rect drawable_rect(const GdiCall *call)
{
    const AllocationDesc *target = &call->target->info.desc;
    const Rect rect =
        rect_intersection(call->command.target_rect, rect_at(0, 0, target->width, target->height));
    if (!call->source || gdi_command_stretches(&call->command)) {
        return rect;
    }
    const AllocationDesc *source = &call->source->info.desc;
    return rect_intersection(
        rect, gdi_readable_rect(gdi_command_shift(&call->command), source->width, source->height));
}

Status gdi_draw(Gdi *gdi, GdiCall call, const Rect *clip, uint32_t clip_count)
{
    const Rect drawable = drawable_rect(&call);
    const uint32_t count = clip ? clip_count : 1;
    const Status status = make_room(gdi, &call, count);
    uint32_t kept = 0;
    for (uint32_t i = 0; status == STATUS_SUCCESS && i < count; i++) {
        const Rect rect = clip ? rect_intersection(clip[i], drawable) : drawable;
        if (!rect_is_empty(rect)) {
            gdi_rect_write(rect, sub_rect_place(gdi, kept++));
        }
    }
    if (kept > 0) {
        append(gdi, call, kept);
    }
    return status;
}
