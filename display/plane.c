#include "display/plane.h"

static bool hardware_supports(const Settings *settings, uint32_t plane, const PlaneSetup *setup)
{
    const PlanePlacement *placement = &setup->placement;
    if (blocks_are_compressed(setup->surface.block_bytes) && !settings->display_scans_compressed) {
        return false;
    }
    if (plane == CURSOR_PLANE) {
        return format_is_8888(setup->surface.format) &&
               rects_match_in_size(placement->source, placement->target) &&
               MAX(rect_width(placement->source), rect_height(placement->source)) <=
                   CURSOR_MAX_SIDE;
    }
    return plane < settings->display_planes && placement_scale_is_in_range(placement) &&
           (format_supports(setup->surface.format, SUPPORT_DISPLAY) ||
            format_is_yuv(setup->surface.format));
}

PlanePlan plane_plan(const Memory *memory, uint32_t plane, const PlaneSetup *setup, Rect screen)
{
    const PlanePlacement *placement = &setup->placement;
    const Rect target = placement->target;
    PlanePlan plan = {.visible = placement_visible_rect(placement, screen),
                      .blend = placement->blend,
                      .masked = setup->masked && plane == CURSOR_PLANE};
    if (rect_is_empty(plan.visible) || !hardware_supports(&memory->sim->settings, plane, setup) ||
        surface_view(memory, &setup->surface, placement->source, &plan.source) != SURFACE_OK) {
        return (PlanePlan){0};
    }
    plan.x = (AxisMap){plan.source.width, rect_width(target),
                       (uint32_t)(plan.visible.left - target.left), .mirror = placement->mirror_x};
    plan.y = (AxisMap){plan.source.height, rect_height(target),
                       (uint32_t)(plan.visible.top - target.top), .mirror = placement->mirror_y};
    plan.columns = columns_with_chroma(plan.source.format,
                                       axis_filter_footprint(&plan.x, 0, rect_width(plan.visible)));
    plan.rows = axis_filter_footprint(&plan.y, 0, rect_height(plan.visible));
    if (plan.source.block_bytes) {
        plan.blocks = blocks_under(&plan.source, plan.columns, plan.rows);
    }
    return plan;
}

bool plane_is_plain(const PlanePlan *plan)
{
    return plan->x.source_length == plan->x.mapped_length &&
           plan->y.source_length == plan->y.mapped_length && !plan->x.mirror &&
           !format_is_yuv(plan->source.format);
}

bool plane_setups_match(const PlaneSetup *a, const PlaneSetup *b)
{
    const bool same_bytes = !a->placement.blend && format_is_bgr32(a->surface.format) &&
                            format_is_bgr32(b->surface.format);
    return placements_equal(&a->placement, &b->placement) && a->masked == b->masked &&
           (a->surface.format == b->surface.format || same_bytes) &&
           a->surface.yuv_flags == b->surface.yuv_flags &&
           a->surface.block_bytes == b->surface.block_bytes;
}
