/*
 * What a capture does not state, learnt from its evidence: how the display refreshed, and for each
 * stream what lay between a frame's being ready and its reaching the screen.
 *
 * Candidates are judged by how many recorded frames they explain, each frame taken alone and given
 * the one recorded before it. That rule only chooses parameters; the machine makes every
 * prediction.
 */
#ifndef WORKLOADS_REPLAY_FIT_H
#define WORKLOADS_REPLAY_FIT_H

#include "workloads/replay/evidence.h"
#include "workloads/replay/grid.h"

#define USUAL_CUTOFF_PS (0.1 * PS_PER_MS)

typedef enum RefreshKind {
    REFRESH_UNKNOWN, /* the grid is a guess */
    REFRESH_FIXED,
    REFRESH_VARIABLE, /* the grid's period is the shortest */
} RefreshKind;

typedef struct DisplayFit {
    RefreshKind kind;
    Grid grid;
    double cutoff_ps;  /* the compositor's deadline, after a blank as the capture stamps it */
    size_t time_count; /* the number of display times that it was fitted to */
    double jitter_ps;
} DisplayFit;

/* How a driver may have treated the sync interval that was asked for. */
typedef enum SyncOverride {
    SYNC_AS_ASKED,
    SYNC_FORCED_OFF,
    SYNC_FORCED_ON,
    SYNC_TORE,
    SYNC_OVERRIDE_COUNT
} SyncOverride;

/* What was fitted for the frames of one stream that have one flip type. */
typedef struct FlipFit {
    SyncOverride sync;
    uint64_t delay_ps; /* from the recorded completion, or a Present without one, to being ready */
} FlipFit;

typedef struct StreamFit {
    FlipFit flips[FLIP_TYPE_COUNT];
    uint64_t full_queue_ps; /* from the return of a Present that blocked to display; 0 if unknown */
    uint32_t frame_latency; /* the limit that made Present block; 0 if unknown */
} StreamFit;

/* False if the host is out of memory. */
bool fit_display(const Capture *capture, const size_t *played, size_t played_count,
                 DisplayFit *fit);
bool fit_stream(const CaptureStream *stream, const DisplayFit *display, StreamFit *fit);

/* How a frame is presented, after any override by the driver. */
typedef struct SyncMode {
    uint32_t interval;
    bool tears;
} SyncMode;

SyncMode sync_mode_of(const CaptureFrame *frame, SyncOverride sync);

/* A frame that asked to tear may have been held by the driver, and a composed one cannot. */
static inline bool frame_tore(const CaptureFrame *frame, const StreamFit *fit)
{
    const FlipType type = recorded_flip_type(frame);
    return type != FLIP_TYPE_COMPOSED && sync_mode_of(frame, fit->flips[type].sync).tears;
}

/* Whether Present took so long that it must have waited. */
static inline bool present_blocked(const CaptureFrame *frame, double period_ps)
{
    return (double)frame->in_present_ps > MAX(period_ps / 6, PS_PER_MS);
}

/* The rest is shared by fit_display.c and fit_stream.c alone. */
enum {
    MAX_FRAMES_JUDGED = 4000 /* only the last so many frames of the evidence are judged */
};

/* How many frames of the evidence have a flip type, and how many of them a fit explains. */
typedef struct Agreement {
    size_t frames, explained;
} Agreement;

Agreement agreement_of(const CaptureStream *stream, const DisplayFit *display, FlipType type,
                       FlipFit fit);

#endif
