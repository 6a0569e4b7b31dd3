/*
 * Memory that belongs to the user's platform: system memory, and in a unified machine all of it.
 *
 * The engines still work on the card's own arrays, which serve as a shadow. Before a run is granted
 * its bytes are fetched into the shadow, and after a write they are stored from it. The platform
 * may block for as long as it likes, so an access is only posted here. The card's process makes it
 * while no part of the model is running, and the card's registers can be used meanwhile.
 *
 * Approximated: one access is under way at a time, as in a loosely timed initiator. A write is
 * posted, so it holds up the next access and not its own engine.
 */
#ifndef SIM_MEMORY_EXTERNAL_H
#define SIM_MEMORY_EXTERNAL_H

#include "sim/memory/port.h"

typedef enum ExternalOperation {
    EXTERNAL_NONE,
    EXTERNAL_READ,
    EXTERNAL_PEEK, /* untimed: an engine may leave some bytes of a write as they were */
    EXTERNAL_WRITE,
} ExternalOperation;

typedef struct ExternalAccess {
    ExternalOperation operation;
    uint64_t address; /* in video or system memory, and never in the aperture */
    uint32_t bytes;
    uint64_t start_ps;
} ExternalAccess;

typedef struct ExternalMemory {
    bool is_on;
    ExternalAccess posted;
    ExternalAccess fetched; /* what is in the shadow for the next grant */
    uint64_t done_ps;       /* of the last access */
    uint64_t accept_ps;
} ExternalMemory;

/* Whether the run's bytes are in the shadow. If not, it posts the access that fetches them. */
bool external_has_fetched(struct Memory *memory, const MemoryPort *port, uint64_t grant_ps);

/* Grants a run that has been fetched. */
RunTiming external_serve(struct Memory *memory, uint64_t grant_ps);

/* For the card's process: the shadow's bytes for the posted access, and that access's end. */
uint8_t *external_begin(struct Memory *memory);
void external_end(struct Memory *memory, uint64_t done_ps);

#endif
