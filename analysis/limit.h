/* What limits a stream's frame rate, and where most of its latency goes. */
#ifndef ANALYSIS_LIMIT_H
#define ANALYSIS_LIMIT_H

#include "analysis/statistics.h"

typedef struct StreamLimit {
    const char *name;
    LatencyPart largest_part;
    char sentence[256];
} StreamLimit;

/* The stream must have at least one displayed frame. */
StreamLimit stream_limit(const StreamStatistics *stream, uint64_t period_ps);

#endif
