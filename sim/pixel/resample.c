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
    const uint64_t centre =
        (2 * i + 1) * map->source_length * (WEIGHT_ONE / 2) / map->mapped_length;
    if (map->nearest) {
        return (Taps){(uint16_t)(centre / WEIGHT_ONE), (uint16_t)(centre / WEIGHT_ONE), 0};
    }
    const uint64_t last = (uint64_t)(map->source_length - 1) * WEIGHT_ONE;
    const uint64_t place = MIN(MAX(centre, WEIGHT_ONE / 2) - WEIGHT_ONE / 2, last);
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

void resampler_prepare(Resampler *resampler, const Resampling *job, bool use_simd)
{
    const bool yuv = format_is_yuv(job->source.format);
    const PixelFormat from = yuv ? FORMAT_B8G8R8A8 : job->source.format;
    resampler->job = *job;
    resampler->filtered[0].valid = resampler->filtered[1].valid = false;
    resampler->yuv = yuv ? yuv_converter(job->source.yuv_flags, use_simd) : (YuvConverter){0};
    color_converter_select(&resampler->colors, from, job->target_format, use_simd);
    resampler->is_real =
        real_converter_select(&resampler->real_colors, from, job->target_format, job->rules);
    resampler->kernels = (FilterKernels){color_unpack, filter_across, filter_down, color_pack};
    if (use_simd) {
        filter_use_simd(&resampler->kernels, from, job->target_format);
    }
    for (uint32_t x = 0; x < job->width; x++) {
        resampler->columns[x] = axis_taps(&job->x, x);
    }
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

/* Neighbouring target rows share their source lines, so the last two are kept. */
static const FilteredLine *filter_line(Resampler *resampler, uint32_t line)
{
    const Resampling *job = &resampler->job;
    FilteredLine *filtered = &resampler->filtered[line % 2];
    if (filtered->valid && filtered->line == line) {
        return filtered;
    }
    const Interval span = axis_filter_footprint(&job->x, 0, job->width);
    for (uint32_t place = span.begin; place < span.end; place += CHUNK_PIXELS) {
        uint8_t raw[CHUNK_PIXELS * sizeof(uint64_t)];
        const uint32_t count = MIN(span.end - place, CHUNK_PIXELS);
        gather(resampler, raw, line, place, false, count);
        if (resampler->is_real) {
            real_color_unpack(&resampler->real_colors, resampler->unpacked.real + place, raw,
                              count);
        } else {
            resampler->kernels.unpack(&resampler->colors, resampler->unpacked.wide + place, raw,
                                      count);
        }
    }
    if (resampler->is_real) {
        filter_across_real(filtered->real, resampler->unpacked.real, resampler->columns,
                           job->width);
    } else {
        resampler->kernels.across(filtered->wide, resampler->unpacked.wide, resampler->columns,
                                  job->width);
    }
    filtered->valid = true;
    filtered->line = line;
    return filtered;
}

static void stretch_chunk(Resampler *resampler, uint8_t *target, Taps lines, size_t x, size_t count)
{
    const FilteredLine *first = filter_line(resampler, lines.first);
    const FilteredLine *second = filter_line(resampler, lines.second);
    if (resampler->is_real) {
        FloatPixel mixed[CHUNK_PIXELS];
        for (size_t i = 0; i < count; i++) {
            mixed[i] = interpolate_real(first->real[x + i], second->real[x + i], lines.weight);
        }
        real_color_pack(&resampler->real_colors, target, mixed, count);
    } else {
        WidePixel mixed[CHUNK_PIXELS];
        resampler->kernels.down(mixed, first->wide + x, second->wide + x, lines.weight, count);
        resampler->kernels.pack(&resampler->colors, target, mixed, count);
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

void resampler_row(Resampler *resampler, uint8_t *target, uint32_t row, Interval columns)
{
    const Resampling *job = &resampler->job;
    const bool stretches = job->x.source_length != job->x.mapped_length ||
                           job->y.source_length != job->y.mapped_length;
    const Taps lines = axis_taps(&job->y, row);
    const bool straight =
        !stretches && !job->transposed && !job->x.mirror && !job->overlaps && !resampler->is_real;
    const uint32_t left = resampler->columns[columns.begin].first;
    if (straight && !format_is_yuv(job->source.format)) {
        color_convert(&resampler->colors, target, view_pixel(&job->source, left, lines.first),
                      columns.end - columns.begin);
        return;
    }
    if (straight && format_is_bgr32(job->target_format)) {
        gather(resampler, target, lines.first, left, false, columns.end - columns.begin);
        return;
    }
    for (uint32_t x = columns.begin; x < columns.end; x += CHUNK_PIXELS) {
        uint8_t *chunk = target + (size_t)(x - columns.begin) * resampler->colors.to->pixel_bytes;
        const uint32_t count = MIN(columns.end - x, CHUNK_PIXELS);
        if (stretches) {
            stretch_chunk(resampler, chunk, lines, x, count);
        } else {
            turn_chunk(resampler, chunk, lines.first, x, count);
        }
    }
}
