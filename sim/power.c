#include "sim/power.h"

#include <math.h>

#include "sim/util/base.h"

const char *const power_part_names[POWER_PART_COUNT] = {
#define X(id, name) name,
    POWER_PARTS(X)
#undef X
};

Power power_between(const Energy *from, const Energy *until, double battery_wh)
{
    const double span_s = MAX(until->time_s - from->time_s, 1e-12);
    Power power = {0};
    for (PowerPart part = 0; part < POWER_PART_COUNT; part++) {
        power.mw[part] = MAX(until->mj[part] - from->mj[part], 0) / span_s;
        power.total_mw += power.mw[part];
    }
    for (DramState state = 0; state < DRAM_STATE_COUNT; state++) {
        power.dram_state_pct[state] =
            100 * MAX(until->dram_state_s[state] - from->dram_state_s[state], 0) / span_s;
    }
    power.battery_minutes =
        battery_wh > 0 && power.total_mw > 0 ? 60e3 * battery_wh / power.total_mw : NAN;
    return power;
}
