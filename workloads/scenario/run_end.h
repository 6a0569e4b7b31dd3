/* When a run ends: at its duration, once its processes are done, or when somebody stops it. */
#ifndef WORKLOADS_SCENARIO_RUN_END_H
#define WORKLOADS_SCENARIO_RUN_END_H

#include "sim/timebase.h"

typedef struct Script Script;

typedef struct RunEnd {
    uint64_t least_ps; /* with no duration it ends once it is done, but not before this */
    Timer review;
    bool is_cut_short; /* the user gave a shorter duration, or interrupted it */
} RunEnd;

/* `user_ps` is the user's duration, or 0. A run that is watched has somebody to end it. */
void script_plan_end(Script *script, uint64_t user_ps, bool is_watched);

/* Ends the run if nothing is left to wait for. The context is a Script. */
void script_review_end(void *context);

/* Ends the run at once, as the program asks. */
void script_stop(Script *script);

/* From a pacer: ends the run at this instant, as the user asks. */
void script_interrupt(Script *script);

#endif
