#include "driver/runtime/blt.h"

#include "driver/ddi/blt.h"
#include "sim/pixel/depth.h"

static bool is_depth(const Allocation *surface)
{
    return format_supports(surface->info.desc.format, SUPPORT_DEPTH_STENCIL);
}

static Rect written_rect(const BltArgs *args)
{
    return args->clip ? *args->clip : args->target_rect;
}

static bool lies_in(Rect rect, Rect outer)
{
    return rect_is_well_ordered(rect) && rect_contains(outer, rect);
}

/* Under a clip the target rectangle may overhang, and an empty clip may be anywhere. */
static bool rects_fit(const BltArgs *args)
{
    const Rect written = written_rect(args);
    const Rect allowed = rect_intersection(args->target_rect, allocation_rect(args->target));
    return lies_in(args->source_rect, allocation_rect(args->source)) &&
           rect_is_well_ordered(args->target_rect) && rect_is_well_ordered(written) &&
           (rect_is_empty(written) || rect_contains(allowed, written));
}

static bool overlaps_itself(const BltArgs *args)
{
    return args->source == args->target &&
           !rect_is_empty(rect_intersection(args->source_rect, args->target_rect));
}

/* NULL if it is allowed; else why not. */
static const char *depth_refusal(const BltArgs *args)
{
    const PixelFormat from = args->source->info.desc.format;
    const PixelFormat to = args->target->info.desc.format;
    if (!formats_share_a_channel(from, to)) {
        return "they have neither depth nor stencil in common";
    }
    if (from != to && format_is_tiled(from) == format_is_tiled(to)) {
        return "one of the two must be lockable and the other opaque";
    }
    if (!rects_match_in_size(args->source_rect, args->target_rect) || args->quarter_turns != 0) {
        return "depth and stencil cannot be stretched or rotated";
    }
    return overlaps_itself(args) ? "the rectangles overlap" : NULL;
}

static const char *refusal(const BltArgs *args, bool plain)
{
    if (args->mirror || args->color_key) {
        return args->mirror ? "it cannot mirror" : "it cannot use a colour key";
    }
    if (!rects_fit(args)) {
        return "a rectangle is inverted or leaves its surface";
    }
    if (is_depth(args->source)) {
        return depth_refusal(args);
    }
    if (args->quarter_turns > 3) {
        return "the rotation must be 0 to 3 quarter turns";
    }
    if (rect_is_empty(args->source_rect) && !rect_is_empty(written_rect(args))) {
        return "the source rectangle is empty";
    }
    return !plain && overlaps_itself(args) ? "only a plain copy may overlap" : NULL;
}

Status device_blt(Device *device, const BltArgs *args)
{
    Sim *sim = device->kernel->sim;
    const PixelFormat from = args->source->info.desc.format;
    const PixelFormat to = args->target->info.desc.format;
    const bool depth = is_depth(args->source) && is_depth(args->target);
    const bool plain =
        blt_is_plain_copy(from, args->source_rect, to, args->target_rect, args->quarter_turns);
    const Status status =
        depth || plain ? STATUS_SUCCESS : check_color_conversion(sim, "Blt", from, to);
    if (status != STATUS_SUCCESS) {
        return status;
    }
    const char *why = refusal(args, plain);
    if (why) {
        return REFUSE(sim, D3DERR_INVALIDCALL, "Blt from %s to %s: %s", format_info(from)->name,
                      format_info(to)->name, why);
    }
    const Rect rect = written_rect(args);
    if (rect_is_empty(rect)) {
        return STATUS_SUCCESS;
    }
    const Packet mapping = packet_mapping(args->source_rect, args->target_rect);
    Packet packet = blt_convert_packet(from, to, args->quarter_turns, args->raw_float);
    packet.convert.nearest = args->nearest;
    Point origin = {0};
    if (args->nearest && args->quarter_turns == 0 && format_is_8888(from) && format_is_8888(to)) {
        packet = (Packet){OP_STRETCH, .stretch = {0}};
    }
    if (depth || plain) {
        packet = (Packet){depth ? OP_DEPTH_COPY : OP_COPY, .copy = {0}};
        origin = (Point){args->source_rect.left + (rect.left - args->target_rect.left),
                         args->source_rect.top + (rect.top - args->target_rect.top)};
    }
    packet_place(&packet, rect, origin);
    return device_record(device, args->target, args->source, depth || plain ? NULL : &mapping,
                         packet);
}

Status device_clear_depth(Device *device, Allocation *target, Rect rect, uint32_t flags,
                          float depth, uint8_t stencil)
{
    const FormatInfo *format = format_info(target->info.desc.format);
    const uint32_t channels =
        (format->depth.bits ? CLEAR_DEPTH : 0U) | (format->stencil.bits ? CLEAR_STENCIL : 0U);
    if (flags == 0 || (flags & ~channels) || !lies_in(rect, allocation_rect(target))) {
        return REFUSE(device->kernel->sim, D3DERR_INVALIDCALL,
                      "Clear: give channels that %s has, and a rectangle inside the surface",
                      format->name);
    }
    Packet packet = {OP_DEPTH_CLEAR, .depth_clear = {.sets_depth = (flags & CLEAR_DEPTH) != 0,
                                                     .sets_stencil = (flags & CLEAR_STENCIL) != 0,
                                                     .stencil = stencil,
                                                     .depth = depth_from_float(depth)}};
    packet_place(&packet, rect, (Point){0});
    return rect_is_empty(rect) ? STATUS_SUCCESS : device_record(device, target, NULL, NULL, packet);
}

static Status create_staging(Device *device, const Allocation *like, Allocation **staging)
{
    const AllocationDesc *desc = &like->info.desc;
    return device_create_allocation(
        device, (AllocationDesc){desc->width, desc->height, desc->format, .cpu_visible = true},
        staging);
}

static Status blt_whole(Device *device, Allocation *source, Allocation *target)
{
    return device_blt(device, &(BltArgs){source, allocation_rect(source), target,
                                         .target_rect = allocation_rect(target)});
}

Status device_upload(Device *device, Allocation *surface, const uint8_t *pixels)
{
    Allocation *staging = NULL;
    Status status = create_staging(device, surface, &staging);
    if (status == STATUS_SUCCESS && device_has_pixels(device)) {
        allocation_write(&device->kernel->memory, staging, pixels);
    }
    if (status == STATUS_SUCCESS) {
        status = blt_whole(device, staging, surface);
    }
    allocation_release(staging);
    return status;
}

Status device_read_back(Device *device, Allocation *surface, uint8_t *pixels, Operation *operation)
{
    Allocation *staging = operation->cleanup.context;
    Status status = STATUS_SUCCESS;
    if (!operation->is_restarted) {
        status = create_staging(device, surface, &staging);
        operation_adopt_allocation(operation, staging);
        status = status == STATUS_SUCCESS ? blt_whole(device, surface, staging) : status;
    }
    if (status == STATUS_SUCCESS) {
        status = device_finish(device, operation);
    }
    if (status == STATUS_SUCCESS) {
        allocation_read(&device->kernel->memory, staging, pixels);
    }
    return status;
}
