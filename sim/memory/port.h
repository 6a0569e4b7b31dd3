/* A block's place at the arbiter. It asks for one run at a time. */
#ifndef SIM_MEMORY_PORT_H
#define SIM_MEMORY_PORT_H

#include "sim/memory/job.h"
#include "sim/memory/requester.h"
#include "sim/memory/run.h"
#include "sim/traffic.h"

typedef struct MemoryRun {
    uint64_t address;
    uint64_t ready_ps; /* the earliest time at which the requester can issue it */
    uint32_t bytes;
    bool write;
} MemoryRun;

typedef void PortServed(MemoryPort *port, const RunTiming *timing);

struct MemoryPort {
    struct Memory *memory;
    PortServed *served;
    /*
     * Called at the grant of a run that had to wait, it returns how many bytes the requester has
     * room for by then. It may be NULL.
     */
    uint32_t (*resize_at_grant)(MemoryPort *port, uint64_t grant_ps);
    MemoryClient client; /* port_set_client() may change it between runs */
    Requester *requester;
    MemoryRun run;       /* the run that is waiting, or was just served */
    const JobHooks *job; /* NULL if its runs are always served one by one */
    bool is_strained;    /* it sets this when a run comes near its deadline, and memory clears it */
    uint64_t urgent_ps;  /* from then on the deadline policy serves it first */
    /* The longest that another client's run kept a DRAM channel busy while this port waited. */
    uint64_t longest_busy_ps;

    uint64_t bit;
    const uint64_t *accept_ps; /* when the channel or link that the run needs can accept it */
    uint64_t last_grant;       /* the number of its last grant, for round robin */
};

#endif
