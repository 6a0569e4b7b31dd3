/* What flips that follow no grid show of the monitor's fastest rate, and of the driver's pacing. */
#include <math.h>

#include "driver/kernel/flip_pacing.h"
#include "driver/kernel/refresh_control.h"
#include "workloads/replay/fit.h"

#define SAME_GAP_PS (0.05 * PS_PER_MS)
#define NOTICEABLE_PS (0.5 * PS_PER_MS)

enum {
    FEWEST_EVENTS = 5
};

/* The time from one displayed flip to the next; NAN unless both are the application's own. */
static double gap_before_ps(const CaptureStream *stream, size_t index)
{
    const CaptureOutcome before = evidence_at(stream, index - 1);
    const CaptureOutcome outcome = evidence_at(stream, index);
    return outcome_has_time(before) && outcome_has_time(outcome) &&
                   !frame_is_paced(stream, index) &&
                   recorded_flip_type(&stream->frames[index]) != FLIP_TYPE_COMPOSED
               ? (double)outcome.displayed_ps - (double)before.displayed_ps
               : NAN;
}

static double hold_ps(const CaptureStream *stream, size_t index)
{
    return (double)evidence_at(stream, index).displayed_ps -
           (double)stream->frames[index].gpu_done_ps;
}

/* A floor is sharp: many of the flips that waited share one gap, and hardly any flip has less. */
double fit_shortest_period_ps(const CaptureStream *stream, double *scratch)
{
    size_t held = 0;
    for (size_t i = 1; i < evidence_count(stream); i++) {
        scratch[held] = gap_before_ps(stream, i);
        held += !isnan(scratch[held]) && frame_was_held(&stream->frames[i], evidence_at(stream, i));
    }
    const double guess_ps = held >= FEWEST_EVENTS ? quantile(scratch, held, 0.2) : 0;
    double sum_ps = 0;
    size_t at_floor = 0;
    for (size_t i = 0; i < held; i++) {
        const bool is_near = fabs(scratch[i] - guess_ps) < SAME_GAP_PS;
        sum_ps += is_near ? scratch[i] : 0;
        at_floor += is_near;
    }
    size_t below = 0;
    for (size_t i = 1; i < evidence_count(stream); i++) {
        below += gap_before_ps(stream, i) < guess_ps - 3 * SAME_GAP_PS;
    }
    const bool is_floor = at_floor >= FEWEST_EVENTS && 4 * at_floor > held && 3 * below < at_floor;
    return is_floor && guess_ps > SHORTEST_PERIOD_PS && guess_ps < LONGEST_PERIOD_PS
               ? sum_ps / (double)at_floor
               : 0;
}

/* Where metering would have held a flip noticeably, was it held about that long, or not at all? */
static bool is_metered(const CaptureStream *stream)
{
    FlipPacing pacing = {0};
    size_t agreeing = 0;
    size_t judged = 0;
    for (size_t i = 0; i < evidence_count(stream); i++) {
        const uint64_t done_ps = stream->frames[i].gpu_done_ps;
        const uint64_t due_ps = flip_pacing_add(&pacing, (PacedFrame){done_ps, .is_metered = true});
        const double delay_ps = (double)earlier_by(due_ps, done_ps);
        if (delay_ps > NOTICEABLE_PS / 2 && stream->frames[i].group_frames == 1 &&
            !isnan(gap_before_ps(stream, i))) {
            judged++;
            agreeing += fabs(hold_ps(stream, i) - delay_ps) < delay_ps * 0.6;
        }
    }
    return agreeing >= FEWEST_EVENTS && 2 * agreeing > judged;
}

/*
 * A late flip that is held all the same has met a repeat, which began one shortest period before
 * the flip was shown. If repeats begin a steady time after the mean interval, that is the slew.
 */
static double fit_slew_ps(const CaptureStream *stream, double period_ps, double *scratch)
{
    size_t count = 0;
    for (size_t i = SLEW_FLIPS + 1; i < evidence_count(stream); i++) {
        const CaptureFrame *before = &stream->frames[i - 1];
        const double mean_ps =
            ((double)before->gpu_done_ps - (double)before[-SLEW_FLIPS].gpu_done_ps) / SLEW_FLIPS;
        scratch[count] = gap_before_ps(stream, i) - period_ps - mean_ps;
        count += scratch[count] > NOTICEABLE_PS && hold_ps(stream, i) > NOTICEABLE_PS;
    }
    if (count < FEWEST_EVENTS) {
        return 0;
    }
    const double slew_ps = quantile(scratch, count, 0.3);
    return quantile(scratch, count, 0.4) - quantile(scratch, count, 0.2) < NOTICEABLE_PS
               ? round(slew_ps / SAME_GAP_PS) * SAME_GAP_PS
               : 0;
}

void fit_driver_pacing(const CaptureStream *stream, DisplayFit *fit, double *scratch)
{
    fit->is_metered = is_metered(stream);
    if (fit->kind == REFRESH_VARIABLE && fit->knows_rate && !fit->is_metered) {
        fit->slew_ps = MIN(fit_slew_ps(stream, fit->grid.period_ps, scratch), LONGEST_PERIOD_PS);
    }
}
