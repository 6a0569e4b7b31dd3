#include "workloads/launch/host_clock.h"

#include <stdlib.h>
#include <string.h>

#include "sim/clock.h"

#define NS_PER_S UINT64_C(1000000000)
#define LONGEST_LAG_NS (NS_PER_S / 10)
#define PACE_GRAIN_PS (PS_PER_MS / 2)
#define SHORTEST_SLEEP_NS (NS_PER_S / 1000)

void host_clock_start(HostClock *clock, uint64_t now_ps, uint64_t now_ns)
{
    *clock = (HostClock){now_ns - now_ps / PS_PER_NS, clock->lost_ns, .turn_ps = now_ps};
}

uint64_t host_clock_to_ns(const HostClock *clock, uint64_t time_ps)
{
    return clock->origin_ns + time_ps / PS_PER_NS;
}

/* The origin may have wrapped below 0, if simulated time has outrun a host that has just started.
 */
uint64_t host_clock_to_ps(const HostClock *clock, uint64_t time_ns)
{
    const int64_t since_ns = (int64_t)(time_ns - clock->origin_ns);
    return since_ns > 0 ? MIN((uint64_t)since_ns, NEVER_PS / 2 / PS_PER_NS) * PS_PER_NS : 0;
}

uint64_t host_clock_lead_ns(HostClock *clock, uint64_t now_ps, uint64_t now_ns)
{
    const uint64_t due_ns = host_clock_to_ns(clock, now_ps);
    const uint64_t slip_ns = earlier_by(now_ns, due_ns + LONGEST_LAG_NS);
    clock->origin_ns += slip_ns;
    clock->lost_ns += slip_ns;
    return earlier_by(due_ns, now_ns);
}

void host_clock_resume(HostClock *clock, uint64_t now_ps, uint64_t now_ns)
{
    *clock = (HostClock){clock->origin_ns, clock->lost_ns, now_ps, .resumed_ns = now_ns};
}

uint64_t host_clock_reach_ps(HostClock *clock, uint64_t now_ns)
{
    if (clock->resumed_ns) {
        clock->ran_ns = now_ns - clock->resumed_ns;
    }
    return clock->turn_ps + clock->ran_ns * PS_PER_NS;
}

void host_clock_pause(HostClock *clock, uint64_t sent_ns, uint64_t asleep_ns, uint64_t now_ns)
{
    if (clock->resumed_ns) {
        clock->paused_ns = MAX(MIN(sent_ns, now_ns), clock->resumed_ns + clock->ran_ns);
        clock->ran_ns = clock->paused_ns - clock->resumed_ns;
        clock->asleep_ns = MIN(asleep_ns, clock->ran_ns);
        clock->resumed_ns = 0;
    }
}

Turn host_clock_turn(const HostClock *clock, bool sets_its_pace)
{
    const uint64_t ran_ps = clock->ran_ns * PS_PER_NS;
    if (!sets_its_pace || clock->asleep_ns < SHORTEST_SLEEP_NS) {
        return (Turn){.cpu_ps = ran_ps};
    }
    return (Turn){ran_ps - clock->asleep_ns * PS_PER_NS,
                  MAX(host_clock_to_ps(clock, clock->paused_ns), clock->turn_ps + ran_ps)};
}

/* It is rounded down, or jitter would make a pace of two refreshes allow three. */
uint64_t own_pace_add(OwnPace *pace, uint64_t presented_ps)
{
    const bool has_slept = pace->has_slept;
    uint64_t sorted_ps[PACE_FRAMES];
    pace->intervals_ps[pace->count++ % PACE_FRAMES] = presented_ps - pace->presented_ps;
    pace->presented_ps = presented_ps;
    pace->has_slept = false;
    const size_t count = (size_t)MIN(pace->count, PACE_FRAMES);
    memcpy(sorted_ps, pace->intervals_ps, sizeof sorted_ps);
    qsort(sorted_ps, count, sizeof *sorted_ps, compare_times);
    return has_slept ? sorted_ps[count / 2] / PACE_GRAIN_PS * PACE_GRAIN_PS : 0;
}
