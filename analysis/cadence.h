/* For how many of a head's refreshes each frame of a stream stayed. */
#ifndef ANALYSIS_CADENCE_H
#define ANALYSIS_CADENCE_H

#include "sim/util/base.h"

enum {
    LONGEST_HOLD = 16 /* the last bin also counts longer holds */
};

typedef struct Cadence {
    uint64_t frames, last_refresh;
    /*
     * Counts frames by the refreshes that they stayed for. Index 0 is for a frame that the next one
     * tore into within the same refresh.
     */
    uint64_t held[LONGEST_HOLD + 1];
} Cadence;

void cadence_add(Cadence *cadence, uint64_t refresh);

#endif
