/* A source's refresh rate: the mode's, or one that follows the flips within the monitor's range. */
#ifndef DRIVER_KERNEL_REFRESH_CONTROL_H
#define DRIVER_KERNEL_REFRESH_CONTROL_H

#include "driver/kernel/miniport.h"

enum {
    SLEW_FLIPS = 10
};

typedef struct RefreshControl {
    Miniport *miniport;
    uint32_t source;
    uint64_t mode_period_ps;
    /* The monitor's range of refresh periods. `longest_ps` is 0 if its rate is fixed. */
    uint64_t shortest_ps, longest_ps;
    bool variable;
    uint64_t duration_ps; /* the refresh period that an application chose, or 0 */
    uint64_t last_flip_ps;
    uint64_t
        intervals_ps[SLEW_FLIPS]; /* a ring of those between flips, for driver.refresh_slew_ms */
    uint64_t interval_count;
} RefreshControl;

void refresh_control_init(RefreshControl *control, Miniport *miniport, uint32_t source,
                          const VideoTiming *mode, RefreshRange range);

/* It has no effect on a monitor with a fixed rate. */
void refresh_control_set_variable(RefreshControl *control, bool variable);

/*
 * Sets the refresh range for a flip that is due at a time. A duration other than 0 fixes the
 * period.
 */
void refresh_control_note_flip(RefreshControl *control, uint64_t due_ps, uint64_t duration_ps);

static inline bool refresh_control_takes_duration(const RefreshControl *control, uint64_t period_ps)
{
    return period_ps >= control->shortest_ps && period_ps <= control->longest_ps;
}

/* Whether a flip need not wait for the next of a regular series of vertical blanks. */
static inline bool refresh_follows_flips(const RefreshControl *control)
{
    return control->variable && control->duration_ps == 0;
}

/* The least time from one refresh to the next. */
static inline uint64_t refresh_period_ps(const RefreshControl *control)
{
    if (!control->variable) {
        return control->mode_period_ps;
    }
    return control->duration_ps ? control->duration_ps : control->shortest_ps;
}

#endif
