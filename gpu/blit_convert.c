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

/* The part of each source line that the target's columns touch. */
static Interval span_of_columns(const BlitPlan *plan)
{
    const Taps left = taps_at(&plan->x, 0);
    const Taps right = taps_at(&plan->x, plan->target.width - 1);
    return (Interval){MIN(left.first, right.first), MAX(left.second, right.second) + 1U};
}

bool blit_convert_source(const BlitPlan *plan, uint32_t row, Extent *extent)
{
    Interval lines = lines_of_row(plan, row);
    if (row > 0 && plan->y.mirror) {
        lines.end = MIN(lines.end, lines_of_row(plan, row - 1).begin);
    } else if (row > 0) {
        lines.begin = MAX(lines.begin, lines_of_row(plan, row - 1).end);
    }
    const Interval along = span_of_columns(plan);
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
    convert->filtered[0].valid = convert->filtered[1].valid = false;
    color_converter_select(&convert->colors, plan->source.format, plan->target.format, use_simd);
    for (uint32_t x = 0; x < plan->target.width; x++) {
        convert->columns[x] = taps_at(&plan->x, x);
    }
}

/* Collects pixels from one line of the source: from `place` on, forwards or backwards. */
static void gather(const BlitPlan *plan, uint8_t *into, uint32_t line, size_t place, bool backwards,
                   size_t count)
{
    const size_t pixel_bytes = plan->source.pixel_bytes;
    const size_t step_bytes = plan->transposed ? plan->source.pitch_bytes : pixel_bytes;
    const uint8_t *start =
        plan->transposed ? plan->source.pixels + line * pixel_bytes : view_row(&plan->source, line);
    for (size_t i = 0; i < count; i++) {
        const uint8_t *pixel = start + (backwards ? place - i : place + i) * step_bytes;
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

/* Neighbouring target rows share their source lines, so the last two are kept. */
static const WidePixel *filter_line(BlitConvert *convert, uint32_t line)
{
    const BlitPlan *plan = convert->plan;
    FilteredLine *filtered = &convert->filtered[line % 2];
    if (filtered->valid && filtered->line == line) {
        return filtered->pixels;
    }
    const Interval span = span_of_columns(plan);
    for (size_t place = span.begin; place < span.end; place += CHUNK_PIXELS) {
        uint8_t raw[CHUNK_PIXELS * sizeof(uint64_t)];
        const size_t count = MIN(span.end - place, CHUNK_PIXELS);
        gather(plan, raw, line, place, false, count);
        color_unpack(&convert->colors, convert->unpacked + place, raw, count);
    }
    for (uint32_t x = 0; x < plan->target.width; x++) {
        const Taps taps = convert->columns[x];
        filtered->pixels[x] =
            interpolate(convert->unpacked[taps.first], convert->unpacked[taps.second], taps.weight);
    }
    filtered->valid = true;
    filtered->line = line;
    return filtered->pixels;
}

static void stretch_chunk(BlitConvert *convert, uint8_t *target, Taps lines, size_t x, size_t count)
{
    const WidePixel *first = filter_line(convert, lines.first) + x;
    const WidePixel *second = filter_line(convert, lines.second) + x;
    WidePixel mixed[CHUNK_PIXELS];
    for (size_t i = 0; i < count; i++) {
        mixed[i] = interpolate(first[i], second[i], lines.weight);
    }
    color_pack(&convert->colors, target, mixed, count);
}

/* Without filtering the pixels stay packed, so that within one format no bit changes. */
static void turn_chunk(const BlitConvert *convert, uint8_t *target, uint32_t line, size_t x,
                       size_t count)
{
    uint8_t raw[CHUNK_PIXELS * sizeof(uint64_t)];
    gather(convert->plan, raw, line, convert->columns[x].first, convert->plan->x.mirror, count);
    color_convert(&convert->colors, target, raw, count);
}

void blit_convert_produce(BlitConvert *convert, uint32_t row, uint32_t offset_bytes, uint32_t bytes)
{
    const BlitPlan *plan = convert->plan;
    const bool stretches = plan->x.source_length != plan->x.mapped_length ||
                           plan->y.source_length != plan->y.mapped_length;
    const uint32_t left = offset_bytes / plan->target.pixel_bytes;
    const uint32_t right = left + bytes / plan->target.pixel_bytes;
    const Taps lines = taps_at(&plan->y, row);
    if (!stretches && plan->blit.quarter_turns == 0 && !plan->overlaps) {
        color_convert(&convert->colors, view_pixel(&plan->target, left, row),
                      view_pixel(&plan->source, convert->columns[left].first, lines.first),
                      right - left);
        return;
    }
    for (uint32_t x = left; x < right; x += CHUNK_PIXELS) {
        uint8_t *target = view_pixel(&plan->target, x, row);
        const size_t count = MIN(right - x, CHUNK_PIXELS);
        if (stretches) {
            stretch_chunk(convert, target, lines, x, count);
        } else {
            turn_chunk(convert, target, lines.first, x, count);
        }
    }
}
