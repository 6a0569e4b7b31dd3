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

enum {
    MAX_FORECAST_CASES = 4
};

struct Run;
struct Trial;

/* Describes the cases that bound a run's what-if, and returns how many there are. */
size_t forecast_list_cases(const struct Run *run, struct Trial *cases);

/*
 * Gives each played stream of a run its Forecast, and says what to record if the busiest one's is
 * too wide. Call it once the recording, the unchanged loop and the cases are measured.
 */
bool forecast_find(struct Run *run, const struct Trial *cases, size_t case_count, Error *error);

#endif
