/* Which monitors a capture was made on, and how each of them refreshed. */
#include <math.h>
#include <stdlib.h>

#include "workloads/replay/fit.h"

#define CUTOFF_STEP_PS (10.0 * PS_PER_US)

enum {
    FEWEST_TIMES = 3,
    ENOUGH_TIMES = 30,
    GUESSED_HZ = 60,
    CUTOFF_STEPS = 60,
};

/* Room for all of a capture's evidence, twice. */
typedef struct Fitter {
    const Capture *capture;
    size_t evidence_count;
    double *times_ps, *scratch;
} Fitter;

/* How many of the evidence's displayed frames have a flip type, and how many of those waited. */
typedef struct Holds {
    size_t frames, held;
} Holds;

static Holds holds_of(const CaptureStream *stream, FlipType type)
{
    Holds holds = {0};
    for (size_t i = 0; i < evidence_count(stream); i++) {
        const CaptureFrame *frame = &stream->frames[i];
        const CaptureOutcome outcome = evidence_at(stream, i);
        if (outcome_has_time(outcome) && recorded_flip_type(frame) == type &&
            !frame_is_paced(stream, i)) {
            holds.frames++;
            holds.held += !frame->has_gpu_done || frame_was_held(frame, outcome);
        }
    }
    return holds;
}

/* A driver may force vsync on frames that ask to tear. Most of them then wait, once rendered. */
static bool tearing_frames_are_held(const CaptureStream *stream)
{
    const Holds holds = holds_of(stream, FLIP_TYPE_IMMEDIATE);
    return holds.held >= ENOUGH_TIMES && 2 * holds.held > holds.frames;
}

/* A steady frame limiter puts variable refresh on a grid too, but then no flip waits for it. */
static bool flips_show_at_once(const CaptureStream *stream)
{
    const Holds holds = holds_of(stream, FLIP_TYPE_VSYNC);
    return holds.frames > holds.held + FEWEST_TIMES && 3 * holds.held < 2 * holds.frames;
}

/* Collects the display times that may lie on blanks. A frame that tears says nothing of those. */
static size_t collect_times(const CaptureStream *stream, bool only_composed, double *times_ps)
{
    const bool is_forced = tearing_frames_are_held(stream);
    size_t count = 0;
    for (size_t i = 0; i < evidence_count(stream); i++) {
        const CaptureFrame *frame = &stream->frames[i];
        const CaptureOutcome outcome = evidence_at(stream, i);
        const FlipType type = recorded_flip_type(frame);
        const bool tore =
            type == FLIP_TYPE_IMMEDIATE && !(is_forced && frame_was_held(frame, outcome));
        const bool is_wanted =
            !only_composed || type == FLIP_TYPE_COMPOSED || stream->is_compositor;
        if (outcome_has_time(outcome) && !tore && is_wanted &&
            (count == 0 || (double)outcome.displayed_ps > times_ps[count - 1])) {
            times_ps[count++] = (double)outcome.displayed_ps;
        }
    }
    return count;
}

static DisplayFit fit_grid(const Fitter *fitter, const CaptureStream *stream, bool only_composed)
{
    const size_t count = collect_times(stream, only_composed, fitter->times_ps);
    return count < FEWEST_TIMES ? (DisplayFit){.kind = REFRESH_UNKNOWN}
                                : fit_fixed(stream, only_composed && !stream->is_compositor,
                                            fitter->times_ps, count, fitter->scratch);
}

/* A rate that is fast enough for nearly all of a stream's flips. */
static double guess_shortest_period_ps(const Fitter *fitter, const CaptureStream *stream)
{
    static const double rates_hz[] = {144, 165, 240, 360, 500};
    const size_t count = collect_times(stream, false, fitter->times_ps);
    for (size_t i = 1; i < count; i++) {
        fitter->scratch[i - 1] = fitter->times_ps[i] - fitter->times_ps[i - 1];
    }
    const double gap_ps = quantile(fitter->scratch, count - 1, 0.01);
    for (size_t i = 0; i < COUNT_OF(rates_hz); i++) {
        if (PS_PER_S / rates_hz[i] <= gap_ps) {
            return PS_PER_S / rates_hz[i];
        }
    }
    return SHORTEST_PERIOD_PS;
}

/*
 * The desktop runs at the monitor's fastest rate, so composed frames show that. So do flips that
 * had to wait for the panel. With neither, all that is known is that it kept up.
 */
static DisplayFit fit_variable(const Fitter *fitter, const CaptureStream *stream, double floor_ps,
                               size_t flips)
{
    const DisplayFit desktop = fit_grid(fitter, stream, true);
    DisplayFit fit = {REFRESH_VARIABLE, {floor_ps, 0}, USUAL_CUTOFF_PS, flips, .knows_rate = true};
    if (desktop.knows_rate && (desktop.time_count >= ENOUGH_TIMES || floor_ps == 0)) {
        fit.grid = desktop.grid;
    } else if (floor_ps == 0) {
        fit.grid.period_ps = guess_shortest_period_ps(fitter, stream);
        fit.knows_rate = false;
    }
    return fit;
}

