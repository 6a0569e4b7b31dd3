/* Tries the sensible settings on a capture, and ranks them for its busiest stream. */
#ifndef ANALYSIS_ADVICE_H
#define ANALYSIS_ADVICE_H

#include "analysis/runner.h"

enum {
    MAX_CANDIDATES = 14
};

/*
 * A change to the run's description. A candidate that changes nothing is the plain closed-loop
 * replay.
 */
typedef struct Candidate {
    ConfigChange application;
    RefreshRange range;   /* zeros to leave the monitor as it was recorded */
    char words[96];       /* as a player would set it */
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
 * Call this after run_compare(). `offered` is a variable range that the user says the monitor has,
 * or zeros. If it is interrupted, it marks the run's result so and ranks the candidates tried so
 * far.
 */
bool advice_find(Advice *advice, Run *run, RefreshRange offered, Error *error);

#endif
