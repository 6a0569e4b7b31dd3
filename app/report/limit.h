/* What limits a stream's frame rate, and where most of its latency goes. */
#ifndef APP_REPORT_LIMIT_H
#define APP_REPORT_LIMIT_H

#include "app/report/statistics.h"

typedef struct StreamLimit {
    const char *name;
    LatencyPart largest_part;
    char sentence[256];
} StreamLimit;

/* Of a stream with a displayed frame. */
StreamLimit stream_limit(const StreamStatistics *stream, uint64_t period_ps);

#endif
