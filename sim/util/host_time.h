/* The host's clock. Nothing that is simulated may read it, or runs would differ. */
#ifndef SIM_UTIL_HOST_TIME_H
#define SIM_UTIL_HOST_TIME_H

#include <stdint.h>
#include <time.h>

static inline uint64_t host_time_ns(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * 1000000000 + (uint64_t)now.tv_nsec;
}

static inline double host_time_s(void)
{
    return (double)host_time_ns() / 1e9;
}

#endif
