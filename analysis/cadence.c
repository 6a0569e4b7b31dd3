#include "analysis/cadence.h"

void cadence_add(Cadence *cadence, uint64_t refresh)
{
    if (cadence->frames++ > 0) {
        cadence->held[MIN(refresh - cadence->last_refresh, LONGEST_HOLD)]++;
    }
    cadence->last_refresh = refresh;
}
