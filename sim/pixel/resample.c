#include "sim/pixel/resample.h"

#include <string.h>

#include "sim/util/endian.h"

enum {
    WEIGHT_BITS = 16,
    WEIGHT_ONE = 1 << WEIGHT_BITS,
    CHUNK_PIXELS = 128,
};

/* Pixel centres map onto pixel centres. */
Taps axis_taps(const AxisMap *map, uint32_t offset)
{
    const uint64_t forward = (uint64_t)map->first + offset;
    const uint64_t i = map->mirror ? map->mapped_length - 1 - forward : forward;
    const uint64_t start = (uint64_t)map->source_first * WEIGHT_ONE;
    const uint64_t centre =
        start + (2 * i + 1) * map->source_length * (WEIGHT_ONE / 2) / map->mapped_length;
    if (map->nearest) {
        return (Taps){(uint16_t)(centre / WEIGHT_ONE), (uint16_t)(centre / WEIGHT_ONE), 0};
    }
    const uint64_t last = (uint64_t)(axis_source_end(map) - 1) * WEIGHT_ONE;
    const uint64_t place = MIN(MAX(centre, start + WEIGHT_ONE / 2) - WEIGHT_ONE / 2, last);
    const uint32_t weight = place % WEIGHT_ONE;
    return (Taps){(uint16_t)(place / WEIGHT_ONE), (uint16_t)(place / WEIGHT_ONE + (weight > 0)),
                  weight};
}

Interval axis_filter_footprint(const AxisMap *map, uint32_t offset, uint32_t count)
{
    const Taps one = axis_taps(map, offset);
    const Taps other = axis_taps(map, offset + count - 1);
    return (Interval){MIN(one.first, other.first), MAX(one.second, other.second) + 1U};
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

static void filter_across(WidePixel *target, const WidePixel *source, const Taps *columns,
                          size_t pixels)
{
    for (size_t x = 0; x < pixels; x++) {
        target[x] =
            interpolate(source[columns[x].first], source[columns[x].second], columns[x].weight);
    }
}

static void filter_down(WidePixel *target, const WidePixel *first, const WidePixel *second,
                        uint32_t weight, size_t pixels)
{
    for (size_t x = 0; x < pixels; x++) {
        target[x] = interpolate(first[x], second[x], weight);
    }
}

/*
 * Equal neighbours give exactly their own value, and an infinity with zero weight does not give
 * NaN.
 */
static FloatPixel interpolate_real(FloatPixel from, FloatPixel to, uint32_t weight)
{
    const double share = (double)weight / WEIGHT_ONE;
    for (size_t c = 0; weight > 0 && c < COLOR_CHANNELS; c++) {
        from.channels[c] = (float)(from.channels[c] * (1 - share) + to.channels[c] * share);
    }
    return from;
}

static void filter_across_real(FloatPixel *target, const FloatPixel *source, const Taps *columns,
                               size_t pixels)
{
    for (size_t x = 0; x < pixels; x++) {
        target[x] = interpolate_real(source[columns[x].first], source[columns[x].second],
                                     columns[x].weight);
    }
}

static bool stretches(const Resampling *job)
{
    return job->x.source_length != job->x.mapped_length ||
           job->y.source_length != job->y.mapped_length;
}

static bool formats_match(const Resampling *a, const Resampling *b)
{
    return a->source.format == b->source.format && a->source.yuv_flags == b->source.yuv_flags &&
           a->target_format == b->target_format && a->rules.keeps_range == b->rules.keeps_range &&
           a->rules.raw_float == b->rules.raw_float;
}

static void select_kernels(Resampler *resampler, const Resampling *job, bool use_simd)
{
    const bool yuv = format_is_yuv(job->source.format);
    const PixelFormat from = yuv ? FORMAT_B8G8R8A8 : job->source.format;
    resampler->use_simd = use_simd;
    resampler->yuv = yuv ? yuv_converter(job->source.yuv_flags, use_simd) : (YuvConverter){0};
    color_converter_select(&resampler->colors, from, job->target_format, use_simd);
    resampler->is_real =
        real_converter_select(&resampler->real_colors, from, job->target_format, job->rules);
    resampler->kernels = (FilterKernels){.across = filter_across, .down = filter_down};
    if (use_simd) {
        filter_use_simd(&resampler->kernels);
    }
}

static void map_columns(Resampler *resampler, const Resampling *job)
{
    resampler->span = axis_filter_footprint(&job->x, 0, job->width);
    for (uint32_t x = 0; x < job->width; x++) {
        resampler->columns[x] = axis_taps(&job->x, x);
    }
    resampler->byte_filter.across = NULL;
    if (resampler->use_simd && stretches(job) && format_is_8888(job->target_format) &&
        (format_is_8888(job->source.format) || format_is_yuv(job->source.format))) {
        byte_filter_plan(&resampler->byte_filter, &resampler->colors, resampler->columns,
                         job->width, axis_source_end(&job->x));
    }
}

/* A frame's jobs are mostly those of the frame before, so the tables are kept. */
void resampler_prepare(Resampler *resampler, const Resampling *job, bool use_simd)
{
    const Resampling *last = &resampler->job;
    if (use_simd != resampler->use_simd || !formats_match(job, last) || job->width != last->width ||
        !axis_maps_equal(&job->x, &last->x) || stretches(job) != stretches(last)) {
        select_kernels(resampler, job, use_simd);
        map_columns(resampler, job);
    }
    resampler->job = *job;
    resampler->filtered[0].valid = resampler->filtered[1].valid = false;
}

/* Collects pixels from one line of the source, from `place` on. YUV comes out as RGB. */
static void gather(const Resampler *resampler, uint8_t *into, uint32_t line, uint32_t place,
                   bool backwards, uint32_t count)
{
    const SurfaceView *source = &resampler->job.source;
    const bool transposed = resampler->job.transposed;
    const bool yuv = format_is_yuv(source->format);
    const size_t pixel_bytes = source->pixel_bytes;
    const size_t step_bytes = transposed ? source->pitch_bytes : pixel_bytes;
    const uint8_t *start =
        transposed ? source->pixels + line * pixel_bytes : view_row(source, line);
    if (!transposed && !backwards && yuv) {
        yuv_read_row(&resampler->yuv, source, place, line, count, into);
        return;
    }
    if (!transposed && !backwards) {
        memcpy(into, start + place * pixel_bytes, count * pixel_bytes);
        return;
    }
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t along = backwards ? place - i : place + i;
        if (yuv) {
            yuv_read_row(&resampler->yuv, source, transposed ? line : along,
                         transposed ? along : line, 1, into + (size_t)4 * i);
        } else {
            store_le(into + i * pixel_bytes, pixel_bytes,
                     load_le(start + along * step_bytes, pixel_bytes));
        }
    }
}

