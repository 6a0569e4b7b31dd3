/*
 * Frame buffer compression: the display's own compressed copy of the primary plane.
 *
 * Modelled: the refresh after a change reads the surface and writes the copy, a line behind the
 * fetch. Later refreshes read only the copy, until the plane is flipped or its surface is written.
 *
 * Approximated: any change costs the whole copy, and is noticed when the next refresh begins. The
 * copy makes traffic and holds no pixels; those always come from the surface.
 */
#ifndef DISPLAY_FBC_H
#define DISPLAY_FBC_H

#include "display/plane.h"

typedef struct Fbc {
    MemoryPort port;
    MemoryWatch watch;
    uint32_t block_bytes; /* 0 if it is off */
    uint64_t address;
    PlanePlan copied; /* what the copy is of */
    uint32_t line_bytes;
    uint64_t total_bytes, fetched_bytes, written_bytes; /* of the copy */
} Fbc;

/* It must start as all zeros. */
void fbc_init(Fbc *fbc, Memory *memory, uint32_t head);

/* Points the plan at the copy if that is current, and otherwise starts to make it afresh. */
void fbc_begin_refresh(Fbc *fbc, PlanePlan *primary);

/* Call it from memory's loop, when a row of the primary has been fetched. */
void fbc_row_fetched(Fbc *fbc, uint64_t now_ps);

static inline bool fbc_is_copying(const Fbc *fbc)
{
    return fbc->fetched_bytes < fbc->total_bytes;
}

#endif
