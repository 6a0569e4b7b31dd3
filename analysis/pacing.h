/* How smoothly and how promptly a stream's frames were shown. */
#ifndef ANALYSIS_PACING_H
#define ANALYSIS_PACING_H

#include "analysis/frame_log.h"

/* X(name, label, decimals) */
#define PACING_FIGURES(X)                   \
    X(presented_fps, "presented fps", 1)    \
    X(displayed_fps, "displayed fps", 1)    \
    X(low_1pct_fps, "1% low fps", 1)        \
    X(latency_ms, "mean latency, ms", 2)    \
    X(latency_p99_ms, "p99 latency, ms", 2) \
    X(dropped_pct, "dropped, %", 1)         \
    X(unevenness_ms, "unevenness, ms", 2)   \
    X(traffic_gb_s, "memory traffic, GB/s", 2)

/* A figure that cannot be told is NAN. Traffic is the whole machine's. */
typedef struct Pacing {
#define X(name, label, decimals) double name;
    PACING_FIGURES(X)
#undef X
} Pacing;

/*
 * Returns an array with an entry for each played stream, for the caller to free, or NULL if out of
 * memory.
 */
Pacing *pacing_measure(const FrameLog *log, double traffic_gb_s);

#endif
