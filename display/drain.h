/* When a plane's FIFO gives up each of a refresh's lines, and each byte within one. */
#ifndef DISPLAY_DRAIN_H
#define DISPLAY_DRAIN_H

#include "sim/clock.h"

typedef struct Drain {
    uint64_t start_ps;
    Clock line, byte;
    uint32_t line_bytes;
} Drain;

static inline uint64_t drained_ps(const Drain *drain, uint32_t line, uint32_t offset_bytes)
{
    return drain->start_ps + clock_span_ps(drain->line, line) +
           clock_span_ps(drain->byte, offset_bytes);
}

/* How much drains in a span of time that starts with a line. */
static inline uint64_t drained_bytes(const Drain *drain, uint64_t span_ps)
{
    const uint64_t span = span_ps << CLOCK_FRACTION_BITS;
    const uint64_t in_line = span % drain->line.period_fixed_ps / drain->byte.period_fixed_ps;
    return span / drain->line.period_fixed_ps * drain->line_bytes + MIN(in_line, drain->line_bytes);
}

#endif
