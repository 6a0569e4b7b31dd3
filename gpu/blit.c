#include "gpu/blit.h"

#include "sim/util/rop3.h"

Interval axis_sources(const AxisMap *map, uint32_t offset)
{
    const uint64_t forward = (uint64_t)map->first + offset;
    const uint64_t i = map->mirror ? map->mapped_length - 1 - forward : forward;
    if (map->source_length == map->mapped_length) {
        return (Interval){low_dword(i), low_dword(i) + 1};
    }
    if (map->merges) {
        return (Interval){low_dword(i * map->source_length / map->mapped_length),
                          low_dword((i + 1) * map->source_length / map->mapped_length)};
    }
    const uint32_t centre =
        low_dword((2 * i + 1) * map->source_length / (UINT64_C(2) * map->mapped_length));
    return (Interval){centre, centre + 1};
}

Interval axis_footprint(const AxisMap *map, uint32_t count)
{
    const Interval first = axis_sources(map, 0);
    const Interval last = axis_sources(map, count - 1);
    return (Interval){MIN(first.begin, last.begin), MAX(first.end, last.end)};
}

static void map_axes(BlitPlan *plan)
{
    const Blit *blit = &plan->blit;
    const Rect mapped = blit->stretched ? blit->mapped_rect : blit->target_rect;
    const Rect lead = {mapped.left, mapped.top, blit->target_rect.left, blit->target_rect.top};
    const bool merges = blit->shrink != SHRINK_DROP;
    const uint32_t turns = blit->quarter_turns;
    const Rect source = blit->source_rect;
    const Size size = {rect_width(source), rect_height(source)};
    const Size skipped = {(uint32_t)(source.left - plan->source.corner.x),
                          (uint32_t)(source.top - plan->source.corner.y)};
    plan->transposed = turns % 2 == 1;
    plan->x = (AxisMap){plan->transposed ? size.height : size.width,
                        rect_width(mapped),
                        rect_width(lead),
                        blit->mirror_x || turns >= 2,
                        merges && size.width > rect_width(mapped),
                        blit->nearest,
                        plan->transposed ? skipped.height : skipped.width};
    plan->y = (AxisMap){plan->transposed ? size.width : size.height,
                        rect_height(mapped),
                        rect_height(lead),
                        blit->mirror_y || turns == 1 || turns == 2,
                        merges && size.height > rect_height(mapped),
                        blit->nearest,
                        plan->transposed ? skipped.width : skipped.height};
}

static bool is_plain_copy(const BlitPlan *plan)
{
    return plan->blit.kind == BLIT_COPY && !plan->blit.stretched &&
           plan->source.format == plan->target.format;
}

static bool takes_formats(const BlitPlan *plan)
{
    const Blit *blit = &plan->blit;
    if (is_plain_copy(plan)) {
        return !plan->target.tiled && plan->target.chroma_bytes == 0;
    }
    if (blit->kind == BLIT_CONVERT) {
        return format_holds_pictures(plan->source.format) &&
               format_supports(plan->target.format, SUPPORT_RENDER_TARGET);
    }
    return format_is_8888(plan->target.format) &&
           (!plan->reads_source || format_is_8888(plan->source.format)) &&
           (blit->kind != BLIT_TEXT_GAMMA || plan->gamma.format == FORMAT_A8);
}

/* A conversion may start or end between pixels that share chroma, but a view may not. */
static Rect viewed_source_rect(const Blit *blit)
{
    const Rect rect = blit->source_rect;
    return blit->kind == BLIT_CONVERT && !rect_is_empty(rect) &&
                   rect_contains(surface_rect(&blit->source), rect)
               ? rect_with_chroma(blit->source.format, rect)
               : rect;
}

static SurfaceError view_surfaces(const Memory *memory, BlitPlan *plan)
{
    const Blit *blit = &plan->blit;
    SurfaceError error = surface_view(memory, &blit->target, blit->target_rect, &plan->target);
    if (error == SURFACE_OK && plan->reads_source) {
        error = surface_view(memory, &blit->source, viewed_source_rect(blit), &plan->source);
    }
    if (error == SURFACE_OK && blit->kind == BLIT_TEXT_GAMMA) {
        error =
            surface_view(memory, &blit->gamma,
                         rect_at(0, (int32_t)blit->gamma_row, GAMMA_ROW_BYTES, 1), &plan->gamma);
    }
    return error;
}

SurfaceError blit_plan(const Memory *memory, const Blit *blit, BlitPlan *plan)
{
    const BlitKind kind = blit->kind;
    *plan = (BlitPlan){
        .blit = *blit,
        .reads_source = kind == BLIT_ROP ? rop3_uses_source(blit->rop3) : kind != BLIT_FILL,
        /* A keyed-out pixel is a masked write. */
        .reads_target = kind == BLIT_ROP ? rop3_uses_target(blit->rop3)
                                         : kind != BLIT_FILL && kind != BLIT_COPY &&
                                               kind != BLIT_KEY && kind != BLIT_CONVERT,
    };
    const SurfaceError error = view_surfaces(memory, plan);
    if (error != SURFACE_OK) {
        return error;
    }
    if (!takes_formats(plan)) {
        return SURFACE_BAD_FORMAT;
    }
    if (blit->stretched && !rect_contains(blit->mapped_rect, blit->target_rect)) {
        return SURFACE_BAD_RECT;
    }
    if (plan->reads_source) {
        map_axes(plan);
        plan->overlaps = views_may_overlap(&plan->target, &plan->source);
        plan->bottom_up =
            plan->overlaps && kind != BLIT_CONVERT && plan->target.address > plan->source.address;
    }
    return SURFACE_OK;
}
