/* The inside of a run. It holds the machine, so nothing above analysis/ can include this. */
#ifndef ANALYSIS_RUN_STATE_H
#define ANALYSIS_RUN_STATE_H

#include "analysis/runner.h"
#include "analysis/what_if.h"
#include "board/machine.h"

typedef struct PostedEvent {
    uint64_t time_ps; /* when the viewer posted it */
    MachineEvent event;
} PostedEvent;

struct Run {
    const Input *input;
    RunDesc desc;
    RunControl control;
    const char *activity; /* the description of the work that is passed to the RunControl */
    RunResult result;     /* once it has been executed */

    Setup setup;
    Machine *machine;
    struct Script *script;
    Statistics statistics;
    SteadyMeter steady;
    Pacer viewer;
    uint64_t detail_from_ps; /* when the detailed events are still to begin; otherwise 0 */
    PostedEvent *posted;
    size_t posted_count, posted_capacity;
    const Run *original; /* the run that this one repeats, or NULL */
    size_t reposted_count;
    struct Recorder *recorder; /* NULL unless it is recorded */

    /* The members below are used only for a capture. */
    ReplayPlan plan;
    Program *player;
    bool is_calibrated;
    double recorded_gb_s;
};

/* Fills in all that the machine and its finished statistics know. */
void result_read_machine(RunResult *result, const Run *run);

/*
 * Returns the window of the first stream that has one, searching from `first_stream` and wrapping
 * around. Returns NULL if no stream has a window.
 */
const Window *run_find_window(const Run *run, uint32_t first_stream);

#endif
