/*
 * The statements that run at given times: a program's `at` lines, and the viewer's keys. They go
 * before all else that is due at their time, so it makes no difference when they were read.
 */
#ifndef WORKLOADS_SCENARIO_EVENTS_H
#define WORKLOADS_SCENARIO_EVENTS_H

#include "workloads/scenario/machine_event.h"
#include "workloads/scenario/process.h"

typedef struct Events {
    Process process;
    Cursor cursor;
    Timer next_due;
    MachineEvent *posted;
    size_t posted_count, posted_capacity;
    Timer posted_due;
    uint64_t run_count, popup_count; /* all that have run, and those that were `popup` */
} Events;

void events_init(Events *events, Script *script);
void events_start(Events *events);
void events_fini(Events *events);

bool events_are_pending(const Events *events);

/*
 * Records the events that a run ended before, and its time limit, since a replay on another machine
 * may reach them.
 */
bool events_record_the_rest(Events *events, Error *error);

/*
 * Applies an event a picosecond from now, after which the run no longer follows its recording. A
 * pacer calls this.
 */
void events_post(Events *events, const MachineEvent *event);

/* Event statements and posted events both take effect through this function. */
Status machine_event_apply(Script *script, const MachineEvent *event);

#endif
