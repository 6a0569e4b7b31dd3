/* A regular series of vertical blanks, fitted to display times that lie on some of them. */
#ifndef WORKLOADS_REPLAY_GRID_H
#define WORKLOADS_REPLAY_GRID_H

#include "sim/util/base.h"

typedef struct Grid {
    double period_ps;
    double phase_ps; /* one of the blanks */
} Grid;

typedef struct GridFit {
    Grid grid;
    double share;     /* of the times that lie on it */
    double jitter_ps; /* their root mean square distance from it */
} GridFit;

/* The first blank at or after a time. */
double grid_next_ps(Grid grid, double time_ps);

/* Fits a grid to one or more times in rising order, from a period that is within a few percent. */
GridFit grid_fit(const double *times_ps, size_t count, double guess_ps);

/* The share of the times that lie on a grid. */
double grid_share(Grid grid, const double *times_ps, size_t count);

/* The least-squares grid through the times that lie on this one, and how well they all do. */
GridFit grid_refine(Grid grid, const double *times_ps, size_t count);

/* Sorts one or more values, and returns the value that a share of them lie below. */
double quantile(double *values, size_t count, double share);

#endif
