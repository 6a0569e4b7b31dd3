#include "tests/accuracy/errors.h"

#include <math.h>

double error_pct(double ours, double reference)
{
    return 100 * (ours / reference - 1);
}

double spread_mean(Spread spread)
{
    return spread.sum / (double)spread.count;
}

static void add(Spread *spread, double error)
{
    spread->sum += fabs(error);
    spread->worst = fmax(spread->worst, fabs(error));
    spread->count++;
}

void errors_add(Errors *errors, const Pattern *pattern, const Figures *ours,
                const Figures *reference)
{
    const bool saturates = pattern_saturates(pattern);
    add(saturates ? &errors->saturating_pct : &errors->unsaturated_pct,
        error_pct(ours->gb_s, reference->gb_s));
    add(&errors->energy_pct, error_pct(ours->pj_per_byte, reference->pj_per_byte));
    add(&errors->row_hit_points, ours->row_hit_pct - reference->row_hit_pct);
    if (reference->read_mean_ns > 0) {
        add(&errors->read_latency_pct, error_pct(ours->read_mean_ns, reference->read_mean_ns));
    }
    if (saturates && reference->scan_max_ns > 0) {
        const double ratio = ours->scan_max_ns / reference->scan_max_ns;
        add(&errors->scan_factor, fmax(ratio, 1 / ratio));
    }
}
