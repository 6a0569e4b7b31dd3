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
    uint64_t now_ps; /* the time of the request, which never decreases */
    uint64_t from_ps;
    uint64_t shut_from_ps, shut_until_ps;
    /* a real controller would issue these writes before the reads just scheduled */
    bool skips_reads;
} DramGate;

/* A visit is a series of bursts that a bank serves back to back from one open row. */
typedef struct DramVisit {
    uint64_t last_ps;  /* when the last burst's command issues */
    uint64_t close_ps; /* the earliest time for a precharge */
    uint32_t row;
    uint32_t bursts;
    uint32_t row_bursts; /* bursts since the activate, up to dram.row_hit_cap */
    bool write;
} DramVisit;

typedef struct DramBank {
    DramVisit latest;
    DramVisit *earlier; /* a ring of earlier visits, large enough for a full bank queue */
    uint32_t ring_end, visit_count;
    uint32_t written_row;
    uint64_t refresh_ps; /* when the refresh comes that closes the latest visit's row */
} DramBank;

typedef struct DramBanks {
    DramDevice device; /* a copy, so that one pointer reaches all that a run needs */
    DramBank *banks;
    DramVisit *visits;
    uint32_t visit_mask;
    /* one for each bank group; NULL if tCCD_L limits no more than the bus does */
    DramCalendar *groups;
    uint64_t idle_ps; /* when every bank's queue will be empty */
    uint64_t row_hit_bursts;
    DramRanks ranks;
    DramCalendar bus;
} DramBanks;

typedef struct DramService {
    DramDepartures moves;       /* when its bursts move into the bank's queue */
    uint64_t first_ps, last_ps; /* when its first and last commands issue */
} DramService;

/* Whatever the result, dram_banks_fini() follows. */
bool dram_banks_init(DramBanks *banks, const DramDevice *device);
void dram_banks_fini(DramBanks *banks);

/*
 * The first serves an access that stays in one bank, and the second one that alternates among bank
 * groups.
 */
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
