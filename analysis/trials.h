/* Replays a run's capture under several descriptions at once, in the pool's processes. */
#ifndef ANALYSIS_TRIALS_H
#define ANALYSIS_TRIALS_H

#include "analysis/runner.h"

typedef struct Trial {
    RunDesc desc;
    Pacing *predicted; /* an entry for each played stream; NULL until the trial has finished */
} Trial;

/*
 * `noun` names the trials in the progress line, as in "settings". If it is interrupted, `base`'s
 * result says so, and only some trials have finished. If several fail, the error is that of the
 * first in the list, so that it does not depend on the number of jobs.
 */
bool trials_run(Trial *trials, size_t count, Run *base, const char *noun, Error *error);

/* Frees what trials_run() left in the trials, even if it failed, and then the array. */
void trials_free(Trial *trials, size_t count);

/* Returns a description like `base`'s that asks for nothing but the frames' times. */
RunDesc trial_describe(const Run *base);

#endif
