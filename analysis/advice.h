/* Tries the sensible settings on a capture, and ranks them for its busiest stream. */
#ifndef ANALYSIS_ADVICE_H
#define ANALYSIS_ADVICE_H

#include "analysis/runner.h"

enum {
    MOST_CANDIDATES = 12
};

/* A change to the description that was advised on. With no change it is the closed loop. */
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
    Candidate candidates[MOST_CANDIDATES]; /* best first */
} Advice;

/* After run_compare(). If it is interrupted, the run's result says so, and it ranks what it has. */
bool advice_find(Advice *advice, Run *run, Error *error);

#endif
