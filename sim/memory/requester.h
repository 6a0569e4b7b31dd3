/*
 * A master on the interconnect, which all the ports of one block share: how long its requests are,
 * and how many it may have under way.
 *
 * Approximated: requests retire in the order of their grants.
 */
#ifndef SIM_MEMORY_REQUESTER_H
#define SIM_MEMORY_REQUESTER_H

#include "sim/util/base.h"

enum {
    MOST_OUTSTANDING = 256
};

typedef struct Requester {
    uint64_t free_ps; /* when it may next be granted a run */
    uint64_t last_grant;
    uint32_t burst_bytes; /* a power of two */
    uint32_t outstanding; /* 0 for no limit */
    uint32_t oldest;
    uint64_t done_ps[MOST_OUTSTANDING];
} Requester;

static inline void requester_note_run(Requester *requester, uint64_t done_ps)
{
    if (requester->outstanding > 0) {
        requester->done_ps[requester->oldest++] = done_ps;
        requester->oldest = requester->oldest < requester->outstanding ? requester->oldest : 0;
        requester->free_ps = requester->done_ps[requester->oldest];
    }
}

#endif
