#include "workloads/vector_run.h"

#include <stdlib.h>
#include <string.h>

#include "api/blocking.h"
#include "driver/runtime/blt.h"
#include "driver/runtime/gdi_surface.h"
#include "sim/util/rect_order.h"

typedef struct VectorJob {
    Machine *machine;
    const Vector *vector;
    Device *device;
    Gdi *gdi;
    Allocation *target, *source, *gamma_table;
    Probe messages;
    Error message; /* the driver's first */
} VectorJob;

static void keep_message(void *context, const ProbeEvent *event)
{
    VectorJob *job = context;
    if (event->type == PROBE_DRIVER_MESSAGE && !*job->message.text) {
        error_set(&job->message, "%s", event->message);
    }
}

static bool uses_blt(const Vector *vector)
{
    return vector->operation == VECTOR_CONVERT || vector->operation == VECTOR_DEPTHCOPY;
}

/* A lockable depth surface lives in system memory, and all others in video memory. */
static Status load_for_blt(VectorJob *job, const VectorSurface *surface, Allocation **allocation)
{
    const AllocationDesc desc = {
        surface->width, surface->height, surface->format,
        .cpu_visible = format_supports(surface->format, SUPPORT_DEPTH_STENCIL | SUPPORT_LOCKABLE)};
    const Status status = allocation_create(&job->machine->kernels[0]->memory, &desc, allocation);
    return status == STATUS_SUCCESS ? device_upload(job->device, *allocation, surface->pixels)
                                    : status;
}

static Status load_surface(VectorJob *job, const VectorSurface *surface, Allocation **allocation)
{
    if (uses_blt(job->vector)) {
        return load_for_blt(job, surface, allocation);
    }
    const GdiSurfaceType type =
        surface->format == FORMAT_A8 ? GDI_SURFACE_STAGING : GDI_SURFACE_TEXTURE;
    const Status status = gdi_create_surface(job->gdi, type, surface->width, surface->height,
                                             surface->format, allocation);
    return status == STATUS_SUCCESS ? gdi_upload(job->gdi, *allocation, surface->pixels) : status;
}

static Status load_gamma_table(VectorJob *job)
{
    uint8_t rows[GDI_GAMMA_ROWS][GDI_GAMMA_WIDTH] = {0};
    memcpy(rows[job->vector->gamma], job->vector->gamma_row, GDI_GAMMA_WIDTH);
    return gdi_create_gamma_table(job->gdi, (const uint8_t *)rows, &job->gamma_table);
}

static Status set_up(VectorJob *job)
{
    const Vector *vector = job->vector;
    Status status = device_create(job->machine->kernels[0], PRIORITY_APPLICATION, &job->device);
    if (status == STATUS_SUCCESS) {
        status = gdi_create(job->device, &job->gdi);
    }
    if (status == STATUS_SUCCESS) {
        status = load_surface(job, &vector->target, &job->target);
    }
    if (status == STATUS_SUCCESS && vector->source_is_target) {
        job->source = allocation_retain(job->target);
    } else if (status == STATUS_SUCCESS && vector->source.pixels) {
        status = load_surface(job, &vector->source, &job->source);
    }
    if (status == STATUS_SUCCESS && vector->operation == VECTOR_CLEARTYPEBLEND &&
        vector->gamma < GDI_GAMMA_ROWS) {
        status = load_gamma_table(job);
    }
    return status == STATUS_SUCCESS ? BLOCKING(gdi_finish, job->gdi) : status;
}

static Status blt_within(const VectorJob *job, Rect clip)
{
    const Vector *vector = job->vector;
    return device_blt(job->device, &(BltArgs){
                                       .source = job->source,
                                       .source_rect = vector->source_rect,
                                       .target = job->target,
                                       .target_rect = vector->target_rect,
                                       .clip = &clip,
                                       .quarter_turns = vector->quarter_turns,
                                       .mirror = vector->mirror_x || vector->mirror_y,
                                       .color_key = vector->has_color_key,
                                   });
}

