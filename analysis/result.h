/* What came of a run. Reports read this, and not the machine. */
#ifndef ANALYSIS_RESULT_H
#define ANALYSIS_RESULT_H

#include "analysis/forecast.h"
#include "analysis/pacing.h"
#include "analysis/statistics.h"
#include "analysis/steady.h"
#include "sim/util/notes.h"
#include "workloads/depth/results.h"
#include "workloads/scenario/verdict.h"

typedef struct CardResult {
    Counters counters;
    ClientTraffic traffic[CLIENT_COUNT];
    uint64_t total_bytes, link_bytes;
    DramReport channels[DRAM_MAX_CHANNELS];
} CardResult;

/* A monitor, with the mode that is set now and the figures of its refreshes so far. */
typedef struct MonitorState {
    VideoTiming mode;
    MonitorInput input;
    RefreshRange range; /* zeros unless variable refresh is turned on */
    bool is_variable;   /* the driver is using that range */
    uint64_t shortest_period_ps;
    uint32_t card;
    Point position;
    const HeadStatistics *head;
} MonitorState;

/* What the replay of a capture adds. Each array has an entry for each played stream. */
typedef struct ReplayResult {
    const FittedCapture *fitted;
    bool closed_loop, changes_settings;
    bool guesses_rate; /* neither the capture nor the user gave the first monitor's */
    FrameLog log;
    Pacing *predicted;
    Pacing *recorded;    /* from run_compare(); its traffic is that of the replay as recorded */
    Pacing *unchanged;   /* from run_compare(): closed-loop, with the recording's own settings */
    Forecast *forecasts; /* from run_compare(), once it has all of the above */
    Notes remedies;      /* what would narrow the busiest stream's forecast */
} ReplayResult;

typedef struct RunResult {
    const char *input_name, *machine_name;
    Settings settings;
    double dram_peak_gb_s;
    bool has_pixels;
    bool is_interrupted; /* its RunControl asked it to stop */
    bool is_stopped;     /* it was stopped early, by its RunControl or by a viewer */
    uint64_t simulated_ps;
    double time_origin_s; /* simulated time plus this is time as the input counts it */
    Notes assumptions, cautions, warnings;

    const StreamStatistics *streams;
    size_t stream_count;
    MonitorState monitors[MAX_OUTPUTS];
    uint32_t monitor_count;
    CardResult cards[MAX_CARDS];
    uint32_t card_count;
    Power power; /* over the whole run */
    SteadyState steady;
    const DepthResults *depth; /* NULL unless it surveyed depth formats */
    Verdict verdict;
    ReplayResult replay; /* with no recording unless it is a capture's */
} RunResult;

/* The shortest refresh period of the monitor that paces a stream. */
static inline uint64_t result_period_ps(const RunResult *result, size_t stream)
{
    return result->monitors[result->streams[stream].info->output].shortest_period_ps;
}

/* After an underrun, the measured waits no longer show the margin of a FIFO that kept up. */
static inline bool head_knows_margin(const HeadStatistics *head)
{
    return head->underruns == 0 && head->least_margin_ps != NEVER_PS;
}

#endif
