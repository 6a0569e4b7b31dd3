/*
 * The unit of a time column, found by comparing its steps with the frame times. No file states
 * the rate of its counter, and some versions write milliseconds as seconds or the other way round.
 */
#ifndef TRACES_CAPTURE_CLOCK_H
#define TRACES_CAPTURE_CLOCK_H

#include "traces/capture/dialect.h"
#include "traces/capture/streams.h"

typedef struct ClockFit {
    double unit_ns;
    size_t step_count;     /* pairs of neighbouring rows that have a frame time to compare with */
    size_t agreeing_count; /* how many of those steps agree with the unit */
    bool is_assumed;       /* the file does not reveal the counter's rate, so 10 MHz is assumed */
} ClockFit;

/* The streams must be sorted. */
ClockFit clock_fit(const Streams *streams, const TimeColumn *time);

#endif
