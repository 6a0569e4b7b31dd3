#include "gpu/blit_pixels.h"

#include <string.h>

#include "gpu/blit_convert.h"
#include "sim/util/endian.h"

/* A frame's stretches are mostly those of the frame before, so the table is kept. */
static void map_axis(StretchTable *table, const AxisMap *map, uint32_t count)
{
    if (table->count == count && axis_maps_equal(&table->map, map)) {
        return;
    }
    table->map = *map;
    table->count = count;
    for (uint32_t i = 0; i < count; i++) {
        table->sources[i] = axis_sources(map, i).begin;
    }
}

static void prepare(void *context, const void *blit_plan)
{
    BlitPixels *pixels = context;
    const BlitPlan *plan = blit_plan;
    const Blit *blit = &plan->blit;
    if (blit->kind == BLIT_CONVERT) {
        const Resampling job = blit_convert_resampling(plan);
        resampler_prepare(&pixels->resampler, &job, pixels->use_simd);
        return;
    }
    const FormatInfo *target = format_info(plan->target.format);
    const FormatInfo *source = plan->reads_source ? format_info(plan->source.format) : target;
    const bool blends = blit->kind == BLIT_BLEND || blit->kind == BLIT_MIX;
    pixels->color = target->red_first ? swap_red_blue(blit->color) : blit->color;
    pixels->color2 = target->red_first ? swap_red_blue(blit->color2) : blit->color2;
    /* A missing alpha reads as opaque. Between two formats without alpha, the byte is just data. */
    pixels->set_bits = !source->has_alpha && (blends || target->has_alpha) ? OPAQUE_ALPHA : 0;
    /* Plain text takes its weights from the red and green coverage, whichever channel it blends. */
    pixels->swaps_source = source->red_first != (blit->kind != BLIT_TEXT && target->red_first);
    const bool streams = view_bytes(&plan->target) >= STREAM_FROM_BYTES &&
                         plan->target.address != pixels->last_address;
    pixels->last_address = plan->target.address;
    pixels->copy = pixels->swaps_source ? pixels->kernels->swap
                   : streams            ? pixels->kernels->stream
                                        : pixels->kernels->copy;
    if (blit->stretched && plan->reads_source) {
        map_axis(&pixels->columns, &plan->x, plan->target.width);
        map_axis(&pixels->rows, &plan->y, plan->target.height);
    }
}

static uint32_t merge_block(const BlitPlan *plan, Interval columns, Interval rows)
{
    uint32_t all = UINT32_MAX;
    uint32_t any = 0;
    for (uint32_t y = rows.begin; y < rows.end; y++) {
        for (size_t x = columns.begin; x < columns.end; x++) {
            const uint32_t pixel = load_le32(view_row(&plan->source, y) + 4 * x);
            all &= pixel;
            any |= pixel;
        }
    }
    return plan->blit.shrink == SHRINK_OR ? any : all;
}

/* Fills the target of `into` with the stretched source, from a place in the blit's target on. */
static void stretch(const BlitPixels *pixels, const BlitPlan *plan, PixelRows into, uint32_t left,
                    uint32_t top)
{
    if (!plan->x.merges && !plan->y.merges) {
        into.source = plan->source.pixels;
        into.source_pitch_bytes = plan->source.pitch_bytes;
        pixels->kernels->gather(&into, pixels->columns.sources + left, pixels->rows.sources + top);
        return;
    }
    for (uint32_t y = 0; y < into.height; y++) {
        const Interval rows = axis_sources(&plan->y, top + y);
        for (uint32_t x = 0; x < into.width; x++) {
            store_le32(target_row(&into, y) + (size_t)4 * x,
                       merge_block(plan, axis_sources(&plan->x, left + x), rows));
        }
    }
}

