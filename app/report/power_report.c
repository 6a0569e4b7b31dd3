#include "app/report/power_report.h"

#include <math.h>

void print_power(FILE *out, const Power *power, const Settings *settings)
{
    const double *state_pct = power->dram_state_pct;
    fprintf(out, "\npower       %.0f mW", power->total_mw);
    if (!isnan(power->battery_minutes)) {
        fprintf(out, ", or %.0f minutes on a battery of %g Wh", power->battery_minutes,
                settings->power_battery_wh);
    }
    fprintf(out,
            "\n  DRAM      %.1f mW by its currents; %.1f%% awake, %.1f%% in power-down, %.1f%% in "
            "self-refresh\n  assumed  ",
            power->mw[POWER_DRAM], state_pct[DRAM_AWAKE], state_pct[DRAM_POWER_DOWN],
            state_pct[DRAM_SELF_REFRESH]);
    for (PowerPart part = POWER_DRAM + 1; part < POWER_PART_COUNT; part++) {
        fprintf(out, " %.0f %s%s", power->mw[part], power_part_names[part],
                part + 1 < POWER_PART_COUNT ? "," : "\n");
    }
}

json_t *json_with_power(json_t *object, const Power *power, bool is_known)
{
    static const char *const state_keys[DRAM_STATE_COUNT] = {
        "dram_awake_pct", "dram_power_down_pct", "dram_self_refresh_pct"};
    object = json_with_member(object, "total_mw", json_real_if(is_known, power->total_mw));
    object = json_with_member(
        object, "battery_minutes",
        json_real_if(is_known && !isnan(power->battery_minutes), power->battery_minutes));
    for (PowerPart part = 0; part < POWER_PART_COUNT; part++) {
        char key[32];
        snprintf(key, sizeof key, "%s_mw", power_part_names[part]);
        object = json_with_member(object, key, json_real_if(is_known, power->mw[part]));
    }
    for (DramState state = 0; state < DRAM_STATE_COUNT; state++) {
        object = json_with_member(object, state_keys[state],
                                  json_real_if(is_known, power->dram_state_pct[state]));
    }
    return object;
}
