#include "gpu/blit_convert.h"

#include "sim/util/endian.h"

enum {
    WEIGHT_BITS = 16,
    WEIGHT_ONE = 1 << WEIGHT_BITS,
    CHUNK_PIXELS = 128,
};

/* Pixel centres map onto pixel centres. */
static Taps taps_at(const AxisMap *map, uint32_t offset)
{
    const uint64_t forward = (uint64_t)map->first + offset;
    const uint64_t i = map->mirror ? map->mapped_length - 1 - forward : forward;
    const uint64_t centre =
        (2 * i + 1) * map->source_length * (WEIGHT_ONE / 2) / map->mapped_length;
    const uint64_t last = (uint64_t)(map->source_length - 1) * WEIGHT_ONE;
    const uint64_t place = MIN(MAX(centre, WEIGHT_ONE / 2) - WEIGHT_ONE / 2, last);
    const uint32_t weight = place % WEIGHT_ONE;
    return (Taps){(uint16_t)(place / WEIGHT_ONE), (uint16_t)(place / WEIGHT_ONE + (weight > 0)),
                  weight};
}

/* A quarter turn makes a row of a source column. Those are fetched a burst's width at a time. */
static Interval lines_of_row(const BlitPlan *plan, uint32_t row)
{
    const Taps taps = taps_at(&plan->y, row);
    const uint32_t group = plan->transposed ? DRAM_BURST_BYTES / plan->source.pixel_bytes : 1;
    const uint32_t end = (taps.second / group + 1) * group;
    return (Interval){taps.first / group * group, MIN(end, plan->y.source_length)};
}

bool blit_convert_source(const BlitPlan *plan, uint32_t row, Extent *extent)
{
    Interval lines = lines_of_row(plan, row);
    if (row > 0 && plan->y.mirror) {
        lines.end = MIN(lines.end, lines_of_row(plan, row - 1).begin);
    } else if (row > 0) {
        lines.begin = MAX(lines.begin, lines_of_row(plan, row - 1).end);
    }
    const Taps left = taps_at(&plan->x, 0);
    const Taps right = taps_at(&plan->x, plan->target.width - 1);
    const Interval along = {MIN(left.first, right.first), MAX(left.second, right.second) + 1U};
    const Interval xs = plan->transposed ? lines : along;
    const Interval ys = plan->transposed ? along : lines;
    const SurfaceView *source = &plan->source;
    *extent =
        (Extent){view_row_address(source, ys.begin) + (uint64_t)xs.begin * source->pixel_bytes,
                 (xs.end - xs.begin) * source->pixel_bytes, ys.end - ys.begin, source->pitch_bytes};
    return lines.begin < lines.end;
}

void blit_convert_prepare(BlitConvert *convert, const BlitPlan *plan, bool use_simd)
{
    convert->plan = plan;
    color_converter_select(&convert->colors, plan->source.format, plan->target.format, use_simd);
    for (uint32_t x = 0; x < plan->target.width; x++) {
        convert->columns[x] = taps_at(&plan->x, x);
    }
}

/* Collects one of the two taps of each column, from one line of the source. */
static void gather(const BlitPlan *plan, uint8_t *into, uint32_t line, const Taps *columns,
                   bool second, size_t count)
{
    const size_t pixel_bytes = plan->source.pixel_bytes;
    const size_t step_bytes = plan->transposed ? plan->source.pitch_bytes : pixel_bytes;
    const uint8_t *start =
        plan->transposed ? plan->source.pixels + line * pixel_bytes : view_row(&plan->source, line);
    for (size_t i = 0; i < count; i++) {
        const uint8_t *pixel = start + (second ? columns[i].second : columns[i].first) * step_bytes;
        store_le(into + i * pixel_bytes, pixel_bytes, load_le(pixel, pixel_bytes));
    }
}

static WidePixel interpolate(WidePixel from, WidePixel to, uint32_t weight)
{
    for (size_t c = 0; c < COLOR_CHANNELS; c++) {
        from.channels[c] = (uint16_t)((from.channels[c] * (WEIGHT_ONE - weight) +
                                       to.channels[c] * weight + WEIGHT_ONE / 2) >>
                                      WEIGHT_BITS);
    }
    return from;
}

static void filter_line(const BlitConvert *convert, WidePixel *into, uint32_t line,
                        const Taps *columns, size_t count)
{
    uint8_t raw[CHUNK_PIXELS * sizeof(uint64_t)];
    WidePixel second[CHUNK_PIXELS];
    gather(convert->plan, raw, line, columns, false, count);
    color_unpack(&convert->colors, into, raw, count);
    gather(convert->plan, raw, line, columns, true, count);
    color_unpack(&convert->colors, second, raw, count);
    for (size_t i = 0; i < count; i++) {
        into[i] = interpolate(into[i], second[i], columns[i].weight);
    }
}

static void produce_chunk(const BlitConvert *convert, uint8_t *target, Taps lines,
                          const Taps *columns, size_t count)
{
    const BlitPlan *plan = convert->plan;
    if (plan->x.source_length == plan->x.mapped_length &&
        plan->y.source_length == plan->y.mapped_length) {
        uint8_t raw[CHUNK_PIXELS * sizeof(uint64_t)];
        gather(plan, raw, lines.first, columns, false, count);
        color_convert(&convert->colors, target, raw, count);
        return;
    }
    WidePixel first[CHUNK_PIXELS];
    WidePixel second[CHUNK_PIXELS];
    filter_line(convert, first, lines.first, columns, count);
    filter_line(convert, second, lines.second, columns, count);
    for (size_t i = 0; i < count; i++) {
        first[i] = interpolate(first[i], second[i], lines.weight);
    }
    color_pack(&convert->colors, target, first, count);
}

static bool only_converts(const BlitPlan *plan)
{
    return plan->blit.quarter_turns == 0 && !plan->overlaps &&
           plan->x.source_length == plan->x.mapped_length &&
           plan->y.source_length == plan->y.mapped_length;
}

void blit_convert_produce(const BlitConvert *convert, uint32_t row, uint32_t offset_bytes,
                          uint32_t bytes)
{
    const BlitPlan *plan = convert->plan;
    const size_t pixel_bytes = plan->target.pixel_bytes;
    const size_t count = bytes / pixel_bytes;
    const Taps lines = taps_at(&plan->y, row);
    const Taps *columns = convert->columns + offset_bytes / pixel_bytes;
    uint8_t *target = view_row(&plan->target, row) + offset_bytes;
    if (only_converts(plan)) {
        color_convert(&convert->colors, target,
                      view_pixel(&plan->source, columns->first, lines.first), count);
        return;
    }
    for (size_t done = 0; done < count; done += CHUNK_PIXELS) {
        produce_chunk(convert, target + done * pixel_bytes, lines, columns + done,
                      MIN(count - done, CHUNK_PIXELS));
    }
}
