#include "analysis/smoothness.h"

#include <math.h>

#include "workloads/replay/grid.h"

Smoothness smoothness_of(double *intervals_ms, size_t count)
{
    double sum_ms = 0;
    double changes_ms = 0;
    for (size_t i = 0; i < count; i++) {
        sum_ms += intervals_ms[i];
        changes_ms += i > 0 ? fabs(intervals_ms[i] - intervals_ms[i - 1]) : 0;
    }
    if (count < 2 || sum_ms <= 0) {
        return (Smoothness){NAN, NAN, NAN};
    }
    const size_t worst = (size_t)divide_round_up(count, 100);
    double worst_ms = 0;
    quantile(intervals_ms, count, 1);
    for (size_t i = count - worst; i < count; i++) {
        worst_ms += intervals_ms[i];
    }
    return (Smoothness){1000 * (double)count / sum_ms, 1000 * (double)worst / worst_ms,
                        changes_ms / (double)(count - 1)};
}
