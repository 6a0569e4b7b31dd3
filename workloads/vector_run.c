#include "workloads/vector_run.h"

#include <stdlib.h>
#include <string.h>

#include "driver/runtime/blt.h"
#include "driver/runtime/gdi_surface.h"
#include "sim/util/rect_order.h"

typedef struct Run {
    Machine *machine;
    const Vector *vector;
    Device *device;
    Gdi *gdi;
    Allocation *target, *source, *gamma_table;
    Probe messages;
    Error message; /* the driver's first */
} Run;

static void keep_message(void *context, const ProbeEvent *event)
{
    Run *run = context;
    if (event->type == PROBE_DRIVER_MESSAGE && !*run->message.text) {
        error_set(&run->message, "%s", event->message);
    }
}

static bool uses_blt(const Vector *vector)
{
    return vector->operation == VECTOR_CONVERT || vector->operation == VECTOR_DEPTHCOPY;
}

/* A lockable depth surface lives in system memory, and all others in video memory. */
static Status load_for_blt(Run *run, const VectorSurface *surface, Allocation **allocation)
{
    const AllocationDesc desc = {
        surface->width, surface->height, surface->format,
        .cpu_visible = format_supports(surface->format, SUPPORT_DEPTH_STENCIL | SUPPORT_LOCKABLE)};
    const Status status = allocation_create(&run->machine->kernels[0]->memory, &desc, allocation);
    return status == STATUS_SUCCESS ? device_upload(run->device, *allocation, surface->pixels)
                                    : status;
}

static Status load_surface(Run *run, const VectorSurface *surface, Allocation **allocation)
{
    if (uses_blt(run->vector)) {
        return load_for_blt(run, surface, allocation);
    }
    const GdiSurfaceType type =
        surface->format == FORMAT_A8 ? GDI_SURFACE_STAGING : GDI_SURFACE_TEXTURE;
    const Status status = gdi_create_surface(run->gdi, type, surface->width, surface->height,
                                             surface->format, allocation);
    return status == STATUS_SUCCESS ? gdi_upload(run->gdi, *allocation, surface->pixels) : status;
}

static Status load_gamma_table(Run *run)
{
    uint8_t rows[GDI_GAMMA_ROWS][GDI_GAMMA_WIDTH] = {0};
    memcpy(rows[run->vector->gamma], run->vector->gamma_row, GDI_GAMMA_WIDTH);
    return gdi_create_gamma_table(run->gdi, (const uint8_t *)rows, &run->gamma_table);
}

static Status set_up(Run *run)
{
    const Vector *vector = run->vector;
    Status status = device_create(run->machine->kernels[0], PRIORITY_APPLICATION, &run->device);
    if (status == STATUS_SUCCESS) {
        status = gdi_create(run->device, &run->gdi);
    }
    if (status == STATUS_SUCCESS) {
        status = load_surface(run, &vector->target, &run->target);
    }
    if (status == STATUS_SUCCESS && vector->source_is_target) {
        run->source = allocation_retain(run->target);
    } else if (status == STATUS_SUCCESS && vector->source.pixels) {
        status = load_surface(run, &vector->source, &run->source);
    }
    if (status == STATUS_SUCCESS && vector->operation == VECTOR_CLEARTYPEBLEND &&
        vector->gamma < GDI_GAMMA_ROWS) {
        status = load_gamma_table(run);
    }
    return status == STATUS_SUCCESS ? gdi_finish(run->gdi) : status;
}

static Status blt_within(const Run *run, Rect clip)
{
    const Vector *vector = run->vector;
    return device_blt(run->device, &(BltArgs){
                                       .source = run->source,
                                       .source_rect = vector->source_rect,
                                       .target = run->target,
                                       .target_rect = vector->target_rect,
                                       .clip = &clip,
                                       .quarter_turns = vector->quarter_turns,
                                       .mirror = vector->mirror_x || vector->mirror_y,
                                       .color_key = vector->has_color_key,
                                   });
}

/* The user-mode driver takes one rectangle a call, so their order is for its caller to find. */
static Status run_in_user_mode(const Run *run)
{
    const Vector *vector = run->vector;
    const GdiShift shift = gdi_command_shift(
        &(GdiCommand){.source_rect = vector->source_rect, .target_rect = vector->target_rect});
    const Rect allowed = rect_intersection(vector->target_rect, allocation_rect(run->target));
    for (uint32_t i = 0; i < vector->sub_rect_count; i++) {
        if (!rect_is_well_ordered(vector->sub_rects[i]) ||
            !rect_contains(allowed, vector->sub_rects[i])) {
            return REFUSE(&run->machine->sim, E_INVALIDARG,
                          "sub-rectangle %u leaves dst_rect or the destination", i);
        }
    }
    uint32_t *order =
        rect_order_for_motion(vector->sub_rects, vector->sub_rect_count, gdi_motion(shift));
    Status status = order ? STATUS_SUCCESS : STATUS_NO_MEMORY;
    for (uint32_t i = 0; status == STATUS_SUCCESS && i < vector->sub_rect_count; i++) {
        const Rect rect = vector->sub_rects[order[i]];
        status = uses_blt(vector) ? blt_within(run, rect)
                                  : device_rop(run->device, run->target, rect, run->source,
                                               gdi_source_origin(shift, rect), vector->color,
                                               (uint8_t)vector->rop3);
    }
    free(order);
    return status;
}

