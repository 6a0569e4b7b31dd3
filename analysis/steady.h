/* The rates from the end of a warm-up on, over all cards and applications. */
#ifndef ANALYSIS_STEADY_H
#define ANALYSIS_STEADY_H

#include "sim/power.h"
#include "sim/probe.h"
#include "sim/timebase.h"
#include "sim/traffic.h"

typedef struct SteadyState {
    double from_s, measured_s; /* measured_s is 0 if nothing was measured */
    double gb_s, client_gb_s[CLIENT_COUNT];
    Power power;
    double displayed_fps;
    double latency_ms;      /* NAN if no frame was displayed */
    const char *path_taken; /* the commonest, in a static string; NULL if none was displayed */
} SteadyState;

typedef struct SteadyMeter {
    struct Machine *machine;
    Probe probe;
    Timer start;
    uint64_t from_ps;
    uint64_t bytes_before[CLIENT_COUNT];
    Energy energy_before;
    uint64_t displayed_by_mode[PRESENT_MODE_COUNT], displayed, latency_sum_ps;
} SteadyMeter;

/* The meter must start zeroed. A zeroed meter may be read and detached without being attached. */
void steady_attach(SteadyMeter *meter, struct Machine *machine, uint64_t from_ps);
void steady_detach(SteadyMeter *meter);
SteadyState steady_read(const SteadyMeter *meter);

static inline double gigabytes_per_s(uint64_t bytes, uint64_t span_ps)
{
    return span_ps > 0 ? (double)bytes / 1e9 / from_ps(span_ps, PS_PER_S) : 0;
}

#endif
