#include "analysis/pacing.h"

#include <math.h>
#include <stdlib.h>

#include "analysis/smoothness.h"

static double span_ms(uint64_t from_ps, uint64_t to_ps)
{
    return ((double)to_ps - (double)from_ps) / PS_PER_MS;
}

static void measure_presents(Pacing *pacing, const LoggedFrame *frames, size_t frame_count)
{
    size_t known = 0;
    size_t dropped = 0;
    size_t last = 0;
    for (size_t i = 0; i < frame_count; i++) {
        known += frames[i].outcome.fate != FRAME_PENDING;
        dropped += frames[i].outcome.fate == FRAME_DROPPED;
        last = frames[i].present_ps > 0 ? i : last;
    }
    const double length_ms = last > 0 ? span_ms(frames[0].present_ps, frames[last].present_ps) : 0;
    pacing->presented_fps = length_ms > 0 ? 1000 * (double)last / length_ms : NAN;
    pacing->dropped_pct = known > 0 ? 100 * (double)dropped / (double)known : NAN;
}

static void measure_latency(Pacing *pacing, const LoggedFrame *frames, size_t frame_count,
                            double *latencies_ms)
{
    size_t count = 0;
    double sum_ms = 0;
    for (size_t i = 0; i < frame_count; i++) {
        if (outcome_has_time(frames[i].outcome)) {
            latencies_ms[count] = span_ms(frames[i].present_ps, frames[i].outcome.displayed_ps);
            sum_ms += latencies_ms[count++];
        }
    }
    pacing->latency_ms = count > 0 ? sum_ms / (double)count : NAN;
    pacing->latency_p99_ms = count > 0 ? quantile(latencies_ms, count, 0.99) : NAN;
}

static void measure_intervals(Pacing *pacing, const LoggedFrame *frames, size_t frame_count,
                              double *intervals_ms)
{
    size_t count = 0;
    const LoggedFrame *previous = NULL;
    for (size_t i = 0; i < frame_count; i++) {
        if (outcome_has_time(frames[i].outcome) && previous) {
            intervals_ms[count++] =
                span_ms(previous->outcome.displayed_ps, frames[i].outcome.displayed_ps);
        }
        previous = outcome_has_time(frames[i].outcome) ? &frames[i] : previous;
    }
    const Smoothness smoothness = smoothness_of(intervals_ms, count);
    pacing->displayed_fps = smoothness.fps;
    pacing->low_1pct_fps = smoothness.low_1pct_fps;
    pacing->unevenness_ms = smoothness.unevenness_ms;
}

Pacing *pacing_measure(const FrameLog *log, double traffic_gb_s)
{
    Pacing *pacings =
        log->is_out_of_memory ? NULL : calloc(log->fitted->played_count, sizeof *pacings);
    for (size_t i = 0; pacings && i < log->fitted->played_count; i++) {
        const size_t frame_count = log->streams[i].count;
        double *scratch = calloc(frame_count + 1, sizeof *scratch);
        if (!scratch) {
            free(pacings);
            return NULL;
        }
        pacings[i].traffic_gb_s = traffic_gb_s;
        measure_presents(&pacings[i], log->streams[i].frames, frame_count);
        measure_latency(&pacings[i], log->streams[i].frames, frame_count, scratch);
        measure_intervals(&pacings[i], log->streams[i].frames, frame_count, scratch);
        free(scratch);
    }
    return pacings;
}
