#include "bridges/vulkan/clock.h"

#include <pthread.h>

/* The clock of a thread that has ended reads 0. */
static uint64_t read_ns(clockid_t clock)
{
    struct timespec time = {0};
    clock_gettime(clock, &time);
    return (uint64_t)time.tv_sec * NS_PER_SECOND + (uint64_t)time.tv_nsec;
}

uint64_t monotonic_ns(void)
{
    return read_ns(CLOCK_MONOTONIC);
}

/* Unlike CLOCK_THREAD_CPUTIME_ID, this names the same clock in every thread. */
static clockid_t own_clock(void)
{
    clockid_t clock = CLOCK_THREAD_CPUTIME_ID;
    pthread_getcpuclockid(pthread_self(), &clock);
    return clock;
}

static int thread_count(const SleepMeter *meter)
{
    return meter->threads_seen < SLEEP_METER_THREADS ? (int)meter->threads_seen
                                                     : SLEEP_METER_THREADS;
}

static int find_thread(const SleepMeter *meter, clockid_t clock)
{
    for (int i = 0; i < thread_count(meter); i++) {
        if (meter->threads[i].clock == clock) {
            return i;
        }
    }
    return -1;
}

void sleep_meter_start(SleepMeter *meter)
{
    clockid_t clock = own_clock();
    if (find_thread(meter, clock) < 0) {
        meter->threads[meter->threads_seen++ % SLEEP_METER_THREADS].clock = clock;
    }
    for (int i = 0; i < thread_count(meter); i++) {
        meter->threads[i].cpu_ns = read_ns(meter->threads[i].clock);
    }
    meter->started_ns = monotonic_ns();
}

uint64_t sleep_meter_read_ns(const SleepMeter *meter)
{
    if (!meter->started_ns) {
        return 0;
    }
    clockid_t clock = own_clock();
    int thread = find_thread(meter, clock);
    /* A thread not seen before may have spent all its CPU time since the start. */
    uint64_t cpu_ns = read_ns(clock) - (thread < 0 ? 0 : meter->threads[thread].cpu_ns);
    uint64_t wall_ns = monotonic_ns() - meter->started_ns;
    return wall_ns > cpu_ns ? wall_ns - cpu_ns : 0;
}
