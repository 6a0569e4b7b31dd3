/* A run's result as a study needs it: one flat value, which can pass between processes. */
#ifndef ANALYSIS_SUMMARY_H
#define ANALYSIS_SUMMARY_H

#include "analysis/result.h"

typedef enum RunOutcome {
    RUN_FAILED, /* it has nothing but its message */
    RUN_OK,
    RUN_MISMATCH, /* an expectation did not hold */
} RunOutcome;

/* A figure that is not known is NAN. */
typedef struct RunSummary {
    RunOutcome outcome;
    Error message; /* why it is not RUN_OK */
    char machine_name[256];
    Notes assumptions, cautions, warnings;
    SteadyState steady;

    bool has_stream; /* if set, the stream figures are those of the stream with the most frames */
    char application[256];
    double latency_p99_ms;

    uint64_t presented, displayed, dropped, late, torn_frames, underruns; /* totals */

    /* These describe the first monitor. */
    double fifo_margin_ns, refresh_hz;
    bool has_crc32;
    uint32_t crc32;
} RunSummary;

void run_summarize(const RunResult *result, RunSummary *summary);

#endif