static GdiCall gdi_call_of(const Run *run)
{
    const Vector *v = run->vector;
    const GdiArea target = {run->target, v->target_rect};
    const GdiArea source = {run->source, v->source_rect};
    switch (v->operation) {
    case VECTOR_COLORFILL:
        return gdi_color_fill(target, v->color, (uint8_t)v->rop3);
    case VECTOR_ALPHABLEND:
        return gdi_alpha_blend(target, source, (uint8_t)v->constant_alpha, v->source_has_alpha);
    case VECTOR_STRETCHBLT:
        return gdi_stretch_blt(target, source, v->mode, v->mirror_x, v->mirror_y);
    case VECTOR_TRANSPARENTBLT:
        return gdi_transparent_blt(target, source, v->color, v->honor_alpha);
    case VECTOR_CLEARTYPEBLEND:
        return gdi_cleartype_blend(target, run->source, v->alpha_offset,
                                   (GdiText){v->color, v->color2, v->gamma, run->gamma_table});
    default:
        return gdi_bit_blt(target, source, (uint8_t)v->rop3);
    }
}

static VectorResult costs_so_far(const Machine *machine)
{
    const ClientTraffic *blit = &machine->cards[0]->fabric.memory.traffic[CLIENT_BLIT];
    const ClientTraffic *depth = &machine->cards[0]->fabric.memory.traffic[CLIENT_DEPTH];
    const Counters *counters = &machine->cards[0]->fabric.counters;
    return (VectorResult){.cycles = counters->blit_cycles + counters->depth_cycles,
                          blit->read_bytes + depth->read_bytes,
                          blit->write_bytes + depth->write_bytes};
}

static Status record_operation(const Run *run)
{
    const Vector *vector = run->vector;
    if (uses_blt(vector) && vector->sub_rect_count == 0) {
        return blt_within(run, (Rect){0}); /* it writes nothing, but may still be refused */
    }
    /* GDI's commands carry two operands, so three go through the user-mode driver. */
    return uses_blt(vector) || vector->operation == VECTOR_ROP3
               ? run_in_user_mode(run)
               : gdi_record(run->gdi, gdi_call_of(run), vector->sub_rects, vector->sub_rect_count);
}

static Status operate(const Run *run, Probe *observer, VectorResult *result)
{
    const VectorResult before = costs_so_far(run->machine);
    if (observer) {
        probe_attach(&run->machine->probes, observer);
    }
    Status status = record_operation(run);
    if (status == STATUS_SUCCESS) {
        status = gdi_finish(run->gdi);
    }
    if (observer) {
        probe_detach(observer);
    }
    const VectorResult after = costs_so_far(run->machine);
    *result = (VectorResult){.cycles = after.cycles - before.cycles,
                             after.read_bytes - before.read_bytes,
                             after.write_bytes - before.write_bytes};
    return status;
}

static Status read_back(const Run *run, VectorResult *result)
{
    const VectorSurface *target = &run->vector->target;
    result->pixels = calloc(vector_pixel_count(target), format_info(target->format)->pixel_bytes);
    if (!result->pixels) {
        return STATUS_NO_MEMORY;
    }
    return uses_blt(run->vector) ? device_read_back(run->device, run->target, result->pixels)
                                 : gdi_read_back(run->gdi, run->target, result->pixels);
}

bool vector_run(Machine *machine, const Vector *vector, Probe *observer, VectorResult *result,
                Error *error)
{
    Run run = {machine, vector, .messages = {.receive = keep_message, .context = &run}};
    *result = (VectorResult){0};
    probe_attach(&machine->probes, &run.messages);
    Status status = set_up(&run);
    if (status == STATUS_SUCCESS) {
        status = operate(&run, observer, result);
    }
    if (status == STATUS_SUCCESS) {
        status = read_back(&run, result);
    }
    result->status = status;
    probe_detach(&run.messages);
    allocation_release(run.gamma_table);
    allocation_release(run.source);
    allocation_release(run.target);
    gdi_destroy(run.gdi);
    device_destroy(run.device);
    if (status != STATUS_SUCCESS && *run.message.text) {
        *error = run.message;
        return false;
    }
    return status_check(status, "the vector", error);
}
