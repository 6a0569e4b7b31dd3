/*
 * When a channel's ranks can open a row: the limits on the rate of activates, and refresh.
 *
 * An activate takes its turn with those limits when its request arrives, even if its bank is not
 * ready, so it holds up no later one that is. Refreshes are at fixed times, so those of an idle
 * rank cost the host nothing.
 */
#ifndef SIM_MEMORY_DRAM_RANKS_H
#define SIM_MEMORY_DRAM_RANKS_H

#include "sim/memory/dram_calendar.h"

typedef struct DramRank {
    uint64_t windows_ps[DRAM_WINDOW_COUNT]; /* when each bucket will be empty */
    uint64_t backlog_ps;                    /* when its activates would be done, but for refresh */
    uint64_t group_activate_ps[DRAM_MAX_GROUPS];
    uint64_t refresh_ps;                    /* the last one looked up */
    uint64_t calm_ps;                       /* the one before it is surely over */
    uint64_t stall_from_ps, stall_until_ps; /* the last refresh that held anything up */
    uint64_t open_ps, open_until_ps;        /* time with a row open, counted this far */
} DramRank;

typedef struct DramRanks {
    uint64_t backlog_ps; /* the longest of theirs */
    uint64_t free_ps;    /* no activate so far holds up another */
    uint64_t activates;
    DramRank each[DRAM_MAX_RANKS];
} DramRanks;

/* Who wants a row opened, and since when. */
typedef struct DramClaim {
    const DramDevice *device;
    DramRanks *ranks;
    DramRank *rank;
    DramUser user;
    uint64_t now_ps;
    uint64_t from_ps; /* it may reach its bank */
} DramClaim;

/* The end of the refresh before that at next_ps, which waits until rows may close. */
static inline uint64_t dram_refreshed_ps(const DramDevice *device, uint64_t next_ps,
                                         uint64_t close_ps)
{
    if (next_ps <= device->refresh_interval_ps) {
        return 0;
    }
    return MAX(next_ps - device->refresh_interval_ps, close_ps) + device->precharge_ps +
           device->refresh_ps;
}

/* The rank's first refresh after a time. */
static ALWAYS_INLINE uint64_t dram_next_refresh_ps(const DramClaim *claim, uint64_t time_ps)
{
    const DramDevice *device = claim->device;
    const uint64_t interval_ps = device->refresh_interval_ps;
    DramRank *rank = claim->rank;
    if (rank->refresh_ps - time_ps - 1 < interval_ps) {
        return rank->refresh_ps;
    }
    if (rank->refresh_ps > 0 && time_ps >= rank->refresh_ps) {
        const uint64_t since_ps = time_ps - rank->refresh_ps;
        rank->refresh_ps +=
            since_ps < interval_ps ? interval_ps : align_up(since_ps + 1, interval_ps);
    } else {
        const uint64_t first_ps = dram_first_refresh_ps(device, claim->user.rank);
        rank->refresh_ps = first_ps + align_up(earlier_by(time_ps + 1, first_ps), interval_ps);
    }
    rank->calm_ps = dram_refreshed_ps(device, rank->refresh_ps, 0) + device->longest_close_ps;
    return rank->refresh_ps;
}

/* When a bank that is closed at closed_ps gets its activate. Sets the rank's next refresh. */
uint64_t dram_wait_to_activate(const DramClaim *claim, uint64_t close_ps, uint64_t closed_ps,
                               uint64_t bank_refresh_ps);

/* The short way to the same, when no other activate and no refresh is near. */
static ALWAYS_INLINE bool dram_activate_at_once(const DramClaim *claim, uint64_t closed_ps)
{
    const DramDevice *device = claim->device;
    DramRanks *ranks = claim->ranks;
    DramRank *rank = claim->rank;
    if (claim->now_ps < ranks->free_ps) {
        return false;
    }
    dram_next_refresh_ps(claim, closed_ps + device->directions[claim->user.write].activate_ps);
    if (claim->now_ps < rank->calm_ps) {
        return false;
    }
    for (size_t i = 0; i < DRAM_WINDOW_COUNT; i++) {
        rank->windows_ps[i] = claim->from_ps + device->windows[i].interval_ps;
    }
    rank->group_activate_ps[claim->user.group] = claim->now_ps + device->group_activate_ps;
    ranks->backlog_ps = rank->backlog_ps = claim->now_ps + device->activate_pace_ps;
    ranks->free_ps = claim->from_ps + MAX(device->activate_pace_ps, device->group_activate_ps);
    return true;
}

/*
 * Closes a bank's row, which close_ps allows, unless the refresh at *bank_refresh_ps has. Returns
 * when the new row is activated, and sets the refresh that will close that.
 */
static ALWAYS_INLINE uint64_t dram_activate(const DramClaim *claim, uint64_t close_ps,
                                            uint64_t wanted_ps, uint64_t *bank_refresh_ps)
{
    DramRank *rank = claim->rank;
    const uint64_t closed_ps = wanted_ps < *bank_refresh_ps
                                   ? MAX(wanted_ps, close_ps) + claim->device->precharge_ps
                                   : wanted_ps;
    const uint64_t activate_ps =
        dram_activate_at_once(claim, closed_ps)
            ? closed_ps
            : dram_wait_to_activate(claim, close_ps, closed_ps, *bank_refresh_ps);
    *bank_refresh_ps = rank->refresh_ps;
    if (rank->refresh_ps > rank->open_until_ps) {
        rank->open_ps += earlier_by(rank->refresh_ps, activate_ps);
        rank->open_until_ps = rank->refresh_ps;
    }
    claim->ranks->activates++;
    return activate_ps;
}

#endif
