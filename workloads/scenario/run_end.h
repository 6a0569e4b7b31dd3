/* When a run ends: at its duration, once its processes are done, or when somebody stops it. */
#ifndef WORKLOADS_SCENARIO_RUN_END_H
#define WORKLOADS_SCENARIO_RUN_END_H

#include "sim/timebase.h"

typedef struct Script Script;

typedef struct RunEnd {
    uint64_t least_ps; /* the earliest end of a run that has no duration */
    Timer review;
    bool is_cut_short; /* the user gave a shorter duration, or interrupted it */
    bool is_interrupted;
} RunEnd;

/* `user_ps` is the user's duration, or 0. An interactive run has no default duration. */
void script_plan_end(Script *script, uint64_t user_ps, bool is_interactive);

/* Ends the run if nothing is left to wait for. The context is a Script. */
void script_review_end(void *context);

/* Ends the run at once, as the program asks. */
void script_stop(Script *script);

/* Ends the run at this instant, as the user asks. A pacer calls this. */
void script_interrupt(Script *script);

#endif
