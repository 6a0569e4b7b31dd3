/* The host's clocks, and how long a thread has slept by them. */
#ifndef BRIDGES_VULKAN_CLOCK_H
#define BRIDGES_VULKAN_CLOCK_H

#include <stdint.h>
#include <time.h>

#define NS_PER_MS UINT64_C(1000000)
#define NS_PER_SECOND UINT64_C(1000000000)

enum {
    SLEEP_METER_THREADS = 8
};

/* Any thread may make the next request, so this follows all that have made one lately. */
typedef struct SleepMeter {
    uint64_t started_ns;
    uint64_t threads_seen;
    struct {
        clockid_t clock;
        uint64_t cpu_ns;
    } threads[SLEEP_METER_THREADS];
} SleepMeter;

uint64_t monotonic_ns(void);

void sleep_meter_start(SleepMeter *meter);

/* For how long the calling thread has not run since the start, or 0 if there has been none. */
uint64_t sleep_meter_read_ns(const SleepMeter *meter);

#endif
