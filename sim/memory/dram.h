/*
 * DRAM behind an open-page controller that reorders reads and batches writes.
 *
 * Modelled, from the device's timings: channels, ranks, bank groups, banks and their open rows,
 * the limits on activates, read/write turnaround, refresh, the controller's queues, and energy.
 *
 * Approximated: a run is timed when it arrives, at a cost that does not grow with its length, and
 * its answer is never revised. So a later run overtakes only through time that was left idle, and
 * where the real controller would let it delay an earlier one, the delay falls on those after it.
 * docs/model/memory.md gives the error, and what is left out.
 */
#ifndef SIM_MEMORY_DRAM_H
#define SIM_MEMORY_DRAM_H

#include "sim/memory/dram_banks.h"
#include "sim/memory/run.h"

/* Writes that were acknowledged and wait for a drain. */
typedef struct DramPosted {
    DramAccess *accesses;
    uint32_t access_count, bursts;
    uint64_t enough_ps; /* when the buffer came to hold more than dram.idle_writes */
} DramPosted;

/* The latest batch of writes to move to the banks. */
typedef struct DramDrain {
    uint64_t from_ps, until_ps; /* no read moves to the banks in this span */
    uint64_t read_bursts;       /* read bursts since the last drain that turned the bus round */
    bool reads_followed;
    bool open;        /* further writes join it */
    bool skips_reads; /* its writes overtake queued reads; see DramGate */
} DramDrain;

typedef struct DramChannel {
    uint64_t accept_ps;  /* when the controller can take the next run */
    uint64_t carried_ps; /* the soonest that the bus could carry all that was accepted */
    uint64_t bursts[2];  /* indexed by `write` */
    DramQueue reads, writes;
    DramPosted posted;
    DramDrain drain;
    DramBanks banks;
} DramChannel;

typedef enum DramCount {
    DRAM_READ_BURSTS,
    DRAM_WRITE_BURSTS,
    DRAM_ACTIVATES,
    DRAM_ROW_HITS,
    DRAM_OPEN_PS,
    DRAM_POWER_DOWN_PS,
    DRAM_SELF_REFRESH_PS,
    DRAM_SELF_REFRESH_ENTRIES,
    DRAM_TALLY_COUNT
} DramCount;

/* Sums over all channels and ranks. */
typedef struct DramTally {
    double counts[DRAM_TALLY_COUNT];
} DramTally;

typedef struct Dram {
    DramDevice device;
    DramChannel *channels;
    ControllerSleep sleep;
    DramTally skipped; /* what it did while jobs were advanced in closed form */
} Dram;

/* The settings must have passed settings_check(). */
bool dram_init(Dram *dram, const Settings *settings, Error *error);
void dram_fini(Dram *dram);

static inline uint32_t dram_page_bytes(const Dram *dram)
{
    return dram->device.page_bytes;
}

static inline DramChannel *dram_channel(Dram *dram, uint64_t address)
{
    const DramDevice *device = &dram->device;
    return &dram->channels[(address >> device->page_bits) -
                           dram_page_in_channel(device, address) * device->channels];
}

/*
 * Serves a run that stays within one page, granted no earlier than its channel's accept_ps. A write
 * is posted: it is done once the buffer has taken it.
 */
RunTiming dram_channel_serve(DramChannel *channel, uint64_t address, uint32_t bytes, bool write,
                             uint64_t grant_ps);

static inline RunTiming dram_serve(Dram *dram, uint64_t address, uint32_t bytes, bool write,
                                   uint64_t grant_ps)
{
    return dram_channel_serve(dram_channel(dram, address), address, bytes, write, grant_ps);
}

/* Drains the buffered writes, and returns when the last data of all has crossed a bus. */
uint64_t dram_flush(Dram *dram, uint64_t now_ps);

/* What it has done for the runs that were served, up to a time. */
DramTally dram_tally(const Dram *dram, uint64_t until_ps);

/* Takes a span that `skipped` accounts for out of the idle time that is under way. */
void dram_cut_out_time(Dram *dram, uint64_t span_ps);

/* Covers the time from 0 to until_ps, with the refreshes and the standby power of idle time. */
DramReport dram_report(const Dram *dram, uint32_t channel, uint64_t until_ps);

#endif
