#include <math.h>
#include <stdlib.h>

#include "workloads/replay/fit.h"

#define SHORTEST_PERIOD_PS (PS_PER_S / 545.0)
#define LONGEST_PERIOD_PS (PS_PER_S / 23.0)
#define CUTOFF_STEP_PS (10.0 * PS_PER_US)
#define ON_GRID 0.85

enum {
    FEWEST_TIMES = 3,
    ENOUGH_TIMES = 30,
    GUESSED_HZ = 60,
    CUTOFF_STEPS = 60,
};

static bool was_held(const CaptureFrame *frame, CaptureOutcome outcome)
{
    return frame->has_gpu_done && outcome.displayed_ps > frame->gpu_done_ps + PS_PER_MS / 2;
}

/* A driver may force vsync on frames that ask to tear. Most of them then wait, once rendered. */
static bool tearing_frames_are_held(const CaptureStream *stream)
{
    size_t count = 0;
    size_t held = 0;
    for (size_t i = 0; i < evidence_count(stream); i++) {
        const CaptureOutcome outcome = evidence_at(stream, i);
        if (outcome_has_time(outcome) &&
            recorded_flip_type(&stream->frames[i]) == FLIP_TYPE_IMMEDIATE) {
            count++;
            held += was_held(&stream->frames[i], outcome);
        }
    }
    return held >= ENOUGH_TIMES && 2 * held > count;
}

/* A frame that tears says nothing of the blanks. `times_ps` has room for all the evidence. */
static size_t collect_times(const CaptureStream *stream, double *times_ps)
{
    const bool is_forced = tearing_frames_are_held(stream);
    size_t count = 0;
    for (size_t i = 0; i < evidence_count(stream); i++) {
        const CaptureFrame *frame = &stream->frames[i];
        const CaptureOutcome outcome = evidence_at(stream, i);
        const bool tore = recorded_flip_type(frame) == FLIP_TYPE_IMMEDIATE &&
                          !(is_forced && was_held(frame, outcome));
        if (outcome_has_time(outcome) && !tore &&
            (count == 0 || (double)outcome.displayed_ps > times_ps[count - 1])) {
            times_ps[count++] = (double)outcome.displayed_ps;
        }
    }
    return count;
}

static double gap_quantile_ps(const double *times_ps, size_t count, double *scratch, double share)
{
    for (size_t i = 1; i < count; i++) {
        scratch[i - 1] = times_ps[i] - times_ps[i - 1];
    }
    return quantile(scratch, count - 1, share);
}

static size_t explained_by(const CaptureStream *stream, const DisplayFit *display)
{
    return agreement_of(stream, display, FLIP_TYPE_COMPOSED, (FlipFit){0}).explained +
           agreement_of(stream, display, FLIP_TYPE_VSYNC, (FlipFit){0}).explained;
}

/*
 * Frames may all be several refreshes apart, so each whole fraction of their usual gap is tried. Of
 * the grids that they lie on, a finer one wins only if it explains their latencies clearly better.
 */
static DisplayFit fit_fixed(const CaptureStream *stream, const double *times_ps, size_t count,
                            double *scratch)
{
    const double gap_ps = gap_quantile_ps(times_ps, count, scratch, 0.3);
    DisplayFit best = {.kind = REFRESH_UNKNOWN};
    double best_score = 0;
    for (int parts = 1; gap_ps / parts > SHORTEST_PERIOD_PS; parts++) {
        if (gap_ps / parts > LONGEST_PERIOD_PS) {
            parts = (int)MIN(gap_ps / LONGEST_PERIOD_PS, INT32_MAX / 2);
            continue;
        }
        const GridFit fit = grid_fit(times_ps, count, gap_ps / parts);
        const DisplayFit candidate = {REFRESH_FIXED, fit.grid, USUAL_CUTOFF_PS, count,
                                      fit.jitter_ps};
        if (fit.share < ON_GRID || fit.grid.period_ps < SHORTEST_PERIOD_PS) {
            continue;
        }
        const double score = (double)explained_by(stream, &candidate) + fit.share * (double)count;
        if (best.kind == REFRESH_UNKNOWN || score > best_score + MAX((double)count / 10, 1.5)) {
            best = candidate;
            best_score = score;
        }
    }
    return best;
}

