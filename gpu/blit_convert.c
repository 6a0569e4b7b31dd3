#include "gpu/blit_convert.h"

/*
 * Under a quarter turn each target row is a source column, and columns are fetched a burst's width
 * at a time.
 */
static Interval lines_of_row(const BlitPlan *plan, uint32_t row)
{
    const Taps taps = axis_taps(&plan->y, row);
    const uint32_t pair = plan->source.chroma_bytes > 0 ? 2 : 1;
    const uint32_t group = plan->transposed ? DRAM_BURST_BYTES / plan->source.pixel_bytes : pair;
    const uint32_t end = (taps.second / group + 1) * group;
    return (Interval){taps.first / group * group, MIN(end, axis_source_end(&plan->y))};
}

static Extent extent_of(const SurfaceView *source, Interval xs, Interval ys, bool chroma)
{
    return (Extent){source->address + view_line_offset(source, ys.begin, chroma) +
                        (uint64_t)xs.begin * source->pixel_bytes,
                    (xs.end - xs.begin) * source->pixel_bytes,
                    chroma ? (ys.end + 1) / 2 - ys.begin / 2 : ys.end - ys.begin,
                    source->pitch_bytes};
}

void blit_convert_describe(const BlitPlan *plan, uint32_t row, RowAccess *access)
{
    Interval lines = lines_of_row(plan, row);
    if (row > 0 && plan->y.mirror) {
        lines.end = MIN(lines.end, lines_of_row(plan, row - 1).begin);
    } else if (row > 0) {
        lines.begin = MAX(lines.begin, lines_of_row(plan, row - 1).end);
    }
    if (lines.begin >= lines.end) {
        return;
    }
    const Interval along = axis_filter_footprint(&plan->x, 0, plan->target.width);
    const Interval xs = columns_with_chroma(plan->source.format, plan->transposed ? lines : along);
    const Interval ys = plan->transposed ? along : lines;
    access->reads[access->read_count++] = extent_of(&plan->source, xs, ys, false);
    if (plan->source.chroma_bytes > 0) {
        access->reads[access->read_count++] = extent_of(&plan->source, xs, ys, true);
    }
}

Resampling blit_convert_resampling(const BlitPlan *plan)
{
    return (Resampling){plan->source,
                        plan->x,
                        plan->y,
                        plan->transposed,
                        plan->overlaps,
                        plan->target.width,
                        plan->target.format,
                        plan->blit.color_rules};
}
