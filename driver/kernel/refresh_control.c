#include "driver/kernel/refresh_control.h"

void refresh_control_init(RefreshControl *control, Miniport *miniport, uint32_t source,
                          const VideoTiming *mode, RefreshRange range)
{
    const uint64_t period_ps = timing_period_ps(mode);
    *control = (RefreshControl){miniport, source, period_ps, .shortest_ps = period_ps};
    if (range.least_hz > 0) {
        control->shortest_ps = MAX(period_ps, to_ps(1 / range.most_hz, PS_PER_S));
        control->longest_ps = MAX(control->shortest_ps, to_ps(1 / range.least_hz, PS_PER_S));
    }
}

static void program(const RefreshControl *control, uint64_t longest_ps)
{
    miniport_set_refresh_range(control->miniport, control->source, refresh_period_ps(control),
                               control->variable ? longest_ps : 0);
}

void refresh_control_set_variable(RefreshControl *control, bool variable)
{
    if (control->longest_ps > 0 && variable != control->variable) {
        control->variable = variable;
        control->duration_ps = 0;
        control->last_flip_ps = NEVER_PS;
        control->interval_count = 0;
        program(control, control->longest_ps);
    }
}

/*
 * Low frame rate compensation. A flip that comes while the last frame is being scanned again must
 * wait for that scan to end. So the repeats are spaced such that a frame that takes as long as the
 * last one arrives midway between two scans.
 */
static uint64_t repeat_period_ps(const RefreshControl *control, uint64_t interval_ps)
{
    const uint64_t longest_ps = control->longest_ps;
    if (interval_ps < longest_ps - longest_ps / 20) {
        return longest_ps;
    }
    const uint64_t twice_ps = 2 * interval_ps - control->shortest_ps;
    const uint64_t period_ps = twice_ps / (divide_round_up(twice_ps, longest_ps) | 1);
    return period_ps > control->shortest_ps ? period_ps : longest_ps;
}

static uint64_t mean_interval_ps(const RefreshControl *control)
{
    const uint64_t count = MIN(control->interval_count, SLEW_FLIPS);
    uint64_t sum_ps = 0;
    for (size_t i = 0; i < count; i++) {
        sum_ps += control->intervals_ps[i];
    }
    return sum_ps / MAX(count, 1);
}

/*
 * A panel's brightness varies with its refresh period, so a driver may let that change only slowly.
 * A frame that is much later than usual then meets a repeat, and waits for it to end.
 */
static void program_near_mean(RefreshControl *control, uint64_t interval_ps, uint64_t slew_ps)
{
    const uint64_t most_ps =
        control->interval_count > 0 ? mean_interval_ps(control) + slew_ps : control->longest_ps;
    control->intervals_ps[control->interval_count++ % SLEW_FLIPS] =
        MAX(MIN(interval_ps, MIN(most_ps, control->longest_ps)), control->shortest_ps);
    const uint64_t mean_ps = mean_interval_ps(control);
    miniport_set_refresh_range(control->miniport, control->source,
                               MAX(earlier_by(mean_ps, slew_ps), control->shortest_ps),
                               MIN(mean_ps + slew_ps, control->longest_ps));
}

void refresh_control_note_flip(RefreshControl *control, uint64_t due_ps, uint64_t duration_ps)
{
    if (!control->variable) {
        return;
    }
    const Settings *settings = &control->miniport->sim->settings;
    const uint64_t interval_ps = earlier_by(due_ps, control->last_flip_ps);
    control->last_flip_ps = due_ps;
    control->duration_ps = duration_ps;
    if (duration_ps > 0) {
        program(control, duration_ps);
    } else if (settings->driver_refresh_slew_ms > 0 && interval_ps > 0) {
        program_near_mean(control, interval_ps, to_ps(settings->driver_refresh_slew_ms, PS_PER_MS));
    } else {
        program(control,
                repeat_period_ps(control, settings->driver_pace_repeats ? interval_ps : 0));
    }
}
