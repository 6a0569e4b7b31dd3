/* A model's errors against a reference, over many points. */
#ifndef TESTS_ACCURACY_ERRORS_H
#define TESTS_ACCURACY_ERRORS_H

#include "tests/accuracy/measure.h"

/* Of sizes, whatever their sign. */
typedef struct Spread {
    double sum, worst;
    size_t count;
} Spread;

typedef struct Errors {
    Spread saturating_pct, unsaturated_pct; /* bandwidth */
    Spread energy_pct;
    Spread row_hit_points;
    Spread read_latency_pct;
    Spread scan_factor; /* of the paced stream's worst wait, beside other traffic */
} Errors;

double error_pct(double ours, double reference);
double spread_mean(Spread spread);
void errors_add(Errors *errors, const Pattern *pattern, const Figures *ours,
                const Figures *reference);

#endif
