/* A block's place at the arbiter. It asks for one run at a time. */
#ifndef SIM_MEMORY_PORT_H
#define SIM_MEMORY_PORT_H

#include "sim/memory/run.h"
#include "sim/traffic.h"

typedef struct MemoryRun {
    uint64_t address;
    uint64_t ready_ps; /* the requester can issue it */
    uint32_t bytes;
    bool write;
} MemoryRun;

typedef struct MemoryPort MemoryPort;
typedef void PortServed(MemoryPort *port, const RunTiming *timing);

struct MemoryPort {
    struct Memory *memory;
    PortServed *served;
    /* For a run that had to wait: how many bytes the requester has room for by now. May be NULL. */
    uint32_t (*regrow)(MemoryPort *port, uint64_t grant_ps);
    MemoryClient client; /* may change between runs */
    MemoryRun run;       /* the one that waits, or was just served */
    uint64_t urgent_ps;  /* from then on the deadline policy serves it first */
    /* The most work that another client's run left a DRAM channel with, while this had a request.
     */
    uint64_t longest_busy_ps;

    uint64_t bit;
    const uint64_t *accept_ps; /* of the channel or link that the run needs */
    uint64_t last_grant;       /* ordinal, for round robin */
};

#endif
