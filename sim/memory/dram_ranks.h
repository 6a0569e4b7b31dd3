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
#include "sim/memory/dram_sleep.h"

typedef struct DramRank {
    uint64_t windows_ps[DRAM_WINDOW_COUNT]; /* when each window's leaky bucket will be empty */
    uint64_t backlog_ps; /* when its activates would be done if there were no refresh */
    uint64_t group_activate_ps[DRAM_MAX_GROUPS];
    uint64_t refresh_ps;      /* the refresh that dram_next_refresh_ps() last returned */
    uint64_t refresh_over_ps; /* by this time the refresh before that one has certainly ended */
    /* the span of the last refresh that delayed a request */
    uint64_t stall_from_ps, stall_until_ps;
    /* the total time with a row open, counted up to open_until_ps */
    uint64_t open_ps, open_until_ps;
    DramSleep sleep;
} DramRank;

/* Ends a rank's idle time, and returns how long it takes to wake. */
static inline uint64_t dram_rank_wake(DramRank *rank, const DramDevice *device, uint64_t now_ps)
{
    const DramState state = dram_sleep_end_gap(&rank->sleep, &device->sleep, now_ps);
    if (state != DRAM_AWAKE && rank->open_until_ps > rank->sleep.slept_ps) {
        rank->open_ps = earlier_by(rank->open_ps, rank->open_until_ps - rank->sleep.slept_ps);
        rank->open_until_ps = rank->sleep.slept_ps;
    }
    return device->sleep.exit_ps[state];
}

typedef struct DramRanks {
    uint64_t backlog_ps; /* the latest backlog_ps of any rank */
    uint64_t free_ps;    /* from this time on, no earlier activate delays a new one */
    uint64_t activates;
    DramRank each[DRAM_MAX_RANKS];
} DramRanks;

/* A request to open a row. */
typedef struct DramActivateRequest {
    const DramDevice *device;
    DramRanks *ranks;
    DramRank *rank;
    DramBusOwner owner;
    uint64_t now_ps;
    uint64_t from_ps; /* the earliest time at which it can reach its bank */
} DramActivateRequest;

/*
 * Returns when the refresh before the one at next_ps ends. A refresh cannot begin until rows may
 * close.
 */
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
static ALWAYS_INLINE uint64_t dram_next_refresh_ps(const DramActivateRequest *request,
                                                   uint64_t time_ps)
{
    const DramDevice *device = request->device;
    const uint64_t interval_ps = device->refresh_interval_ps;
    DramRank *rank = request->rank;
    if (rank->refresh_ps - time_ps - 1 < interval_ps) {
        return rank->refresh_ps;
    }
    if (rank->refresh_ps > 0 && time_ps >= rank->refresh_ps) {
        const uint64_t since_ps = time_ps - rank->refresh_ps;
        rank->refresh_ps +=
            since_ps < interval_ps ? interval_ps : align_up(since_ps + 1, interval_ps);
    } else {
        const uint64_t first_ps = dram_first_refresh_ps(device, request->owner.rank);
        rank->refresh_ps = first_ps + align_up(earlier_by(time_ps + 1, first_ps), interval_ps);
    }
    rank->refresh_over_ps =
        dram_refreshed_ps(device, rank->refresh_ps, 0) + device->longest_close_ps;
    return rank->refresh_ps;
}

/*
 * Returns when a bank that is precharged at closed_ps is activated, and sets the rank's next
 * refresh.
 */
uint64_t dram_wait_to_activate(const DramActivateRequest *request, uint64_t close_ps,
                               uint64_t closed_ps, uint64_t bank_refresh_ps);

/* The fast path of dram_wait_to_activate(), for when no other activate and no refresh is near. */
static ALWAYS_INLINE bool dram_activate_at_once(const DramActivateRequest *request,
                                                uint64_t closed_ps)
{
    const DramDevice *device = request->device;
    DramRanks *ranks = request->ranks;
    DramRank *rank = request->rank;
    if (request->now_ps < ranks->free_ps) {
        return false;
    }
    dram_next_refresh_ps(request, closed_ps + device->directions[request->owner.write].activate_ps);
    if (request->now_ps < rank->refresh_over_ps) {
        return false;
    }
    for (size_t i = 0; i < DRAM_WINDOW_COUNT; i++) {
        rank->windows_ps[i] = request->from_ps + device->windows[i].interval_ps;
    }
    rank->group_activate_ps[request->owner.group] = request->now_ps + device->group_activate_ps;
    ranks->backlog_ps = rank->backlog_ps = request->now_ps + device->activate_pace_ps;
    ranks->free_ps = request->from_ps + MAX(device->activate_pace_ps, device->group_activate_ps);
    return true;
}

/*
 * Precharges a bank no earlier than close_ps, unless the refresh at *bank_refresh_ps has already
 * closed its row. It returns when the new row is activated, and sets *bank_refresh_ps to the
 * refresh that will close that row.
 */
static ALWAYS_INLINE uint64_t dram_activate(const DramActivateRequest *request, uint64_t close_ps,
                                            uint64_t wanted_ps, uint64_t *bank_refresh_ps)
{
    DramRank *rank = request->rank;
    /* A closed-page controller precharges as soon as it may, and another when it has to. */
    const uint64_t precharge_ps =
        request->device->closes_pages ? close_ps : MAX(wanted_ps, close_ps);
    const uint64_t closed_ps = wanted_ps < *bank_refresh_ps
                                   ? MAX(precharge_ps + request->device->precharge_ps, wanted_ps)
                                   : wanted_ps;
    const uint64_t activate_ps =
        dram_activate_at_once(request, closed_ps)
            ? closed_ps
            : dram_wait_to_activate(request, close_ps, closed_ps, *bank_refresh_ps);
    *bank_refresh_ps = rank->refresh_ps;
    if (rank->refresh_ps > rank->open_until_ps) {
        rank->open_ps += earlier_by(rank->refresh_ps, activate_ps);
        rank->open_until_ps = rank->refresh_ps;
    }
    request->ranks->activates++;
    return activate_ps;
}

#endif