static double next_common_period_ps(double period_ps)
{
    static const double rates_hz[] = {144, 165, 240, 360, 500};
    for (size_t i = 0; i < COUNT_OF(rates_hz); i++) {
        if (PS_PER_S / rates_hz[i] <= period_ps) {
            return PS_PER_S / rates_hz[i];
        }
    }
    return MAX(period_ps, SHORTEST_PERIOD_PS);
}

/* Flips that waited for the panel show its shortest period. Without any, it can only be guessed. */
static DisplayFit fit_variable(const CaptureStream *stream, const double *times_ps, size_t count,
                               double *scratch)
{
    const double shortest_ps = gap_quantile_ps(times_ps, count, scratch, 0.01);
    size_t waited = 0;
    for (size_t i = 1; i < evidence_count(stream); i++) {
        const CaptureOutcome before = evidence_at(stream, i - 1);
        const CaptureOutcome outcome = evidence_at(stream, i);
        if (outcome_has_time(before) && outcome_has_time(outcome) &&
            was_held(&stream->frames[i], outcome)) {
            const double gap_ps = (double)outcome.displayed_ps - (double)before.displayed_ps;
            scratch[waited] = gap_ps;
            waited += fabs(gap_ps - shortest_ps) < PS_PER_MS / 4.0;
        }
    }
    const double period_ps = waited >= FEWEST_TIMES
                                 ? MAX(quantile(scratch, waited, 0.5), SHORTEST_PERIOD_PS)
                                 : next_common_period_ps(shortest_ps);
    return (DisplayFit){REFRESH_VARIABLE,
                        {MIN(period_ps, LONGEST_PERIOD_PS), times_ps[0]},
                        USUAL_CUTOFF_PS,
                        count,
                        0};
}

static size_t count_flips(const CaptureStream *stream)
{
    return agreement_of(stream, &(DisplayFit){.grid = {1, 0}}, FLIP_TYPE_VSYNC, (FlipFit){0})
        .frames;
}

/* A steady frame limiter puts variable refresh on a grid too, but then no flip waits for it. */
static bool flips_show_at_once(const CaptureStream *stream)
{
    const size_t end = evidence_count(stream);
    size_t prompt = 0;
    for (size_t i = end - MIN(end, MAX_FRAMES_JUDGED); i < end; i++) {
        const CaptureOutcome outcome = evidence_at(stream, i);
        prompt += recorded_flip_type(&stream->frames[i]) == FLIP_TYPE_VSYNC &&
                  outcome_has_time(outcome) &&
                  outcome.displayed_ps < stream->frames[i].gpu_done_ps + PS_PER_MS / 2;
    }
    return prompt > FEWEST_TIMES && 2 * prompt > count_flips(stream);
}

static DisplayFit fit_to_stream(const CaptureStream *stream, double *times_ps, double *scratch)
{
    const size_t count = collect_times(stream, times_ps);
    if (count < FEWEST_TIMES) {
        return (DisplayFit){.kind = REFRESH_UNKNOWN};
    }
    const DisplayFit fixed = fit_fixed(stream, times_ps, count, scratch);
    const bool mostly_flips = !stream->is_compositor && count >= 4 * (size_t)FEWEST_TIMES &&
                              2 * count_flips(stream) > MIN(count, MAX_FRAMES_JUDGED);
    return mostly_flips && (fixed.kind == REFRESH_UNKNOWN || flips_show_at_once(stream))
               ? fit_variable(stream, times_ps, count, scratch)
               : fixed;
}

/*
 * Other streams whose display times lie on the grid lengthen its baseline, which makes its period
 * more exact.
 */
