/* How evenly frames followed each other onto the screen. */
#ifndef ANALYSIS_SMOOTHNESS_H
#define ANALYSIS_SMOOTHNESS_H

#include "sim/util/base.h"

/* With under two intervals, each is NAN. */
typedef struct Smoothness {
    double fps;
    double low_1pct_fps;  /* the rate over the longest hundredth of the intervals */
    double unevenness_ms; /* the mean difference between one interval and the next */
} Smoothness;

/* Takes the times between displayed frames in order, and leaves them sorted. */
Smoothness smoothness_of(double *intervals_ms, size_t count);

#endif
