/*
 * What one refresh's runs say about the size of FIFO that a plane needs.
 *
 * The lag is how far behind a FIFO that was kept full would have fallen, by Lindley's recursion. It
 * hardly depends on the real FIFO's size, and so tells what size is needed. The part of it that
 * stalls caused is kept apart, since the worst stall may come at the worst other moment.
 */
#ifndef DISPLAY_FIFO_ADVICE_H
#define DISPLAY_FIFO_ADVICE_H

#include "display/drain.h"
#include "sim/probe.h"
#include "sim/settings/settings.h"

typedef struct FetchLag {
    uint64_t needed_ps;                    /* the last run's deadline */
    uint64_t backlog_ps, stall_backlog_ps; /* what that run left */
    uint64_t worst_ps, worst_stall_ps;
    uint64_t worst_service_ps; /* the longest time from a grant to its data */
} FetchLag;

/* A run waited for its grant, some of the time for a stall, and then for its data. */
typedef struct RunWaits {
    uint64_t waited_ps, stalled_ps, service_ps;
} RunWaits;

static inline void fetch_lag_add(FetchLag *lag, RunWaits run, uint64_t needed_ps)
{
    const uint64_t earned_ps = needed_ps - lag->needed_ps;
    if (RARELY(lag->stall_backlog_ps + run.stalled_ps > 0)) {
        lag->stall_backlog_ps =
            earlier_by(lag->stall_backlog_ps, earlier_by(earned_ps, lag->backlog_ps)) +
            run.stalled_ps;
        lag->worst_stall_ps = MAX(lag->worst_stall_ps, lag->stall_backlog_ps);
    }
    lag->backlog_ps = earlier_by(lag->backlog_ps, earned_ps) + run.waited_ps - run.stalled_ps;
    lag->needed_ps = needed_ps;
    lag->worst_service_ps = MAX(lag->worst_service_ps, run.service_ps);
    lag->worst_ps = MAX(lag->worst_ps, lag->backlog_ps + run.service_ps);
}

/* The room for which a full FIFO's fetch waits. */
static inline uint32_t fifo_refill_bytes(const Settings *settings, uint32_t fifo_bytes)
{
    return low_dword((uint64_t)fifo_bytes * settings->display_refill_pct / 100);
}

/* `busy_ps` is the longest that another client's run kept a channel busy. */
FifoAdvice fifo_advice(const FetchLag *lag, uint64_t busy_ps, const Drain *drain,
                       const Settings *settings);

#endif
