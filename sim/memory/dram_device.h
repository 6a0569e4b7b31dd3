/* A DRAM device's geometry and timings, in the form that the controller uses. */
#ifndef SIM_MEMORY_DRAM_DEVICE_H
#define SIM_MEMORY_DRAM_DEVICE_H

#include "sim/settings/settings.h"
#include "sim/traffic.h"

enum {
    DRAM_MAX_RANKS = 4,
    DRAM_MAX_GROUPS = 8, /* in one rank */
};

/* The timings that differ between a read and a write. */
typedef struct DramDirection {
    uint64_t activate_ps; /* tRCD: from the activate to the command */
    uint64_t data_ps;     /* CL or CWL: from the command to the start of its data */
    /* from the command to the earliest precharge: tRTP, or the write and tWR */
    uint64_t precharge_ps;
} DramDirection;

/* Idle time that the data bus needs between two bursts. */
typedef struct DramTurnarounds {
    uint64_t switch_ps; /* tRTRS: from a read to a write, or to a read of another rank */
    /* tWTR with CL: from a write to a read in the same bank group, or in another one. */
    uint64_t write_to_group_ps, write_to_rank_ps;
} DramTurnarounds;

/*
 * A limit on activates (tRRD, tFAW or t32AW) as a leaky bucket. It allows one activate in each
 * interval, and lets them run ahead of that pace by lead_ps.
 */
typedef struct DramWindow {
    uint64_t interval_ps, lead_ps;
} DramWindow;

enum {
    DRAM_WINDOW_RRD,
    DRAM_WINDOW_FAW,
    DRAM_WINDOW_32AW,
    DRAM_WINDOW_COUNT
};

/* A time is NEVER_PS for a state that is not used. */
typedef struct DramSleepPolicy {
    uint64_t power_down_after_ps, self_refresh_after_ps, self_refresh_gap_ps;
    uint64_t exit_ps[DRAM_STATE_COUNT], controller_exit_ps;
    uint64_t tail_ps[2]; /* from the last command until its row is closed, indexed by `write` */
} DramSleepPolicy;

typedef struct DramDevice {
    /*
     * An address is, from the top: row, bank number, channel, offset in the page. A bank number is
     * rank, bank, group. With groups interleaved the group is in the offset's lowest burst bits
     * instead, and a page is a row of each group: its lanes.
     */
    unsigned burst_bits, page_bits, channel_bits, lane_bits, bank_bits, rank_shift;
    uint32_t page_bytes;
    uint32_t channels;
    bool has_odd_channels; /* their number is no power of two, so channel_bits does not apply */
    bool closes_pages;
    uint32_t lane_mask, bank_mask, group_mask, row_mask;
    uint32_t ranks, bank_queue, row_hit_cap, idle_writes;

    uint64_t cycle_ps;
    uint64_t queues_ps;              /* the bus time that it takes to empty every queue */
    uint64_t burst_ps;               /* the time for which a burst's data holds the bus */
    uint64_t slot_ps, group_slot_ps; /* tCCD_S and tCCD_L, but at least burst_ps */
    DramDirection directions[2];     /* indexed by `write` */
    DramTurnarounds turnarounds;
    uint64_t precharge_ps, row_active_ps;
    DramWindow windows[DRAM_WINDOW_COUNT];
    uint64_t activate_pace_ps; /* the longest of the windows' intervals */
    uint64_t group_activate_ps;
    uint64_t refresh_ps, refresh_interval_ps;
    uint64_t longest_close_ps; /* the longest time from a command until its row may close */

    /* The energy of each operation, and the standby power, of one rank. */
    double activate_pj, burst_pj[2], refresh_pj;
    double open_pj_per_ps, closed_pj_per_ps[DRAM_STATE_COUNT];
    DramSleepPolicy sleep;
} DramDevice;

DramDevice dram_device(const Settings *settings);

/* The number of an address's page among those of its channel. */
static inline uint64_t dram_page_in_channel(const DramDevice *device, uint64_t address)
{
    const uint64_t page = address >> device->page_bits;
    return RARELY(device->has_odd_channels) ? page / device->channels
                                            : page >> device->channel_bits;
}

/* Ranks take turns to refresh. */
static inline uint64_t dram_first_refresh_ps(const DramDevice *device, uint32_t rank)
{
    return device->refresh_interval_ps * (rank + 1) / device->ranks;
}

#endif
