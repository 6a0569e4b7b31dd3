/* Runs points or trials in processes of their own, so that they use every core and fail apart. */
#ifndef ANALYSIS_POOL_H
#define ANALYSIS_POOL_H

#include "analysis/input.h"
#include "analysis/summary.h"

typedef struct StudyPoint {
    Input *input;
    RunDesc desc;
} StudyPoint;

typedef struct PoolWork {
    size_t count;
    uint32_t jobs; /* 0 means one job for each processor */

    /* A point that cannot be described has failed, for the reason given. */
    bool (*describe)(void *context, size_t index, StudyPoint *point, Error *error);

    /*
     * Receives the results, in any order. It returns false if out of memory, which ends the work.
     */
    bool (*collect)(void *context, size_t index, const StudyPoint *point, RunSummary *summary);
    bool (*should_stop)(void *context);
    void *context;

    /* Runs a point, in its process. If this is NULL, the point's input is run and summarized. */
    void (*execute)(void *context, size_t index, const StudyPoint *point, RunSummary *summary);
} PoolWork;

/* Runs until every point has been collected, or until it is told to stop. */
bool pool_run(const PoolWork *work, Error *error);

#endif
