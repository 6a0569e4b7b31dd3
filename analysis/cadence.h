/* For how many of a head's refreshes each frame of a stream stayed. */
#ifndef ANALYSIS_CADENCE_H
#define ANALYSIS_CADENCE_H

#include "sim/util/base.h"

enum {
    LONGEST_HOLD = 16 /* and any longer */
};

typedef struct Cadence {
    uint64_t frames, last_refresh;
    uint64_t
        held[LONGEST_HOLD + 1]; /* frames, by refreshes; 0 if the next tore into the same one */
} Cadence;

void cadence_add(Cadence *cadence, uint64_t refresh);

#endif
