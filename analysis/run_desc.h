/* All that a user can ask of one run, as values. All zeros runs the input as it is. */
#ifndef ANALYSIS_RUN_DESC_H
#define ANALYSIS_RUN_DESC_H

#include "workloads/replay/work.h"
#include "workloads/scenario/setup.h"

typedef struct RunDesc {
    SetupChange change;
    bool timing_only;
    uint64_t duration_ps; /* 0 leaves it to the input */
    uint64_t start_ps;    /* refreshes that end before this have no picture */
    bool measures_steady_state;
    uint64_t warm_up_ps; /* the time before the steady state is measured */

    /* The members below apply only to a capture. */
    const char *process; /* by name or id; NULL for all */
    bool closed_loop, as_recorded;
    WorkCase bounds; /* no option sets this; see forecast.h */
} RunDesc;

/* Whether any of these CONFIG_BITs was given. */
static inline bool run_desc_gives(const RunDesc *desc, uint64_t config_bits)
{
    return desc->change.application.given & config_bits;
}

static inline bool run_desc_gives_vrr(const RunDesc *desc)
{
    return desc->change.monitor.range.most_hz > 0;
}

/* How the caller follows long work, and stops it. All zeros lets it run to its end. */
typedef struct RunControl {
    /* Called often: for every simulated millisecond and every statement. */
    bool (*should_stop)(void *context, const char *activity, uint64_t simulated_ps);
    void *context;
    uint32_t jobs; /* processes for a capture's trials; 0 means one for each processor */
} RunControl;

static inline bool run_control_stops(RunControl control, const char *activity,
                                     uint64_t simulated_ps)
{
    return control.should_stop && control.should_stop(control.context, activity, simulated_ps);
}

#endif
