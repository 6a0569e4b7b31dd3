/*
 * Power-down and self-refresh of one rank.
 *
 * A rank that has idled for a threshold closes its rows and powers down, and wakes for each
 * refresh. In a long gap it goes on to self-refresh, which begins with a refresh. The next access
 * waits for it to wake. A gap is accounted for when it ends, so idle time costs the host nothing.
 *
 * Approximated: the controller knows whether a gap will be long enough for self-refresh. A display
 * engine does tell it so; other clients would not. Refreshes keep their fixed times afterwards.
 */
#ifndef SIM_MEMORY_DRAM_SLEEP_H
#define SIM_MEMORY_DRAM_SLEEP_H

#include "sim/memory/dram_device.h"

typedef struct DramSleep {
    uint64_t idle_from_ps; /* when its last access was over */
    uint64_t slept_ps;     /* when it last closed its rows to sleep */
    uint64_t power_down_ps, self_refresh_ps, self_refresh_entries;
} DramSleep;

/* Accounts for the gap that ends now, and returns the state that the rank is found in. */
static inline DramState dram_sleep_end_gap(DramSleep *sleep, const DramSleepPolicy *policy,
                                           uint64_t now_ps)
{
    const uint64_t gap_ps = earlier_by(now_ps, sleep->idle_from_ps);
    const bool is_long = gap_ps > policy->self_refresh_gap_ps;
    if (!is_long && gap_ps <= policy->power_down_after_ps) {
        return DRAM_AWAKE;
    }
    const uint64_t before_self_refresh_ps = is_long ? policy->self_refresh_after_ps : gap_ps;
    sleep->slept_ps =
        sleep->idle_from_ps + MIN(policy->power_down_after_ps, before_self_refresh_ps);
    sleep->power_down_ps += earlier_by(before_self_refresh_ps, policy->power_down_after_ps);
    sleep->self_refresh_ps += gap_ps - before_self_refresh_ps;
    sleep->self_refresh_entries += is_long;
    sleep->idle_from_ps = now_ps;
    return is_long ? DRAM_SELF_REFRESH : DRAM_POWER_DOWN;
}

/* The controller stops its clocks when every rank is in self-refresh, and starts them for all. */
typedef struct ControllerSleep {
    uint64_t idle_from_ps, awake_ps;
} ControllerSleep;

/* Returns how long an access waits for the controller. */
static inline uint64_t controller_wake(ControllerSleep *sleep, const DramSleepPolicy *policy,
                                       uint64_t now_ps)
{
    if (earlier_by(now_ps, sleep->idle_from_ps) > policy->self_refresh_gap_ps) {
        sleep->awake_ps = now_ps + policy->controller_exit_ps;
    }
    return earlier_by(sleep->awake_ps, now_ps);
}

#endif
