/* Tries the sensible settings on a capture, and ranks them for its busiest stream. */
#ifndef ANALYSIS_ADVICE_H
#define ANALYSIS_ADVICE_H

#include "analysis/runner.h"

enum {
    MAX_CANDIDATES = 12
};

/*
 * A change to the run's description. A candidate that changes nothing is the plain closed-loop
 * replay.
 */
typedef struct Candidate {
    ConfigChange application;
    RefreshRange range;   /* zeros for a fixed rate */
    const char *drawback; /* what it costs or needs, or "" */
    Pacing pacing;
    double cost_ms;
} Candidate;

typedef struct Advice {
    size_t stream;
    size_t count;
    Candidate candidates[MAX_CANDIDATES]; /* best first */
} Advice;

/*
 * Call this after run_compare(). If it is interrupted, it marks the run's result so and ranks the
 * candidates tried so far.
 */
bool advice_find(Advice *advice, Run *run, Error *error);

#endif
