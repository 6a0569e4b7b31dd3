/*
 * DRAM behind an open-page controller.
 *
 * Modelled, for each run and from the device's timings: channels, ranks, banks and their open
 * rows, burst spacing, read/write turnaround, and refresh. The controller looks one run ahead, so
 * one bank opens while another streams.
 *
 * Approximated: runs are served in the order granted, where a real controller reorders bursts and
 * batches writes. A refresh that falls due inside a run waits for its end. Limits on the rate of
 * activates are left out. With bank groups interleaved, a run's banks act as one.
 */
#ifndef SIM_MEMORY_DRAM_H
#define SIM_MEMORY_DRAM_H

#include "sim/memory/run.h"
#include "sim/settings/settings.h"

enum {
    DRAM_BURST_BYTES = 64,
    DRAM_MAX_CHANNELS = 16,
    DRAM_MAX_RANKS = 4
};

typedef struct DramBank {
    uint64_t open_row;
    uint64_t activated_ps; /* 0 if it never was */
    uint64_t precharge_ok_ps;
} DramBank;

typedef struct DramRank {
    uint64_t next_refresh_ps;
    uint64_t refreshed_ps; /* the end of the last refresh, which closed every row */
    uint64_t precharge_ok_ps;
} DramRank;

typedef struct DramChannel {
    uint64_t accept_ps; /* the controller can take the next run */
    uint64_t read_ok_ps, write_ok_ps;
    DramRank ranks[DRAM_MAX_RANKS];
    DramBank *banks;
} DramChannel;

/* What differs between a read and a write. */
typedef struct DramAccessTimes {
    uint64_t activate_to_burst_ps;
    uint64_t burst_to_data_ps; /* to the end of its data */
    uint64_t burst_to_read_ps, burst_to_write_ps, burst_to_precharge_ps;
} DramAccessTimes;

typedef struct Dram {
    /* An address is, from the top: row, rank, bank, channel, offset in the page. */
    unsigned page_bits, channel_bits, bank_bits, rank_bits;
    DramAccessTimes read, write;
    uint64_t burst_spacing_ps, precharge_ps, row_active_ps, refresh_ps, refresh_interval_ps;
    DramChannel channels[DRAM_MAX_CHANNELS];
    DramBank *banks;
} Dram;

bool dram_init(Dram *dram, const Settings *settings, Error *error);
void dram_fini(Dram *dram);

static inline uint32_t dram_page_bytes(const Dram *dram)
{
    return UINT32_C(1) << dram->page_bits;
}

static inline DramChannel *dram_channel(Dram *dram, uint64_t address)
{
    return &dram->channels[address >> dram->page_bits & ((1U << dram->channel_bits) - 1)];
}

/* Of all channels together. */
static inline double dram_peak_gb_s(const Settings *settings)
{
    return settings->dram_channels * DRAM_BURST_BYTES /
           (settings->dram_burst_cycles * settings->dram_tck_ns);
}

/* Serves a run that stays within one page, granted no earlier than its channel's accept_ps. */
RunTiming dram_serve(Dram *dram, uint64_t address, uint32_t bytes, bool write, uint64_t grant_ps);

#endif