/* The user-mode driver takes one rectangle a call, so their order is for its caller to find. */
static Status run_in_user_mode(const VectorJob *job)
{
    const Vector *vector = job->vector;
    const GdiShift shift = gdi_command_shift(
        &(GdiCommand){.source_rect = vector->source_rect, .target_rect = vector->target_rect});
    const Rect allowed = rect_intersection(vector->target_rect, allocation_rect(job->target));
    for (uint32_t i = 0; i < vector->sub_rect_count; i++) {
        if (!rect_is_well_ordered(vector->sub_rects[i]) ||
            !rect_contains(allowed, vector->sub_rects[i])) {
            return REFUSE(&job->machine->sim, E_INVALIDARG,
                          "sub-rectangle %u leaves dst_rect or the destination", i);
        }
    }
    uint32_t *order =
        rect_order_for_motion(vector->sub_rects, vector->sub_rect_count, gdi_motion(shift));
    Status status = order ? STATUS_SUCCESS : STATUS_NO_MEMORY;
    for (uint32_t i = 0; status == STATUS_SUCCESS && i < vector->sub_rect_count; i++) {
        const Rect rect = vector->sub_rects[order[i]];
        status = uses_blt(vector) ? blt_within(job, rect)
                                  : device_rop(job->device, job->target, rect, job->source,
                                               gdi_source_origin(shift, rect), vector->color,
                                               (uint8_t)vector->rop3);
    }
    free(order);
    return status;
}

static GdiCall gdi_call_of(const VectorJob *job)
{
    const Vector *v = job->vector;
    const GdiArea target = {job->target, v->target_rect};
    const GdiArea source = {job->source, v->source_rect};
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
        return gdi_cleartype_blend(target, job->source, v->alpha_offset,
                                   (GdiText){v->color, v->color2, v->gamma, job->gamma_table});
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

static Status record_operation(const VectorJob *job)
{
    const Vector *vector = job->vector;
    if (uses_blt(vector) && vector->sub_rect_count == 0) {
        return blt_within(job, (Rect){0}); /* it writes nothing, but may still be refused */
    }
    /* GDI's commands carry two operands, so three go through the user-mode driver. */
    return uses_blt(vector) || vector->operation == VECTOR_ROP3
               ? run_in_user_mode(job)
               : gdi_record(job->gdi, gdi_call_of(job), vector->sub_rects, vector->sub_rect_count);
}

static Status operate(const VectorJob *job, Probe *observer, VectorResult *result)
{
    const VectorResult before = costs_so_far(job->machine);
    if (observer) {
        probe_attach(&job->machine->probes, observer);
    }
    Status status = record_operation(job);
    if (status == STATUS_SUCCESS) {
        status = BLOCKING(gdi_finish, job->gdi);
    }
    if (observer) {
        probe_detach(observer);
    }
    const VectorResult after = costs_so_far(job->machine);
    *result = (VectorResult){.cycles = after.cycles - before.cycles,
                             after.read_bytes - before.read_bytes,
                             after.write_bytes - before.write_bytes};
    return status;
}

static Status read_back(const VectorJob *job, VectorResult *result)
{
    const VectorSurface *target = &job->vector->target;
    result->pixels = calloc(vector_pixel_count(target), format_info(target->format)->pixel_bytes);
    if (!result->pixels) {
        return STATUS_NO_MEMORY;
    }
    return uses_blt(job->vector)
               ? BLOCKING(device_read_back, job->device, job->target, result->pixels)
               : BLOCKING(gdi_read_back, job->gdi, job->target, result->pixels);
}

bool vector_run(Machine *machine, const Vector *vector, Probe *observer, VectorResult *result,
                Error *error)
{
    VectorJob job = {machine, vector, .messages = {.receive = keep_message, .context = &job}};
    *result = (VectorResult){0};
    probe_attach(&machine->probes, &job.messages);
    Status status = set_up(&job);
    if (status == STATUS_SUCCESS) {
        status = operate(&job, observer, result);
    }
    if (status == STATUS_SUCCESS) {
        status = read_back(&job, result);
    }
    result->status = status;
    probe_detach(&job.messages);
    allocation_release(job.gamma_table);
    allocation_release(job.source);
    allocation_release(job.target);
    gdi_destroy(job.gdi);
    device_destroy(job.device);
    if (status != STATUS_SUCCESS && *job.message.text) {
        *error = job.message;
        return false;
    }
    return status_check(status, "the vector", error);
}
