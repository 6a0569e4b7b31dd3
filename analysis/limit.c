#include "analysis/limit.h"

#include "sim/util/text.h"

/* A stage that takes this share of the frame time is the one that sets it. */
#define BOTTLENECK_SHARE 0.95
#define AT_THE_REFRESH_RATE 0.995

/* Finds the bottleneck by comparing each stage's mean time for a frame with the mean frame time. */
static Label find_limit(const PaceSums *sums, double period_ms)
{
    const double frames = (double)sums->frames;
    const double frame_ms =
        from_ps(sums->last_present_ps - sums->first_present_ps, PS_PER_MS) / MAX(frames - 1, 1);
    const double cpu_ms = from_ps(sums->cpu_ps, PS_PER_MS) / frames;
    const double gpu_ms = from_ps(sums->gpu_ps, PS_PER_MS) / frames;
    const double held_ms = from_ps(sums->held_ps, PS_PER_MS) / frames;
    const double synced_ms = (double)sums->sync_intervals * period_ms / frames;
    const double limiter_ms = from_ps(sums->limiter_ps, PS_PER_MS) / frames;
    const double longest_ms = MAX(MAX(cpu_ms, gpu_ms), MAX(synced_ms, limiter_ms));
    /* Two stages may take turns at being the longest. */
    const bool is_explained = MAX(longest_ms, from_ps(sums->longest_ps, PS_PER_MS) / frames) >=
                              BOTTLENECK_SHARE * frame_ms;
    if (!is_explained && held_ms < (1 - BOTTLENECK_SHARE) * frame_ms) {
        return (Label){"application", "The application's own pace sets the frame rate"};
    }
    if (!is_explained &&
        from_ps(sums->stalled_ps, PS_PER_MS) / frames > (1 - BOTTLENECK_SHARE) * frame_ms) {
        return (Label){"stall", "Long stalls, such as a hung GPU's, hold the frame rate down"};
    }
    if (!is_explained) {
        return cpu_ms + gpu_ms >= BOTTLENECK_SHARE * frame_ms
                   ? (Label){"frame_latency",
                             "The frame latency keeps the CPU and the GPU from overlapping"}
                   : (Label){"queue",
                             "Waiting for earlier frames to be shown sets the frame rate, so "
                             "more buffers or frame latency would raise it"};
    }
    if (limiter_ms >= longest_ms) {
        return (Label){"limiter", "The application's frame limiter sets the frame rate"};
    }
    if (synced_ms >= MIN(longest_ms, AT_THE_REFRESH_RATE * frame_ms)) {
        return (Label){"vsync", "The display's refresh sets the frame rate"};
    }
    return gpu_ms >= cpu_ms ? (Label){"gpu", "The GPU limits the frame rate"}
                            : (Label){"cpu", "The CPU limits the frame rate"};
}

StreamLimit stream_limit(const StreamStatistics *stream, uint64_t period_ps)
{
    const Label label = find_limit(&stream->pace, from_ps(period_ps, PS_PER_MS));
    StreamLimit limit = {.name = label.name};
    uint64_t whole_ps = 0;
    for (LatencyPart part = 0; part < PART_COUNT; part++) {
        whole_ps += stream->parts_ps[part];
        if (stream->parts_ps[part] > stream->parts_ps[limit.largest_part]) {
            limit.largest_part = part;
        }
    }
    text_append(limit.sentence, sizeof limit.sentence,
                "%s; the largest part of the latency is the %s (%.0f%%).", label.words,
                latency_parts[limit.largest_part].words,
                100.0 * (double)stream->parts_ps[limit.largest_part] / (double)MAX(whole_ps, 1));
    return limit;
}
