/* Runs a request trace through the DRAM model alone. */
#ifndef ANALYSIS_DRAM_TRACE_H
#define ANALYSIS_DRAM_TRACE_H

#include "sim/traffic.h"

typedef struct DramTraceResult {
    const Settings *settings;
    uint64_t end_ps; /* the last completion */
    double read_latency_sum_ns, read_latency_max_ns;
    DramReport total, channels[DRAM_MAX_CHANNELS];
} DramTraceResult;

/* The path may be "-", for stdin. The settings outlive the result. */
bool dram_trace_run(const char *path, const Settings *settings, DramTraceResult *result,
                    Error *error);

#endif
