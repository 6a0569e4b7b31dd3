#include "workloads/replay/grid.h"

#include <math.h>
#include <stdlib.h>

/* Capture tools stamp a flip within about 0.1 ms of its blank. */
#define MAX_JITTER_PS (0.4 * PS_PER_MS)

enum {
    LONGEST_COUNTED_GAP = 8, /* in refreshes; beyond it the guess could miscount them */
    FIRST_SPAN = 32,
};

double grid_next_ps(Grid grid, double time_ps)
{
    return grid.phase_ps + ceil((time_ps - grid.phase_ps) / grid.period_ps) * grid.period_ps;
}

static double tolerance_ps(Grid grid)
{
    return MIN(MAX_JITTER_PS, grid.period_ps / 8);
}

typedef struct Sums {
    double count, n, n2, error, n_error, error2;
} Sums;

static Sums sum_inliers(Grid grid, const double *times_ps, size_t count, double within_ps)
{
    Sums sums = {0};
    for (size_t i = 0; i < count; i++) {
        const double n = round((times_ps[i] - grid.phase_ps) / grid.period_ps);
        const double error = times_ps[i] - grid.phase_ps - n * grid.period_ps;
        if (fabs(error) <= within_ps) {
            sums = (Sums){sums.count + 1,           sums.n + n,
                          sums.n2 + n * n,          sums.error + error,
                          sums.n_error + n * error, sums.error2 + error * error};
        }
    }
    return sums;
}

static Grid regress(Grid grid, const double *times_ps, size_t count, double within_ps)
{
    const Sums sums = sum_inliers(grid, times_ps, count, within_ps);
    const double spread = sums.count * sums.n2 - sums.n * sums.n;
    if (spread <= 0) {
        return grid;
    }
    const double slope = (sums.count * sums.n_error - sums.n * sums.error) / spread;
    return (Grid){grid.period_ps + slope,
                  grid.phase_ps + (sums.error - slope * sums.n) / sums.count};
}

double grid_share(Grid grid, const double *times_ps, size_t count)
{
    return sum_inliers(grid, times_ps, count, tolerance_ps(grid)).count / (double)count;
}

/* Timestamps are late more often than early, so the last pass leaves the outliers out. */
GridFit grid_refine(Grid grid, const double *times_ps, size_t count)
{
    grid = regress(grid, times_ps, count, tolerance_ps(grid));
    const Sums sums = sum_inliers(grid, times_ps, count, tolerance_ps(grid));
    const double jitter_ps = sqrt(sums.error2 / MAX(sums.count, 1));
    grid = regress(grid, times_ps, count, 3 * jitter_ps + PS_PER_NS);
    return (GridFit){grid, sums.count / (double)count, jitter_ps};
}

static double mean_period_ps(const double *times_ps, size_t count, double guess_ps)
{
    double span_ps = 0;
    double refreshes = 0;
    for (size_t i = 1; i < count; i++) {
        const double gap_ps = times_ps[i] - times_ps[i - 1];
        const double n = round(gap_ps / guess_ps);
        if (n <= LONGEST_COUNTED_GAP) {
            span_ps += gap_ps;
            refreshes += n;
        }
    }
    return refreshes > 0 ? span_ps / refreshes : guess_ps;
}

/* The circular mean, which one stray time does not move far. */
static double mean_phase_ps(const double *times_ps, size_t count, double period_ps)
{
    double x = 0;
    double y = 0;
    for (size_t i = 0; i < count; i++) {
        const double angle = 2 * M_PI * (times_ps[i] - times_ps[0]) / period_ps;
        x += cos(angle);
        y += sin(angle);
    }
    return times_ps[0] + atan2(y, x) / (2 * M_PI) * period_ps;
}

/* The fit starts with the first few times, and takes in twice as many at each step. */
GridFit grid_fit(const double *times_ps, size_t count, double guess_ps)
{
    const double period_ps = mean_period_ps(times_ps, count, guess_ps);
    Grid grid = {period_ps, mean_phase_ps(times_ps, MIN(count, FIRST_SPAN), period_ps)};
    for (size_t span = FIRST_SPAN; span < 2 * MAX(count, FIRST_SPAN); span *= 2) {
        grid = regress(grid, times_ps, MIN(span, count), grid.period_ps / 4);
    }
    return grid_refine(grid, times_ps, count);
}

static int compare_numbers(const void *a, const void *b)
{
    const double first = *(const double *)a;
    const double second = *(const double *)b;
    return (first > second) - (first < second);
}

double quantile(double *values, size_t count, double share)
{
    qsort(values, count, sizeof *values, compare_numbers);
    return values[MIN((size_t)(share * (double)count), count - 1)];
}
