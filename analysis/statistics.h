/* Listens to the probes and sums up what became of frames and refreshes. */
#ifndef ANALYSIS_STATISTICS_H
#define ANALYSIS_STATISTICS_H

#include "analysis/cadence.h"
#include "analysis/smoothness.h"
#include "sim/sim.h"
#include "sim/stream_table.h"

/* A replayed frame that completes later than recorded by more than this has changed the outcome. */
#define LATE_FRAME_PS (100 * PS_PER_US)

typedef struct LatencySummary {
    double mean_ms, p50_ms, p99_ms;
} LatencySummary;

/* Sums over the frames that were displayed or dropped. */
typedef struct PaceSums {
    uint64_t frames;
    uint64_t first_present_ps, last_present_ps;
    uint64_t cpu_ps, gpu_ps, held_ps, limiter_ps, sync_intervals;
    uint64_t longest_ps; /* of each frame's CPU time, GPU time and limiter's interval */
    uint64_t stalled_ps; /* the gaps between Presents that were longer than STALL_PS */
} PaceSums;

#define STALL_PS (500 * PS_PER_MS)

enum {
    WORST_HITCHES = 5
};

/* A frame that was shown late. */
typedef struct Hitch {
    uint64_t number, displayed_ps;
    uint64_t interval_ps;                   /* how long the frame before it stayed */
    uint64_t cpu_ps, gpu_ps, in_present_ps; /* the last is the longer of its own and that frame's */
    FrameCause cause;
} Hitch;

typedef struct StreamStatistics {
    const StreamInfo *info;
    uint64_t presented, displayed, dropped, generated;
    uint64_t displayed_by_mode[PRESENT_MODE_COUNT];
    const char *refusal; /* the latest reason for composing it; NULL if there never was one */
    uint64_t composed, composed_with_tearing_allowed; /* counts of displayed frames */
    uint64_t first_displayed_ps, last_displayed_ps;
    uint64_t behind_record,
        worst_lateness_ps;         /* replayed frames that finished later than recorded */
    uint64_t parts_ps[PART_COUNT]; /* summed over the displayed */
    uint64_t late, late_by_cause[CAUSE_COUNT], dropped_by_cause[CAUSE_COUNT];
    PaceSums pace;
    Cadence cadence[MAX_OUTPUTS]; /* on each monitor */
    uint64_t *latencies_ps;
    double *intervals_ms; /* before each displayed frame but the first */
    size_t latency_capacity, interval_capacity;
    Hitch hitches[WORST_HITCHES]; /* worst first; those unused are all zeros */
    uint64_t last_in_present_ps;

    /*
     * statistics_finish() computes the members below. The latency is meaningless if no frame was
     * displayed.
     */
    double displayed_fps;
    LatencySummary latency;
    Smoothness smoothness;
} StreamStatistics;

typedef struct HeadStatistics {
    uint64_t refreshes, self_refreshes, torn_frames, underruns;
    uint64_t shortest_interval_ps, longest_interval_ps; /* from one refresh to the next */
    uint64_t least_margin_ps;
    FifoAdvice advice; /* the largest of any refresh */
    ScanoutRecord first_underruns[16];
    ScanoutRecord last;
} HeadStatistics;

typedef struct Statistics {
    Sim *sim;
    const StreamTable *table;
    Probe probe;
    StreamStatistics *streams;
    size_t stream_count, stream_capacity;
    HeadStatistics heads[MAX_OUTPUTS]; /* by monitor */
} Statistics;

/* Call this before the script starts, so that its first events are counted. */
void statistics_attach(Statistics *statistics, Sim *sim, const StreamTable *table);

/* Completes the statistics. Afterwards every stream has an entry, even one that sent no events. */
bool statistics_finish(Statistics *statistics, Error *error);

/* Frees the statistics, which may be all zeros. */
void statistics_detach(Statistics *statistics);

#endif
