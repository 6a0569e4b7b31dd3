/*
 * How pixel jobs depend on one another. Both sets are built from the newest job back to the oldest.
 * Their size is fixed: when one is full it errs towards painting a job, which is always right.
 */
#ifndef SIM_MEMORY_PIXEL_HAZARDS_H
#define SIM_MEMORY_PIXEL_HAZARDS_H

#include "sim/memory/pixel_queue.h"

enum {
    MOST_HAZARD_RANGES = 12
};

/* What later work reads and writes. It starts as all zeros. */
typedef struct Accesses {
    uint32_t counts[2]; /* indexed by `writes` */
    AddressRange ranges[2][MOST_HAZARD_RANGES];
} Accesses;

void accesses_add(Accesses *accesses, AddressRange range, bool writes);
void accesses_add_work(Accesses *accesses, const PixelWork *work);

/* Whether the work writes what they touch, or reads what they write. */
bool accesses_must_follow(const Accesses *accesses, const PixelWork *work);

/* What later work replaces before anything reads it. It starts as all zeros. */
typedef struct Overwrites {
    uint32_t count;
    Extent extents[MOST_HAZARD_RANGES];
} Overwrites;

bool overwrites_cover(const Overwrites *overwrites, const Extent *extent);

/* Takes in the next older job that will be painted. */
void overwrites_step_back(Overwrites *overwrites, const PixelWork *work, bool is_finished);

#endif
