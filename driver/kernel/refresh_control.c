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

void refresh_control_note_flip(RefreshControl *control, uint64_t due_ps, uint64_t duration_ps)
{
    if (!control->variable) {
        return;
    }
    const bool paced = control->miniport->sim->settings.driver_pace_repeats;
    const uint64_t interval_ps = paced ? due_ps - MIN(control->last_flip_ps, due_ps) : 0;
    control->last_flip_ps = due_ps;
    control->duration_ps = duration_ps;
    program(control, duration_ps ? duration_ps : repeat_period_ps(control, interval_ps));
}
