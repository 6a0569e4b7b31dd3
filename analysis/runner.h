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

/*
 * Creates another replay of `base`'s capture on the same hardware, reusing what `base` learned from
 * calibration.
 */
Run *run_create_beside(const Run *base, const RunDesc *desc, RunControl control, Error *error);

/*
 * Creates a run that repeats `original`, which is under way and must outlive it, with the events
 * that were posted to it. Its pictures begin at `pictures_from_ps`.
 */
Run *run_create_again(const Run *original, uint64_t pictures_from_ps, Error *error);

void run_destroy(Run *run); /* takes NULL */

/* Returns the machine and the overrides that result from the input and the description. */
const Setup *run_setup(const Run *run);

/*
 * The result has its warnings from the start, and everything else once the run has been executed.
 */
const RunResult *run_result(const Run *run);

/*
 * Starts recording the run as a trace, and writes the header. Call it before run_execute(). Returns
 * false if out of memory.
 */
bool run_record(Run *run, FILE *out);

/*
 * Returns false if the run is being recorded and part of the trace called `name` could not be
 * written.
 */
bool run_check_recording(const Run *run, const char *name, Error *error);

/*
 * Executes the run, which can be done only once. An interrupted run has a result, and a failed one
 * has none. `viewer` may be all zeros. Otherwise it is called as time passes, and the run lasts
 * until the viewer stops it.
 */
bool run_execute(Run *run, Pacer viewer, Error *error);

/* CLOCK_MONOTONIC at simulated time 0, while a launched program ties the two; otherwise 0. */
double run_host_origin_s(const Run *run);

/* Lets a viewer end the run at the current instant. */
void run_stop(Run *run);

/* What is in force while it runs, for a viewer to show and to change. */
typedef struct LiveSettings {
    ApplicationConfig application; /* the first application's, with the overrides applied */
    bool overrides_sync_interval, has_popup;
} LiveSettings;

LiveSettings run_live_settings(const Run *run);

/* Lets a viewer post an event, which is applied one picosecond from now. */
void run_post(Run *run, const MachineEvent *event);

/*
 * After a capture's run: measures the recording, and the closed loop with nothing changed, by which
 * a prediction is judged, and runs the cases of its range. If a run is interrupted, the result says
 * so and has no forecasts.
 */
bool run_compare(Run *run, Error *error);

#endif
