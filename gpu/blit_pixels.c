#include "gpu/blit_pixels.h"

#include <string.h>

#include "sim/util/endian.h"

void blit_pixels_prepare(BlitPixels *pixels, const BlitPlan *plan)
{
    const Blit *blit = &plan->blit;
    const FormatInfo *target = format_info(plan->target.format);
    const FormatInfo *source = plan->reads_source ? format_info(plan->source.format) : target;
    const bool blends = blit->kind == BLIT_BLEND || blit->kind == BLIT_MIX;
    pixels->plan = plan;
    pixels->color = target->red_first ? swap_red_blue(blit->color) : blit->color;
    pixels->color2 = target->red_first ? swap_red_blue(blit->color2) : blit->color2;
    /* A missing alpha reads as opaque. Between two formats without alpha, the byte is just data. */
    pixels->set_bits = !source->has_alpha && (blends || target->has_alpha) ? OPAQUE_ALPHA : 0;
    /* Plain text takes its weights from the red and green coverage, whichever channel it blends. */
    pixels->swaps_source = source->red_first != (blit->kind != BLIT_TEXT && target->red_first);
    for (uint32_t x = 0; blit->stretched && x < plan->target.width; x++) {
        pixels->columns[x] = axis_sources(&plan->x, x).begin;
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

static void stretch_into(const BlitPixels *pixels, uint8_t *into, uint32_t row, uint32_t x,
                         uint32_t count)
{
    const BlitPlan *plan = pixels->plan;
    const Interval rows = axis_sources(&plan->y, row);
    if (!plan->x.merges && !plan->y.merges) {
        const Interval next = axis_sources(&plan->y, MIN(row + 1, plan->target.height - 1));
        pixels->kernels.gather(into, view_row(&plan->source, rows.begin),
                               view_row(&plan->source, next.begin), pixels->columns + x, count);
        return;
    }
    for (uint32_t i = 0; i < count; i++) {
        store_le32(into + (size_t)4 * i, merge_block(plan, axis_sources(&plan->x, x + i), rows));
    }
}

/* A row that the operation may overwrite is held in the line buffer from its first part on. */
static const uint8_t *fetch_source(BlitPixels *pixels, uint32_t row, uint32_t offset_bytes,
                                   uint32_t bytes)
{
    const BlitPlan *plan = pixels->plan;
    uint8_t *held = pixels->line + offset_bytes;
    const uint8_t *source = held;
    if (plan->blit.stretched) {
        stretch_into(pixels, held, row, offset_bytes / 4, bytes / 4);
    } else if (!plan->overlaps) {
        source = view_row(&plan->source, row) + offset_bytes;
    } else if (offset_bytes == 0) {
        memcpy(pixels->line, view_row(&plan->source, row), view_row_bytes(&plan->source));
    }
    if (pixels->swaps_source) {
        pixels->kernels.swap(held, source, bytes / 4);
        return held;
    }
    return source;
}

static void combine(const BlitPixels *pixels, uint8_t *target, const uint8_t *source, size_t count)
{
    const Blit *blit = &pixels->plan->blit;
    const PixelKernels *kernels = &pixels->kernels;
    switch (blit->kind) {
    case BLIT_FILL:
        kernels->fill(target, pixels->color, count);
        break;
    case BLIT_COPY:
        kernels->copy(target, source, pixels->set_bits, count);
        break;
    case BLIT_ROP:
        kernels->rop(target, source, pixels->set_bits, pixels->color, blit->rop3, count);
        break;
    case BLIT_BLEND:
        kernels->blend(target, source, pixels->set_bits, blit->alpha, count);
        break;
    case BLIT_MIX:
        kernels->mix(target, source, pixels->set_bits, blit->alpha, count);
        break;
    case BLIT_KEY:
        kernels->key(target, source, pixels->set_bits, pixels->color,
                     blit->honor_alpha ? UINT32_MAX : ~OPAQUE_ALPHA, count);
        break;
    case BLIT_CONVERT: /* has a data path of its own */
        break;
    case BLIT_TEXT:
        kernels->text(target, source, pixels->color, count);
        break;
    case BLIT_TEXT_GAMMA:
        kernels->text_gamma(target, source, pixels->color, pixels->color2,
                            pixels->plan->gamma.pixels, count);
        break;
    }
}

static bool stretches_straight_to_target(const BlitPixels *pixels)
{
    const BlitPlan *plan = pixels->plan;
    return plan->blit.stretched && plan->blit.kind == BLIT_COPY && !plan->overlaps &&
           !pixels->swaps_source && !pixels->set_bits;
}

void blit_pixels_produce(BlitPixels *pixels, uint32_t row, uint32_t offset_bytes, uint32_t bytes)
{
    const BlitPlan *plan = pixels->plan;
    uint8_t *target = view_row(&plan->target, row) + offset_bytes;
    if (stretches_straight_to_target(pixels)) {
        stretch_into(pixels, target, row, offset_bytes / 4, bytes / 4);
    } else if (plan->target.pixel_bytes != 4) {
        memcpy(target, fetch_source(pixels, row, offset_bytes, bytes), bytes);
    } else {
        combine(pixels, target,
                plan->reads_source ? fetch_source(pixels, row, offset_bytes, bytes) : target,
                bytes / 4);
    }
}
