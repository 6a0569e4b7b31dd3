/* The host's clock, which only the command may read. */
#ifndef APP_HOST_TIME_H
#define APP_HOST_TIME_H

#include <time.h>

static inline double host_time_s(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

#endif
