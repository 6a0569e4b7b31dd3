/* A quantity over time, in a fixed number of bins that widen as the run grows. */
#ifndef APP_HTML_SERIES_H
#define APP_HTML_SERIES_H

#include "sim/util/base.h"

enum {
    SERIES_BINS = 512
};

typedef struct Bin {
    double sum, most;
    uint64_t count;
} Bin;

/* It starts as all zeros. */
typedef struct Series {
    uint32_t doublings;
    Bin bins[SERIES_BINS];
} Series;

void series_add(Series *series, uint64_t time_ps, double value);

/* All series that end at the same time have the same number and width of bins. */
size_t series_bin_count(uint64_t end_ps);
double series_bin_s(uint64_t end_ps);

/* Writes series_bin_count() means or greatest values, with NaN for an empty bin. Returns `values`.
 */
const double *series_read(Series *series, uint64_t end_ps, bool greatest, double *values);

#endif
