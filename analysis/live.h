/*
 * A run in progress, from outside. Listeners learn what happens from the probes' events, and ask
 * here for what no event can tell them. Every answer is a value.
 */
#ifndef ANALYSIS_LIVE_H
#define ANALYSIS_LIVE_H

#include "analysis/runner.h"

/*
 * Attaches a listener before the run is executed. The listener removes itself with probe_detach().
 */
void run_attach(Run *run, Probe *probe);

/* Once the listeners are attached, these turn on the events that cost too much to send to nobody:
 * the detailed ones of every card, and PROBE_DRAM_RUN of the first. */
void run_emit_detail(Run *run, uint64_t from_ps);
void run_emit_dram_runs(Run *run);

/* For a listener that cannot go on. The run ends, and fails with this error. */
void run_fail(Run *run, const Error *error);

/*
 * Lets a listener ask for the viewer to be called as soon as the events that are due now have run.
 */
void run_pause_soon(Run *run);

/*
 * Outside analysis/ the machine is an opaque handle, used to disassemble the buffers that an event
 * points to.
 */
struct Machine *run_machine(Run *run);

uint64_t run_now_ps(const Run *run);

uint32_t run_card_count(const Run *run);
uint32_t run_monitor_count(const Run *run);
MonitorState run_monitor(const Run *run, uint32_t monitor);

/* The refresh in progress on a monitor, and where its beam is. */
typedef struct RefreshState {
    uint64_t number;
    VideoTiming timing;
    uint64_t active_ps, end_ps; /* when its visible lines begin and end */
    uint32_t lines_begun;       /* the visible lines begun so far; 0 in the blank */
    uint64_t next_line_ps;      /* when the beam begins another, or else a line's time from now */

    Size size;
    const uint8_t *pixels; /* B8G8R8A8, good until time passes; NULL in a timing-only run */
    uint32_t lines_sent;   /* the whole lines that `pixels` holds so far */
} RefreshState;

RefreshState run_refresh(const Run *run, uint32_t monitor);

/* What each client of a card's memory has read and written since time 0. */
typedef struct TrafficTotals {
    uint64_t client_bytes[CLIENT_COUNT];
} TrafficTotals;

TrafficTotals run_traffic(const Run *run, uint32_t card);

Energy run_energy(const Run *run);

/* Every stream that there has been. */
const StreamTable *run_streams(const Run *run);

typedef struct StreamState {
    const StreamInfo *info; /* NULL if no stream has a window; the rest is then all zeros */
    PathRecord path;        /* with no stream until the compositor has chosen one */
    bool is_fullscreen;
    FrameRecord last_displayed; /* with no stream before its first */
} StreamState;

/*
 * Returns the state of the first stream that has a window, searching from `first_stream` and
 * wrapping around.
 */
StreamState run_stream_from(const Run *run, uint32_t first_stream);

#endif
