#include "app/report/cadence.h"

#include <inttypes.h>

#include "app/report/json.h"

/* Rarer holds, such as those of the start, are left to the JSON. */
#define LEAST_PRINTED_PCT 1.0

void cadence_add(Cadence *cadence, uint64_t refresh)
{
    if (cadence->frames++ > 0) {
        cadence->held[MIN(refresh - cadence->last_refresh, LONGEST_HOLD)]++;
    }
    cadence->last_refresh = refresh;
}

void print_cadence(FILE *out, const Cadence *cadence)
{
    uint32_t kinds = 0;
    fprintf(out, "%" PRIu64 " frames", cadence->frames);
    for (uint32_t hold = 0; hold <= LONGEST_HOLD; hold++) {
        const double share_pct =
            100.0 * (double)cadence->held[hold] / (double)MAX(cadence->frames - 1, 1);
        if (share_pct >= LEAST_PRINTED_PCT) {
            fprintf(out, "%s %.0f%% for %u%s", kinds++ ? "," : "; refreshes held:", share_pct, hold,
                    hold == LONGEST_HOLD ? " or more" : "");
        }
    }
    fputs(kinds > 1 ? " (uneven)\n" : "\n", out);
}

json_t *json_from_cadence(const Cadence *cadence)
{
    json_t *object = json_object();
    for (uint32_t hold = 0; hold <= LONGEST_HOLD; hold++) {
        if (cadence->held[hold] > 0) {
            char key[12];
            snprintf(key, sizeof key, "%u", hold);
            object = json_with_member(object, key, json_integer((json_int_t)cadence->held[hold]));
        }
    }
    return object;
}
