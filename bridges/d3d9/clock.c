#include "bridges/d3d9/clock.h"

#include <time.h>

#include "bridges/d3d9/bridge.h"

enum {
    NS_PER_MS = 1000000,
    NS_PER_S = 1000000000,
    /* A longer pause, such as a stop in a debugger, is shortened to this. */
    LONGEST_STEP_NS = NS_PER_S,
};

static int64_t host_time_ns(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * NS_PER_S + now.tv_nsec;
}

/* How far the machine is behind the host; negative if it is ahead. */
static int64_t lag_ns(void)
{
    uint64_t simulated_ns = 0;
    fs_machine_get_time(bridge.machine, &simulated_ns);
    return host_time_ns() - bridge.epoch_ns - (int64_t)simulated_ns;
}

void clock_start(void)
{
    bridge.epoch_ns += lag_ns();
}

void clock_catch_up(void)
{
    const int64_t step_ns = lag_ns();
    if (step_ns <= 0) {
        return;
    }
    fs_machine_advance(bridge.machine,
                       (uint64_t)(step_ns < LONGEST_STEP_NS ? step_ns : LONGEST_STEP_NS));
    /*
     * If the host simulates more slowly than real time, each step would be longer than the last.
     * The machine gives up the lost time instead.
     */
    if (step_ns > LONGEST_STEP_NS || lag_ns() > step_ns / 2) {
        clock_start();
    }
}

static int64_t lead_ns(void)
{
    LOCK_GUARD();
    return -lag_ns();
}

void clock_wait(void)
{
    const int64_t duration_ms = lead_ns() / NS_PER_MS;
    if (duration_ms > 0) {
        Sleep((DWORD)duration_ms);
    }
}
