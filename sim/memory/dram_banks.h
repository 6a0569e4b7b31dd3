/*
 * What lies behind a channel's read queue and write buffer: a short queue for each bank, open rows,
 * the limits on activates, refresh, and the data bus.
 *
 * A bank serves its queue in order, except that hits on a row overtake the miss that would close
 * it.
 */
#ifndef SIM_MEMORY_DRAM_BANKS_H
#define SIM_MEMORY_DRAM_BANKS_H

#include "sim/memory/dram_calendar.h"
#include "sim/memory/dram_queue.h"
#include "sim/memory/dram_ranks.h"

/* A run, or part of one. With groups interleaved, its bursts take turns from this bank on. */
typedef struct DramAccess {
    uint32_t bank, row;
    uint32_t bursts;
    bool write;
} DramAccess;

/* When an access may move to its bank's queue, given room there. */
typedef struct DramGate {
    uint64_t now_ps; /* never goes back */
    uint64_t from_ps;
    uint64_t shut_from_ps, shut_until_ps;
    bool skips_reads; /* writes that in truth come before the reads just scheduled */
} DramGate;

/* Bursts that a bank serves back to back. */
typedef struct DramVisit {
    uint64_t last_ps;  /* the last one's command */
    uint64_t close_ps; /* the row may be closed */
    uint32_t row;
    uint32_t bursts;
    uint32_t row_bursts; /* since the activate, up to the cap */
    bool write;
} DramVisit;

typedef struct DramBank {
    DramVisit latest;
    DramVisit *earlier; /* a ring, enough to fill the bank's queue */
    uint32_t ring_end, visit_count;
    uint32_t written_row;
    uint64_t refresh_ps; /* the one that closes the latest visit's row */
} DramBank;

typedef struct DramBanks {
    DramDevice device; /* a copy, so that one pointer reaches all that a run needs */
    DramBank *banks;
    DramVisit *visits;
    uint32_t visit_mask;
    DramCalendar *groups; /* NULL if the bus is as tight a limit */
    uint64_t idle_ps;     /* every bank's queue is empty */
    uint64_t row_hit_bursts;
    DramRanks ranks;
    DramCalendar bus;
} DramBanks;

typedef struct DramService {
    DramDepartures moves;       /* into the bank's queue */
    uint64_t first_ps, last_ps; /* commands */
} DramService;

/* Whatever the result, dram_banks_fini() follows. */
bool dram_banks_init(DramBanks *banks, const DramDevice *device);
void dram_banks_fini(DramBanks *banks);

/* For an access that stays in one bank, and one that takes turns over its page's lanes. */
void dram_bank_serve(DramBanks *banks, const DramAccess *access, const DramGate *gate,
                     DramService *service);
void dram_lanes_serve(DramBanks *banks, const DramAccess *access, const DramGate *gate,
                      DramService *service);

static inline void dram_banks_serve(DramBanks *banks, const DramAccess *access,
                                    const DramGate *gate, DramService *service)
{
    if (banks->device.lane_bits == 0) {
        dram_bank_serve(banks, access, gate, service);
    } else {
        dram_lanes_serve(banks, access, gate, service);
    }
}

/* The bank of the burst that comes this many after one in `bank`. */
static inline uint32_t dram_bank_after(const DramDevice *device, uint32_t bank, uint32_t bursts)
{
    return (bank & ~device->lane_mask) | ((bank + bursts) & device->lane_mask);
}

#endif