static void add_other_streams(const Capture *capture, DisplayFit *fit, double *pool)
{
    for (size_t pass = 0; pass < 2; pass++) {
        size_t pooled = 0;
        for (size_t i = 0; i < capture->stream_count; i++) {
            const size_t count = collect_times(&capture->streams[i], pool + pooled);
            pooled +=
                count > 0 && grid_share(fit->grid, pool + pooled, count) >= ON_GRID ? count : 0;
        }
        if (pooled >= fit->time_count) {
            const GridFit refined = grid_refine(fit->grid, pool, pooled);
            *fit = (DisplayFit){REFRESH_FIXED, refined.grid, USUAL_CUTOFF_PS, pooled,
                                refined.jitter_ps};
        }
    }
}

static size_t composed_frames_explained(const Capture *capture, const DisplayFit *fit)
{
    size_t explained = 0;
    for (size_t i = 0; i < capture->stream_count; i++) {
        explained +=
            agreement_of(&capture->streams[i], fit, FLIP_TYPE_COMPOSED, (FlipFit){0}).explained;
    }
    return explained;
}

/*
 * The compositor's deadline differs between machines by tens of microseconds, which matters at 300
 * frames a second.
 */
static void fit_cutoff(const Capture *capture, DisplayFit *fit)
{
    size_t to_beat = composed_frames_explained(capture, fit) + FEWEST_TIMES;
    DisplayFit candidate = *fit;
    for (int step = 1; step <= CUTOFF_STEPS; step++) {
        candidate.cutoff_ps = step * CUTOFF_STEP_PS;
        const size_t explained = composed_frames_explained(capture, &candidate);
        if (explained > to_beat) {
            *fit = candidate;
            to_beat = explained;
        }
    }
}

/*
 * With no evidence, the display is taken to be fast enough for the busiest stream that uses vsync.
 */
static DisplayFit guess_display(const Capture *capture)
{
    double rate_hz = GUESSED_HZ;
    size_t most_frames = 2 * (size_t)GUESSED_HZ;
    for (const CaptureStream *s = capture->streams; s < capture->streams + capture->stream_count;
         s++) {
        const CaptureFrame *last = &s->frames[s->frame_count - 1];
        if (s->frame_count > most_frames && last->sync_interval > 0) {
            const double span_s =
                from_ps(MAX(last->present_ps - s->frames[0].present_ps, 1), PS_PER_S);
            most_frames = s->frame_count;
            rate_hz = MAX(GUESSED_HZ, (double)(s->frame_count - 1) * last->sync_interval / span_s);
        }
    }
    return (DisplayFit){.grid = {MAX(PS_PER_S / rate_hz, SHORTEST_PERIOD_PS), 0},
                        .cutoff_ps = USUAL_CUTOFF_PS};
}

/*
 * The fit comes from the played stream with the most display times. If no played stream has enough,
 * it comes from whichever stream has the most.
 */
bool fit_display(const Capture *capture, const size_t *played, size_t played_count, DisplayFit *fit)
{
    size_t total = 1;
    for (size_t i = 0; i < capture->stream_count; i++) {
        total += evidence_count(&capture->streams[i]);
    }
    double *times_ps = calloc(2 * total, sizeof *times_ps);
    if (!times_ps) {
        return false;
    }
    *fit = guess_display(capture);
    size_t best_weight = 0;
    for (size_t i = 0, next_played = 0; i < capture->stream_count; i++) {
        const DisplayFit own = fit_to_stream(&capture->streams[i], times_ps, times_ps + total);
        const bool is_played = next_played < played_count && played[next_played] == i;
        const bool is_preferred = is_played && own.time_count >= ENOUGH_TIMES;
        next_played += is_played;
        const size_t weight = own.time_count + (is_preferred ? total : 0);
        if (own.kind != REFRESH_UNKNOWN && weight > best_weight) {
            *fit = own;
            best_weight = weight;
        }
    }
    if (fit->kind == REFRESH_FIXED) {
        add_other_streams(capture, fit, times_ps);
        fit_cutoff(capture, fit);
    }
    free(times_ps);
    return true;
}
