/* Runs the points of a study in processes of their own, so that they use every core and fail apart.
 */
#ifndef APP_STUDY_POOL_H
#define APP_STUDY_POOL_H

#include "app/study/point.h"

typedef struct PoolWork {
    size_t count;
    /* Fills in a point, and returns the start of its row; NULL without memory. */
    json_t *(*describe)(void *context, size_t index, StudyPoint *point);
    void *context;
    uint32_t jobs; /* 0 for one for each processor */
} PoolWork;

/*
 * A row for each point, in order, with its result and its `command`. After Ctrl-C it has only those
 * before the first that had not finished. NULL on failure.
 */
json_t *pool_run(const PoolWork *work, Error *error);

#endif
