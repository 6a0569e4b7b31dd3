/* A video mode, as the driver programs it and the timing generator runs it. */
#ifndef SIM_VIDEO_TIMING_H
#define SIM_VIDEO_TIMING_H

#include "sim/clock.h"
#include "sim/util/rect.h"

/* The fastest clock that a DisplayID 2 timing can state: 2^24 kHz. */
#define TIMING_MAX_CLOCK_HZ UINT64_C(16777216000)

/* In pixels along a line, or in lines down a frame. */
typedef struct TimingAxis {
    uint32_t active, front_porch, sync, back_porch;
} TimingAxis;

typedef struct VideoTiming {
    uint64_t pixel_clock_hz;
    TimingAxis horizontal, vertical;
} VideoTiming;

/* The rates between which a monitor follows the flips. All zeros for a fixed rate. */
typedef struct RefreshRange {
    double least_hz, most_hz;
} RefreshRange;

static inline Rect timing_screen(const VideoTiming *timing)
{
    return rect_at(0, 0, timing->horizontal.active, timing->vertical.active);
}

static inline uint32_t timing_blank(TimingAxis axis)
{
    return axis.front_porch + axis.sync + axis.back_porch;
}

static inline uint32_t timing_total(TimingAxis axis)
{
    return axis.active + timing_blank(axis);
}

static inline uint64_t timing_frame_cycles(const VideoTiming *timing)
{
    return (uint64_t)timing_total(timing->horizontal) * timing_total(timing->vertical);
}

static inline double timing_refresh_hz(const VideoTiming *timing)
{
    return (double)timing->pixel_clock_hz / (double)timing_frame_cycles(timing);
}

static inline uint64_t timing_period_ps(const VideoTiming *timing)
{
    return clock_edge_ps(clock_at_hz(timing->pixel_clock_hz), timing_frame_cycles(timing));
}

#endif