static void combine(const BlitPixels *pixels, const BlitPlan *plan, const PixelRows *rows)
{
    const Blit *blit = &plan->blit;
    const PixelKernels *kernels = pixels->kernels;
    switch (blit->kind) {
    case BLIT_FILL:
        kernels->fill(rows, pixels->color);
        break;
    case BLIT_COPY:
        pixels->copy(rows, pixels->set_bits);
        break;
    case BLIT_ROP:
        kernels->rop(rows, pixels->set_bits, pixels->color, blit->rop3);
        break;
    case BLIT_BLEND:
        kernels->blend(rows, pixels->set_bits, blit->alpha);
        break;
    case BLIT_MIX:
        kernels->mix(rows, pixels->set_bits, blit->alpha);
        break;
    case BLIT_KEY:
        kernels->key(rows, pixels->set_bits, pixels->color,
                     blit->honor_alpha ? UINT32_MAX : ~OPAQUE_ALPHA);
        break;
    case BLIT_CONVERT: /* has a data path of its own */
        break;
    case BLIT_TEXT:
        kernels->text(rows, pixels->color);
        break;
    case BLIT_TEXT_GAMMA:
        kernels->text_gamma(rows, pixels->color, pixels->color2, plan->gamma.pixels);
        break;
    }
}

/* Some rows of the target, beside the same rows of an unstretched source. */
static PixelRows rows_of(const BlitPlan *plan, Interval rows, Interval bytes)
{
    const SurfaceView *target = &plan->target;
    const SurfaceView *source =
        plan->reads_source && !plan->blit.stretched ? &plan->source : target;
    return (PixelRows){view_row(target, rows.begin) + bytes.begin,
                       view_row(source, rows.begin) + bytes.begin,
                       target->pitch_bytes,
                       source->pitch_bytes,
                       (bytes.end - bytes.begin) / 4,
                       rows.end - rows.begin};
}

/* A row that the operation may overwrite is held in the line buffer from its first part on. */
static void paint_through_line(BlitPixels *pixels, const BlitPlan *plan, uint32_t row,
                               Interval bytes)
{
    PixelRows rows = rows_of(plan, (Interval){row, row + 1}, bytes);
    uint8_t *held = pixels->line + bytes.begin;
    if (plan->blit.stretched) {
        stretch(pixels, plan, one_row(held, NULL, rows.width), bytes.begin / 4, row);
        rows.source = held;
    } else if (plan->overlaps) {
        memcpy(pixels->line, view_row(&plan->source, row),
               bytes.begin == 0 ? view_row_bytes(&plan->source) : 0);
        rows.source = held;
    }
    if (pixels->swaps_source && plan->blit.kind != BLIT_COPY) {
        const PixelRows swapped = one_row(held, rows.source, rows.width);
        pixels->kernels->swap(&swapped, 0);
        rows.source = held;
    }
    if (plan->target.pixel_bytes == 4) {
        combine(pixels, plan, &rows);
    } else {
        memcpy(rows.target, rows.source, bytes.end - bytes.begin);
    }
}

static bool needs_line_buffer(const BlitPixels *pixels, const BlitPlan *plan)
{
    const bool is_copy = plan->blit.kind == BLIT_COPY;
    const bool alters_source = plan->blit.stretched
                                   ? !is_copy || pixels->swaps_source || pixels->set_bits
                                   : !is_copy && pixels->swaps_source;
    return plan->reads_source && (alters_source || plan->overlaps || plan->target.pixel_bytes != 4);
}

static void paint(void *context, const void *blit_plan, PixelSpan span)
{
    BlitPixels *pixels = context;
    const BlitPlan *plan = blit_plan;
    const SurfaceView *target = &plan->target;
    const Interval bytes = {span.bytes.begin, MIN(span.bytes.end, view_row_bytes(target))};
    if (plan->blit.kind == BLIT_CONVERT) {
        resampler_run(
            &pixels->resampler, view_row(target, span.rows.begin) + bytes.begin,
            target->pitch_bytes, span.rows,
            (Interval){bytes.begin / target->pixel_bytes, bytes.end / target->pixel_bytes});
    } else if (needs_line_buffer(pixels, plan)) {
        for (uint32_t step = span.rows.begin; step < span.rows.end; step++) {
            paint_through_line(pixels, plan, blit_row_of_step(plan, step), bytes);
        }
    } else if (plan->reads_source && plan->blit.stretched) {
        stretch(pixels, plan, rows_of(plan, span.rows, bytes), bytes.begin / 4, span.rows.begin);
    } else {
        const PixelRows rows = rows_of(plan, span.rows, bytes);
        combine(pixels, plan, &rows);
    }
}

void blit_pixels_init(BlitPixels *pixels, bool use_simd)
{
    pixels->painter = (PixelPainter){prepare, paint, .context = pixels};
    pixels->use_simd = use_simd;
    pixels->kernels = pixel_kernels(use_simd);
}
