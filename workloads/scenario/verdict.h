/* What came of a run's expectations, and of the comparison of its refreshes with recorded ones. */
#ifndef WORKLOADS_SCENARIO_VERDICT_H
#define WORKLOADS_SCENARIO_VERDICT_H

#include "sim/util/error.h"

typedef struct Verdict {
    /* False once a recording is run in another way, when differences are the point. */
    bool is_binding;
    bool scenario_failed; /* what a scenario's own text expects is binding even then */
    uint64_t held, failed;
    uint64_t unreached; /* because the user ended the run */
    uint64_t unseen;    /* for want of pixels */
    Error failures[8];  /* the first */

    uint64_t refreshes_same, refreshes_different;
} Verdict;

void verdict_add(Verdict *verdict, bool holds, const Error *failure);

static inline bool verdict_is_failure(const Verdict *verdict)
{
    return verdict->scenario_failed || (verdict->is_binding && verdict->failed > 0);
}

#endif
