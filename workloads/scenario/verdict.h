/* What came of a run's expectations, and of the comparison of its refreshes with recorded ones. */
#ifndef WORKLOADS_SCENARIO_VERDICT_H
#define WORKLOADS_SCENARIO_VERDICT_H

#include "sim/util/error.h"

typedef struct Verdict {
    /* This is false when a recording is run with changes, since differences are then expected. */
    bool is_binding;
    bool scenario_failed; /* what a scenario's own text expects is binding even then */
    uint64_t held, failed;
    uint64_t unreached; /* not checked, because the user ended the run */
    uint64_t unseen;    /* not checked, because the run has no pixels */
    Error failures[8];  /* the earliest failures */

    uint64_t refreshes_same, refreshes_different;
} Verdict;

static inline bool verdict_is_failure(const Verdict *verdict)
{
    return verdict->scenario_failed || (verdict->is_binding && verdict->failed > 0);
}

#endif
