/* The one way from an input and a description to a result, for every command. */
#ifndef ANALYSIS_RUNNER_H
#define ANALYSIS_RUNNER_H

#include <stdio.h>

#include "analysis/input.h"
#include "analysis/result.h"
#include "workloads/scenario/machine_event.h"

typedef struct Run Run;

/*
 * The input has been fitted for this description, and outlives the run. A closed-loop replay first
 * runs the capture as recorded, to learn what the machine adds to each frame's work. NULL on
 * failure, or if that is interrupted. Its machine stands at time 0, for listeners to attach to.
 */
Run *run_create(const Input *input, const RunDesc *desc, RunControl control, Error *error);

/* Another replay of a capture on the same hardware, which has that from `base`. */
Run *run_create_beside(const Run *base, const RunDesc *desc, const char *activity, Error *error);

void run_destroy(Run *run); /* takes NULL */

/* The machine and the overrides that the input and the description came to. */
const Setup *run_setup(const Run *run);

/* It has warnings from the start, and the rest once the run has been executed. */
const RunResult *run_result(const Run *run);

/* Before it is executed: records it as a trace, and writes the header. False without memory. */
bool run_record(Run *run, FILE *out);

/* False if it is recorded, and some of the trace called `name` could not be written. */
bool run_check_recording(const Run *run, const char *name, Error *error);

/*
 * Once, to its end. A run that is interrupted has a result, and one that fails has none. `viewer`
 * may be all zeros. If not, it looks in as time passes, and the run lasts until it stops it.
 */
bool run_execute(Run *run, Pacer viewer, Error *error);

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
