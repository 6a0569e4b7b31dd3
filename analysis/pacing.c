#include "analysis/pacing.h"

#include <math.h>
#include <stdlib.h>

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
    const double length_ms = span_ms(frames[0].present_ps, frames[last].present_ps);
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

/* The 1% low is the rate over the longest hundredth of the intervals. */
static void measure_intervals(Pacing *pacing, const LoggedFrame *frames, size_t frame_count,
                              double *intervals_ms)
{
    size_t count = 0;
    double sum_ms = 0;
    double changes_ms = 0;
    const LoggedFrame *previous = NULL;
    for (const LoggedFrame *frame = frames; frame < frames + frame_count; frame++) {
        if (outcome_has_time(frame->outcome) && previous) {
            intervals_ms[count] =
                span_ms(previous->outcome.displayed_ps, frame->outcome.displayed_ps);
            changes_ms += count > 0 ? fabs(intervals_ms[count] - intervals_ms[count - 1]) : 0;
            sum_ms += intervals_ms[count++];
        }
        previous = outcome_has_time(frame->outcome) ? frame : previous;
    }
    pacing->displayed_fps = pacing->low_1pct_fps = pacing->unevenness_ms = NAN;
    if (count > 1 && sum_ms > 0) {
        const size_t worst = (size_t)divide_round_up(count, 100);
        double worst_ms = 0;
        quantile(intervals_ms, count, 1);
        for (size_t i = count - worst; i < count; i++) {
            worst_ms += intervals_ms[i];
        }
        pacing->displayed_fps = 1000 * (double)count / sum_ms;
        pacing->low_1pct_fps = 1000 * (double)worst / worst_ms;
        pacing->unevenness_ms = changes_ms / (double)(count - 1);
    }
}

Pacing *pacing_measure(const FrameLog *log, double traffic_gb_s)
{
    Pacing *pacings = calloc(log->fitted->played_count, sizeof *pacings);
    for (size_t i = 0; pacings && i < log->fitted->played_count; i++) {
        const size_t frame_count = played_stream(log->fitted, i)->frame_count;
        double *scratch = calloc(frame_count, sizeof *scratch);
        if (!scratch) {
            free(pacings);
            return NULL;
        }
        pacings[i].traffic_gb_s = traffic_gb_s;
        measure_presents(&pacings[i], log->streams[i], frame_count);
        measure_latency(&pacings[i], log->streams[i], frame_count, scratch);
        measure_intervals(&pacings[i], log->streams[i], frame_count, scratch);
        free(scratch);
    }
    return pacings;
}
