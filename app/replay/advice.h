/* Tries the sensible settings on a recording, and ranks them for its busiest stream. */
#ifndef APP_REPLAY_ADVICE_H
#define APP_REPLAY_ADVICE_H

#include "app/replay/trial.h"

enum {
    MOST_CANDIDATES = 12
};

typedef struct Candidate {
    char options[128];    /* that give this result when added to the command */
    const char *drawback; /* what it costs or needs, or "" */
    Pacing pacing;
    double cost_ms;
} Candidate;

typedef struct Advice {
    size_t stream;
    size_t count;
    Candidate candidates[MOST_CANDIDATES]; /* best first */
} Advice;

/* `unchanged` is the closed-loop trial with the recording's own settings, already run. */
bool advice_find(Advice *advice, const Recording *recording, const Options *options,
                 const Trial *unchanged, TrialWatch *watch, Error *error);

void advice_print(FILE *out, const Advice *advice);
json_t *json_from_advice(const Advice *advice);

#endif
