/* What the machine has lately done, as the probes told it, for one application and its monitor. */
#ifndef APP_VIEWER_HISTORY_H
#define APP_VIEWER_HISTORY_H

#include "analysis/live.h"
#include "dmaengine/packets.h"
#include "sim/node.h"

#define NO_FRAME UINT64_MAX

enum {
    SPANS_KEPT = 1024,
    REFRESHES_KEPT = 31,
    FIFO_BINS = 120,
    MAX_TEARS = 64,
};

typedef enum LaneId {
    LANE_CPU,
    LANE_GPU,
    LANE_COMPOSITOR,
    LANE_FLIPS,
    LANE_SCREEN,
    LANE_BLANKS,   /* those from here on have no row of their own */
    LANE_PRESENT,  /* the time inside Present, in the CPU's row */
    LANE_HELD_GPU, /* GPU time that a held fence stands for, in the GPU's row */
    LANE_COUNT
} LaneId;

typedef struct Span {
    uint64_t begin_ps, end_ps; /* the end is NEVER_PS while the span lasts */
    uint64_t frame;            /* the application's frame, or NO_FRAME */
    bool is_bad;               /* a flip that tore, or a frame that was dropped */
    bool is_generated;
} Span;

typedef struct Lane {
    Span spans[SPANS_KEPT];
    size_t count; /* all spans ever added, including those no longer kept */
} Lane;

/* The totals at the end of a refresh. */
typedef struct Tally {
    uint64_t time_ps;
    TrafficTotals traffic;
    Energy energy;
    uint64_t presented, displayed, dropped, latency_sum_ps;
} Tally;

typedef struct Tears {
    uint32_t lines[MAX_TEARS];
    uint32_t count;
} Tears;

typedef struct History {
    Run *run;
    Probe probe;
    const StreamInfo *stream; /* NULL while there is none */
    uint32_t monitor, card;

    FrameRecord presented; /* the last frame presented; its stream is NULL if there is none */
    Lane lanes[LANE_COUNT];
    Tally running, tallies[REFRESHES_KEPT];
    uint64_t tally_count;
    Tears tears, last_tears;        /* of this refresh, and of the last whole one */
    uint32_t fifo_bytes[FIFO_BINS]; /* the least level, down the screen */
    uint32_t fifo_bin, level_bytes;
    bool has_level, has_fifo; /* in this refresh, and in the last */

    Packet packet;
    uint64_t packet_address, packet_ps, packets;
    uint32_t packet_node;
} History;

/* It starts as all zeros. The caller detaches the probe. */
void history_attach(History *history, Run *run);

/*
 * Forgets what it knew of another stream, and starts from the frame that this one has on screen. A
 * state with no stream changes nothing.
 */
void history_follow(History *history, StreamState stream);

/* Returns the span of that age, where 0 is the newest, or NULL if it is no longer kept. */
const Span *lane_span(const Lane *lane, size_t age);

/*
 * Returns the change in the totals over the refreshes that are kept. Its time is 0 before the first
 * refresh.
 */
Tally history_recent(const History *history);
Power history_recent_power(const History *history);

#endif
