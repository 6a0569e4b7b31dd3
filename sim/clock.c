#include "sim/clock.h"

/*
 * The 10^12 picoseconds of a second are multiplied in as two millions, which keeps products in 64
 * bits.
 */
#define MILLION UINT64_C(1000000)

Clock clock_at_hz(uint64_t rate_hz)
{
    return (Clock){rate_hz, (PS_PER_S << CLOCK_FRACTION_BITS) / rate_hz};
}

Clock clock_at_mhz(double rate_mhz)
{
    return clock_at_hz((uint64_t)(rate_mhz * 2e6 + 1) / 2);
}

uint64_t clock_edge_ps(Clock clock, uint64_t cycle)
{
    const uint64_t hz = clock.rate_hz;
    const uint64_t scaled = cycle % hz * MILLION;
    return cycle / hz * PS_PER_S + scaled / hz * MILLION + scaled % hz * MILLION / hz;
}

uint64_t clock_cycles_in(Clock clock, uint64_t span_ps)
{
    const uint64_t hz = clock.rate_hz;
    const uint64_t whole_us = span_ps % PS_PER_S / MILLION;
    const uint64_t scaled = whole_us * hz + divide_round_up(span_ps % MILLION * hz, MILLION);
    return span_ps / PS_PER_S * hz + divide_round_up(scaled, MILLION);
}
