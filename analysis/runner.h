/* The one way from an input and a description to a result, for every command. */
#ifndef ANALYSIS_RUNNER_H
#define ANALYSIS_RUNNER_H

#include "analysis/input.h"
#include "analysis/result.h"
#include "analysis/what_if.h"
#include "workloads/scenario/machine_event.h"

typedef struct Run {
    const Input *input;
    RunDesc desc;
    RunControl control;
    const char *activity; /* what its control is told */
    RunResult result;     /* once it has been executed */

    Setup setup;
    Machine *machine; /* at time 0 until then, for listeners to attach to */
    struct Script *script;
    Statistics statistics;
    SteadyMeter steady;
    Pacer viewer;

    /* For a capture. */
    ReplayPlan plan;
    Program *player;
    bool is_calibrated;
    double recorded_gb_s;
} Run;

/*
 * The input has been fitted for this description, and outlives the run. A closed-loop replay first
 * runs the capture as recorded, to learn what the machine adds to each frame's work. NULL on
 * failure, or if that is interrupted.
 */
Run *run_create(const Input *input, const RunDesc *desc, RunControl control, Error *error);

/* Another replay of a capture on the same hardware, which has that from `base`. */
Run *run_create_beside(const Run *base, const RunDesc *desc, const char *activity, Error *error);

void run_destroy(Run *run); /* takes NULL */

/* Both may be empty. A viewer looks in as time passes, and the run then lasts until it is closed.
 */
typedef struct RunObservers {
    Pacer viewer;
    struct Recorder *recorder;
} RunObservers;

/* Once, to its end. A run that is interrupted has a result, and one that fails has none. */
bool run_execute(Run *run, RunObservers observers, Error *error);

/* From a viewer: ends it at this instant, as a user does who has seen enough. */
void run_stop(Run *run);

/* What is in force while it runs, for a viewer to show and to change. */
typedef struct LiveSettings {
    ApplicationConfig application; /* the first, with the overrides */
    bool overrides_sync_interval, has_popup;
} LiveSettings;

LiveSettings run_live_settings(const Run *run);

/* From a viewer: applies the event a picosecond from now. */
void run_post(Run *run, const MachineEvent *event);

/*
 * After a capture's run: measures the recording, and the closed loop with nothing changed, by which
 * a prediction is judged. If either run is interrupted, the result says so and has neither.
 */
bool run_compare(Run *run, Error *error);

#endif
