/* What the display engine's planes can do, and what memory can feed them. */
#include "driver/miniport/adapter.h"

/* The bandwidth that a plane needs on the lines that it covers. */
double plane_gb_s(const VideoTiming *mode, PixelFormat format, const PlanePlacement *placement)
{
    const Rect visible = placement_visible_rect(placement, timing_screen(mode));
    if (rect_is_empty(visible)) {
        return 0;
    }
    const double source_bytes = (double)rect_width(placement->source) *
                                surface_lines(format, rect_height(placement->source)) *
                                format_info(format)->pixel_bytes;
    const double line_bytes = source_bytes / rect_height(placement->target) * rect_width(visible) /
                              rect_width(placement->target);
    return line_bytes * (double)mode->pixel_clock_hz / timing_total(mode->horizontal) / 1e9;
}

static const char *placement_refusal(const AllocationDesc *desc, const PlanePlacement *placement)
{
    if (rect_is_empty(placement->source) || rect_is_empty(placement->target) ||
        !rect_contains(rect_at(0, 0, desc->width, desc->height), placement->source) ||
        !rect_fits_16_bits(placement->target) || !rect_fits_16_bits(placement->clip)) {
        return "a plane cannot take its rectangles";
    }
    if (rect_splits_chroma(desc->format, placement->source)) {
        return "its crop splits a pair of YUV pixels";
    }
    return placement_scale_is_in_range(placement)
               ? NULL
               : "it would be scaled by more than the display's 4 times";
}

const char *plane_refusal(const Adapter *adapter, uint32_t source, uint32_t plane,
                          const PlaneRequest *layer)
{
    const AllocationDesc *desc = &layer->surface.info->desc;
    const PlanePlacement *placement = &layer->placement;
    if (plane == CURSOR_PLANE) {
        if (!format_is_8888(desc->format) ||
            !rects_match_in_size(placement->source, placement->target) ||
            MAX(rect_width(placement->source), rect_height(placement->source)) > CURSOR_MAX_SIDE) {
            return "the cursor plane takes only an unscaled 32-bit picture of up to 256x256";
        }
    } else if (plane >= adapter->plane_count) {
        return "the display has no such plane";
    }
    const char *refusal = scanout_refusal(desc, source);
    return refusal ? refusal : placement_refusal(desc, placement);
}

/* Shrinking takes more source pixels for each line than the mode itself does. */
static bool pipe_can_shrink(const Adapter *adapter, const VideoTiming *mode,
                            const PlanePlacement *placement)
{
    const double pixels_per_s =
        1e9 * plane_gb_s(mode, FORMAT_B8G8R8X8, placement) / sizeof(uint32_t);
    return adapter->pipe_pixels_per_s == 0 ||
           pixels_per_s <= MAX(adapter->pipe_pixels_per_s, (double)mode->pixel_clock_hz);
}

const char *kmd_check_overlay_support(Adapter *adapter, uint32_t source, const PlaneRequest *layers)
{
    double gb_s = other_sources_gb_s(adapter, source);
    for (uint32_t plane = 0; plane < PLANE_COUNT; plane++) {
        const PlaneRequest *layer = &layers[plane];
        if (!layer->surface.info) {
            continue;
        }
        const char *refusal = plane_refusal(adapter, source, plane, layer);
        if (refusal) {
            return refusal;
        }
        if (!pipe_can_shrink(adapter, &adapter->sources[source].mode, &layer->placement)) {
            return "the display's core clock is too slow to shrink it";
        }
        /*
         * The worst case is a line that crosses every plane. The cursor fits in its FIFO, and is
         * left out.
         */
        if (plane != CURSOR_PLANE) {
            gb_s += plane_gb_s(&adapter->sources[source].mode, layer->surface.info->desc.format,
                               &layer->placement);
        }
    }
    return gb_s > adapter->scanout_limit_gb_s ? "memory lacks the bandwidth to scan it" : NULL;
}