/* Its owner is not aligned for vectors, so the pixels start at the first cache line. */
static WidePixel *wide_pixels(FilteredLine *line)
{
    return line->wide + -(uintptr_t)line->wide % 64 / sizeof(WidePixel);
}

static void filter_8888_line(Resampler *resampler, FilteredLine *filtered, uint32_t line)
{
    const Resampling *job = &resampler->job;
    const Interval span = resampler->span;
    const bool is_gathered = job->transposed || format_is_yuv(job->source.format);
    if (is_gathered) {
        gather(resampler, resampler->unpacked.bytes + (size_t)4 * span.begin, line, span.begin,
               false, span.end - span.begin);
    }
    resampler->byte_filter.across(&resampler->byte_filter, wide_pixels(filtered),
                                  is_gathered ? resampler->unpacked.bytes
                                              : view_row(&job->source, line));
}

static void filter_any_line(Resampler *resampler, FilteredLine *filtered, uint32_t line)
{
    const Interval span = resampler->span;
    for (uint32_t place = span.begin; place < span.end; place += CHUNK_PIXELS) {
        uint8_t raw[CHUNK_PIXELS * sizeof(uint64_t)];
        const uint32_t count = MIN(span.end - place, CHUNK_PIXELS);
        gather(resampler, raw, line, place, false, count);
        if (resampler->is_real) {
            real_color_unpack(&resampler->real_colors, resampler->unpacked.real + place, raw,
                              count);
        } else {
            color_unpack(&resampler->colors, resampler->unpacked.wide + place, raw, count);
        }
    }
    if (resampler->is_real) {
        filter_across_real(filtered->real, resampler->unpacked.real, resampler->columns,
                           resampler->job.width);
    } else {
        resampler->kernels.across(wide_pixels(filtered), resampler->unpacked.wide,
                                  resampler->columns, resampler->job.width);
    }
}

/* Neighbouring target rows share their source lines, so the last two are kept. */
static FilteredLine *cached_line(Resampler *resampler, uint32_t line,
                                 void (*filter)(Resampler *, FilteredLine *, uint32_t))
{
    FilteredLine *filtered = &resampler->filtered[line % 2];
    if (!filtered->valid || filtered->line != line) {
        filter(resampler, filtered, line);
        filtered->valid = true;
        filtered->line = line;
    }
    return filtered;
}

