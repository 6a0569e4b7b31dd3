/* The rate of a fixed refresh, from display times that may all be several refreshes apart. */
#include <math.h>

#include "workloads/replay/fit.h"

#define EXACTLY_ON_GRID_PS (0.1 * PS_PER_MS)
#define BY_CHANCE 0.03

enum {
    FEWEST_GAPS = 5
};

static double distance_ps(Grid grid, double time_ps)
{
    return fabs(remainder(time_ps - grid.phase_ps, grid.period_ps));
}

/*
 * Whether most of the times that stray from a coarse grid lie exactly on a finer one, and that is
 * unlikely to be chance. A single frame that came a refresh early can prove the finer rate.
 */
static bool explains_strays(Grid coarse, Grid fine, const double *times_ps, size_t count)
{
    const double hit_chance = 2 * EXACTLY_ON_GRID_PS / fine.period_ps;
    double strays = 0;
    double hits = 0;
    for (size_t i = 0; i < count; i++) {
        const bool is_stray = distance_ps(coarse, times_ps[i]) > fine.period_ps / 2;
        strays += is_stray;
        hits += is_stray && distance_ps(fine, times_ps[i]) < EXACTLY_ON_GRID_PS;
    }
    return hits > 0 && 2 * hits >= strays && pow(hit_chance * strays / hits, hits) < BY_CHANCE;
}

/*
 * Frames of interval 0 that a limiter keeps evenly apart lie on the grid of their own rate, and on
 * every multiple of it. Those are told apart by frames that met the blanks in other places, or that
 * waited longer than a faster display could have made them. `scratch` holds the sorted gaps.
 */
static bool shows_rate(const CaptureStream *stream, bool only_composed, Grid grid, double *scratch,
                       size_t gap_count)
{
    const CaptureFrame *last = &stream->frames[evidence_count(stream) - 1];
    size_t unusual = 0;
    size_t count = 0;
    for (size_t i = 0; i < gap_count; i++) {
        unusual += fabs(scratch[i] - scratch[gap_count / 2]) > grid.period_ps / 2;
    }
    for (size_t i = 0; i < evidence_count(stream); i++) {
        const CaptureOutcome outcome = evidence_at(stream, i);
        unusual += outcome.fate == FRAME_DROPPED;
        scratch[count] = (double)outcome.displayed_ps - (double)stream->frames[i].gpu_done_ps;
        count += outcome_has_time(outcome) &&
                 outcome.displayed_ps > stream->frames[i].gpu_done_ps + PS_PER_MS / 2;
    }
    const bool is_composed = only_composed || recorded_flip_type(last) == FLIP_TYPE_COMPOSED;
    const bool waits_tell =
        count > 0 &&
        (quantile(scratch, count, 0.5) > (is_composed ? 1.5 : 0.5) * grid.period_ps ||
         quantile(scratch, count, 0.9) - quantile(scratch, count, 0.1) > grid.period_ps / 2);
    return gap_count >= FEWEST_GAPS && ((!only_composed && recorded_interval(last) > 0) ||
                                        unusual >= FEWEST_GAPS || waits_tell);
}

static size_t explained_by(const CaptureStream *stream, const DisplayFit *display,
                           bool only_composed)
{
    return agreement_of(stream, display, FLIP_TYPE_COMPOSED, (FlipFit){0}).explained +
           (only_composed ? 0
                          : agreement_of(stream, display, FLIP_TYPE_VSYNC, (FlipFit){0}).explained);
}

/*
 * Each whole fraction of the usual gap is tried. Of the grids that the times lie on, a finer one
 * wins if it explains their latencies clearly better, or the times that stray from the coarser one.
 */
DisplayFit fit_fixed(const CaptureStream *stream, bool only_composed, const double *times_ps,
                     size_t count, double *scratch)
{
    for (size_t i = 1; i < count; i++) {
        scratch[i - 1] = times_ps[i] - times_ps[i - 1];
    }
    const double gap_ps = quantile(scratch, count - 1, 0.3);
    DisplayFit best = {.kind = REFRESH_UNKNOWN};
    double best_score = 0;
    for (int parts = 1; gap_ps / parts > SHORTEST_PERIOD_PS; parts++) {
        if (gap_ps / parts > LONGEST_PERIOD_PS) {
            parts = (int)MIN(gap_ps / LONGEST_PERIOD_PS, INT32_MAX / 2);
            continue;
        }
        const GridFit fit = grid_fit(times_ps, count, gap_ps / parts);
        const DisplayFit candidate = {REFRESH_FIXED, fit.grid, USUAL_CUTOFF_PS, count,
                                      .jitter_ps = fit.jitter_ps};
        if (fit.share < ON_GRID || fit.grid.period_ps < SHORTEST_PERIOD_PS) {
            continue;
        }
        const double score =
            (double)explained_by(stream, &candidate, only_composed) + fit.share * (double)count;
        if (best.kind == REFRESH_UNKNOWN || score > best_score + MAX((double)count / 10, 1.5) ||
            explains_strays(best.grid, fit.grid, times_ps, count)) {
            best = candidate;
            best_score = MAX(score, best_score);
        }
    }
    best.knows_rate = best.kind == REFRESH_FIXED &&
                      shows_rate(stream, only_composed, best.grid, scratch, count - 1);
    return best;
}
