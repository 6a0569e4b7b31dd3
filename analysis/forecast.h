/*
 * How far a what-if can be believed. Where a capture cannot decide something, the plausible cases
 * are run, and their results give a range.
 */
#ifndef ANALYSIS_FORECAST_H
#define ANALYSIS_FORECAST_H

#include "sim/util/notes.h"

typedef struct FigureRange {
    double low, high; /* NAN if the figure cannot be told */
} FigureRange;

typedef struct Forecast {
    FigureRange presented_fps, latency_ms;
    double rate_error_pct, latency_error_ms; /* of the closed loop when nothing is changed */
    bool reproduces_recording;
    bool holds; /* it does, and the cases agree closely enough to take the prediction as it is */
} Forecast;

struct Run;

/*
 * Gives each played stream of a run its Forecast, and says what to record if the busiest one's is
 * too wide. Call it once the recording and the unchanged loop are measured. If it is interrupted,
 * the result says so and has no forecasts.
 */
bool forecast_find(struct Run *run, Error *error);

#endif