static void stretch_chunk(Resampler *resampler, uint8_t *target, Taps lines, size_t x, size_t count)
{
    FilteredLine *first = cached_line(resampler, lines.first, filter_any_line);
    FilteredLine *second = cached_line(resampler, lines.second, filter_any_line);
    if (resampler->is_real) {
        FloatPixel mixed[CHUNK_PIXELS];
        for (size_t i = 0; i < count; i++) {
            mixed[i] = interpolate_real(first->real[x + i], second->real[x + i], lines.weight);
        }
        real_color_pack(&resampler->real_colors, target, mixed, count);
    } else {
        WidePixel mixed[CHUNK_PIXELS];
        resampler->kernels.down(mixed, wide_pixels(first) + x, wide_pixels(second) + x,
                                lines.weight, count);
        color_pack(&resampler->colors, target, mixed, count);
    }
}

/* Without filtering the pixels stay packed, so that within one format no bit changes. */
static void turn_chunk(const Resampler *resampler, uint8_t *target, uint32_t line, size_t x,
                       uint32_t count)
{
    uint8_t raw[CHUNK_PIXELS * sizeof(uint64_t)];
    gather(resampler, raw, line, resampler->columns[x].first, resampler->job.x.mirror, count);
    if (resampler->is_real && resampler->colors.from != resampler->colors.to) {
        FloatPixel real[CHUNK_PIXELS];
        real_color_unpack(&resampler->real_colors, real, raw, count);
        real_color_pack(&resampler->real_colors, target, real, count);
    } else {
        color_convert(&resampler->colors, target, raw, count);
    }
}

static void make_row(Resampler *resampler, uint8_t *target, uint32_t row, Interval columns)
{
    const Taps lines = axis_taps(&resampler->job.y, row);
    for (uint32_t x = columns.begin; x < columns.end; x += CHUNK_PIXELS) {
        uint8_t *chunk = target + (size_t)(x - columns.begin) * resampler->colors.to->pixel_bytes;
        const uint32_t count = MIN(columns.end - x, CHUNK_PIXELS);
        if (stretches(&resampler->job)) {
            stretch_chunk(resampler, chunk, lines, x, count);
        } else {
            turn_chunk(resampler, chunk, lines.first, x, count);
        }
    }
}

static FLATTEN void filter_8888_rows(Resampler *resampler, const PixelRows *target, uint32_t top,
                                     Interval columns)
{
    const ByteFilter *filter = &resampler->byte_filter;
    for (uint32_t y = 0; y < target->height; y++) {
        const Taps lines = axis_taps(&resampler->job.y, top + y);
        const WidePixel *first = wide_pixels(cached_line(resampler, lines.first, filter_8888_line));
        const WidePixel *second =
            wide_pixels(cached_line(resampler, lines.second, filter_8888_line));
        filter->down(filter, target_row(target, y), first, second, lines.weight, columns);
    }
}

/* Converts the source where it lies, if the formats allow. The job must move no pixel. */
static bool convert_straight(const Resampler *resampler, PixelRows *rows, uint32_t left,
                             uint32_t top)
{
    const SurfaceView *source = &resampler->job.source;
    if (!format_is_yuv(source->format)) {
        rows->source = view_row(source, top) + (size_t)left * source->pixel_bytes;
        rows->source_pitch_bytes = source->pitch_bytes;
        color_convert_rows(&resampler->colors, rows);
        return true;
    }
    if (!format_is_bgr32(resampler->job.target_format)) {
        return false;
    }
    yuv_read(&resampler->yuv, source, (Interval){left, left + low_dword(rows->width)},
             (Interval){top, top + low_dword(rows->height)}, rows->target,
             rows->target_pitch_bytes);
    return true;
}

void resampler_run(Resampler *resampler, uint8_t *target, size_t pitch_bytes, Interval rows,
                   Interval columns)
{
    const Resampling *job = &resampler->job;
    const bool is_straight = !stretches(job) && !job->transposed && !job->x.mirror &&
                             (!job->y.mirror || rows.end == rows.begin + 1) && !job->overlaps &&
                             !resampler->is_real;
    PixelRows all = {target, .target_pitch_bytes = pitch_bytes,
                     .width = columns.end - columns.begin, .height = rows.end - rows.begin};
    if (resampler->byte_filter.across) {
        filter_8888_rows(resampler, &all, rows.begin, columns);
        return;
    }
    if (is_straight &&
        convert_straight(resampler, &all, job->x.source_first + job->x.first + columns.begin,
                         axis_taps(&job->y, rows.begin).first)) {
        return;
    }
    for (uint32_t row = rows.begin; row < rows.end; row++) {
        make_row(resampler, target + (row - rows.begin) * pitch_bytes, row, columns);
    }
}
