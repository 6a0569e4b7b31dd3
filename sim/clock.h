/*
 * A clock domain. Few periods are a whole number of picoseconds, so an edge is derived from its
 * cycle count and never by adding periods.
 */
#ifndef SIM_CLOCK_H
#define SIM_CLOCK_H

#include "sim/util/base.h"

enum {
    CLOCK_FRACTION_BITS = 20
};

typedef struct Clock {
    uint64_t rate_hz;
    uint64_t period_fixed_ps; /* the period in picoseconds, with CLOCK_FRACTION_BITS of fraction */
} Clock;

/* The rate must be from 1 Hz to 10 THz. */
Clock clock_at_hz(uint64_t rate_hz);
Clock clock_at_mhz(double rate_mhz);

/* The time of an edge after edge 0, exact but for rounding down. */
uint64_t clock_edge_ps(Clock clock, uint64_t cycle);

/* The cycles that a span of time takes up, rounded up. */
uint64_t clock_cycles_in(Clock clock, uint64_t span_ps);

/* A fast clock_edge_ps() for spans under 16 s. It runs short by at most 1 ps in 2^20 cycles. */
static inline uint64_t clock_span_ps(Clock clock, uint64_t cycles)
{
    return cycles * clock.period_fixed_ps >> CLOCK_FRACTION_BITS;
}

/* Orders times in picoseconds, for qsort(). */
static inline int compare_times(const void *a, const void *b)
{
    const uint64_t first = *(const uint64_t *)a;
    const uint64_t second = *(const uint64_t *)b;
    return (first > second) - (first < second);
}

#endif
