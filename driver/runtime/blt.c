#include "driver/runtime/blt.h"

#include "driver/ddi/blt.h"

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

static bool copy_splits_chroma(const BltArgs *args)
{
    const PixelFormat format = args->source->info.desc.format;
    const Rect written = written_rect(args);
    const bool shifts =
        format_is_yuv(format) && (args->source_rect.left ^ args->target_rect.left) & 1;
    return !rect_is_empty(written) && (shifts || rect_splits_chroma(format, written));
}

/* Returns why a depth/stencil Blt is not allowed, or NULL if it is. */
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
    if (plain && copy_splits_chroma(args)) {
        return "a copy cannot split pixels that share chroma";
    }
    return !plain && overlaps_itself(args) ? "only a plain copy may overlap" : NULL;
}

Status check_color_conversion(Sim *sim, const char *who, PixelFormat from, PixelFormat to)
{
    return blt_can_convert(from, to) ? STATUS_SUCCESS
                                     : REFUSE(sim, STATUS_GRAPHICS_CANNOTCOLORCONVERT,
                                              "%s: there is no conversion from %s to %s", who,
                                              format_info(from)->name, format_info(to)->name);
}

Status device_blt(Device *device, const BltArgs *args)
{
    Sim *sim = device->kernel->sim;
    const PixelFormat from = args->source->info.desc.format;
    const PixelFormat to = args->target->info.desc.format;
    const bool depth = is_depth(args->source) && is_depth(args->target);
    const bool plain =
        blt_is_plain_copy(from, args->source_rect, to, args->target_rect, args->quarter_turns);
    Status status = depth || plain ? STATUS_SUCCESS : check_color_conversion(sim, "Blt", from, to);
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
    const UmdBlt blt = {args->source_rect,   args->target_rect, rect,
                        args->quarter_turns, args->nearest,     args->raw_float};
    status = device_check_target(device, args->target);
    return status == STATUS_SUCCESS
               ? device->kernel->user_mode->pfnBlt(device->umd, umd_surface(args->target),
                                                   umd_surface(args->source), &blt)
               : status;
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
    if (rect_is_empty(rect)) {
        return STATUS_SUCCESS;
    }
    const UmdClear clear = {rect, flags & CLEAR_DEPTH, flags & CLEAR_STENCIL, depth, stencil};
    const Status status = device_check_target(device, target);
    return status == STATUS_SUCCESS
               ? device->kernel->user_mode->pfnClear(device->umd, umd_surface(target), &clear)
               : status;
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