static DisplayFit fit_to_stream(const Fitter *fitter, const CaptureStream *stream)
{
    const DisplayFit fixed = fit_grid(fitter, stream, false);
    if (stream->is_compositor) {
        return fixed;
    }
    const size_t synced = holds_of(stream, FLIP_TYPE_VSYNC).frames;
    const size_t tearing = holds_of(stream, FLIP_TYPE_IMMEDIATE).frames;
    const size_t composed = holds_of(stream, FLIP_TYPE_COMPOSED).frames;
    const double floor_ps = fit_shortest_period_ps(stream, fitter->scratch);
    const bool is_off_grid = fixed.kind == REFRESH_UNKNOWN;
    if (tearing > synced + composed && floor_ps > 0 &&
        (is_off_grid || !tearing_frames_are_held(stream))) {
        DisplayFit fit = fit_variable(fitter, stream, floor_ps, tearing);
        fit.holds_tearing = fabs(fit.grid.period_ps - floor_ps) < floor_ps / 50;
        return fit;
    }
    return synced >= 4 * (size_t)FEWEST_TIMES &&
                   (flips_show_at_once(stream) || (synced > composed && is_off_grid))
               ? fit_variable(fitter, stream, floor_ps, synced)
               : fixed;
}

/*
 * Other streams whose display times lie on the grid lengthen its baseline, which makes its period
 * more exact.
 */
static void add_other_streams(const Fitter *fitter, DisplayFit *fit)
{
    double *pool = fitter->times_ps;
    for (size_t pass = 0; pass < 2; pass++) {
        size_t pooled = 0;
        for (size_t i = 0; i < fitter->capture->stream_count; i++) {
            const size_t count = collect_times(&fitter->capture->streams[i], false, pool + pooled);
            pooled +=
                count > 0 && grid_share(fit->grid, pool + pooled, count) >= ON_GRID ? count : 0;
        }
        if (pooled >= fit->time_count) {
            const GridFit refined = grid_refine(fit->grid, pool, pooled);
            fit->grid = refined.grid;
            fit->time_count = pooled;
            fit->jitter_ps = refined.jitter_ps;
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
static DisplayFit fit_first_display(const Fitter *fitter, const size_t *played, size_t played_count)
{
    const Capture *capture = fitter->capture;
    const CaptureStream *busiest = &capture->streams[played[0]];
    DisplayFit fit = guess_display(capture);
    size_t best_weight = 0;
    for (size_t i = 0, next_played = 0; i < capture->stream_count; i++) {
        const CaptureStream *stream = &capture->streams[i];
        const DisplayFit own = fit_to_stream(fitter, stream);
        const bool is_played = next_played < played_count && played[next_played] == i;
        const bool is_preferred = is_played && own.time_count >= ENOUGH_TIMES;
        const size_t weight = own.time_count + (is_preferred ? CAPTURE_MAX_FRAMES : 0);
        next_played += is_played;
        busiest = is_played && stream->frame_count > busiest->frame_count ? stream : busiest;
        /* A handful of times lie on some grid by chance, which will do only for a handful of
         * frames. */
        const bool is_chance = own.kind == REFRESH_FIXED && !own.knows_rate &&
                               own.time_count < 4 * (size_t)FEWEST_TIMES &&
                               fitter->evidence_count > 10 * (size_t)ENOUGH_TIMES;
        if (own.kind != REFRESH_UNKNOWN && !is_chance && weight > best_weight) {
            fit = own;
            best_weight = weight;
        }
    }
    if (fit.kind == REFRESH_FIXED) {
        add_other_streams(fitter, &fit);
        fit_cutoff(capture, &fit);
    }
    fit_driver_pacing(busiest, &fit, fitter->scratch);
    return fit;
}

/* A stream that clearly keeps to another fixed refresh than any found so far is on another monitor.
 */
static uint32_t find_display_of(const Fitter *fitter, const CaptureStream *stream,
                                Displays *displays)
{
    const DisplayFit own = fit_to_stream(fitter, stream);
    const size_t count = collect_times(stream, false, fitter->times_ps);
    if (displays->fits[0].kind != REFRESH_FIXED || own.kind != REFRESH_FIXED || !own.knows_rate ||
        count < ENOUGH_TIMES) {
        return 0;
    }
    for (uint32_t i = 0; i < displays->count; i++) {
        if (grid_share(displays->fits[i].grid, fitter->times_ps, count) >= ON_GRID) {
            return i;
        }
    }
    if (displays->count == MAX_HEADS) {
        return 0;
    }
    displays->fits[displays->count] = own;
    add_other_streams(fitter, &displays->fits[displays->count]);
    displays->fits[displays->count].cutoff_ps = displays->fits[0].cutoff_ps;
    return displays->count++;
}

bool fit_displays(const Capture *capture, const size_t *played, size_t played_count,
                  Displays *displays, StreamFit *fits)
{
    size_t total = 1;
    for (size_t i = 0; i < capture->stream_count; i++) {
        total += evidence_count(&capture->streams[i]);
    }
    double *times_ps = calloc(2 * total, sizeof *times_ps);
    if (!times_ps) {
        return false;
    }
    const Fitter fitter = {capture, total, times_ps, times_ps + total};
    *displays = (Displays){{fit_first_display(&fitter, played, played_count)}, 1};
    for (size_t i = 0; played_count > 1 && i < played_count; i++) {
        fits[played[i]].display = find_display_of(&fitter, &capture->streams[played[i]], displays);
    }
    free(times_ps);
    return true;
}
