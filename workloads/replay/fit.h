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

#include "board/machine_config.h"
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
    bool knows_rate;    /* else the grid replays the capture well, and so would others */
    bool holds_tearing; /* flips that asked to tear waited for the shortest refresh */
    bool is_metered;    /* see driver.flip_metering */
    double slew_ps;     /* see driver.refresh_slew_ms */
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
    /* With vsync, a frame started only while fewer than this were outstanding; 0 if unknown. */
    uint32_t queued_frames;
    uint32_t
        unsynced_frames; /* likewise without vsync, if Present was seen to wait for the display */
    bool blocks_in_present; /* that is where it waited for them, and not before the frame */
    uint32_t buffer_count;  /* 0 unless the GPU was seen to wait for a buffer */
    uint32_t display;       /* which of the capture's it was shown on */
} StreamFit;

typedef struct Displays {
    DisplayFit fits[MAX_HEADS]; /* the first shows the played stream with the most evidence */
    uint32_t count;
} Displays;

/* These return false if the host is out of memory. The first sets each StreamFit's `display`. */
bool fit_displays(const Capture *capture, const size_t *played, size_t played_count,
                  Displays *displays, StreamFit *fits);
bool fit_stream(const CaptureStream *stream, const DisplayFit *display, StreamFit *fit);

/* How a frame is presented, after any override by the driver. */
typedef struct SyncMode {
    uint32_t interval;
    bool tears;
} SyncMode;

SyncMode sync_mode_of(const CaptureFrame *frame, SyncOverride sync);

static inline uint32_t fitted_interval(const CaptureFrame *frame, const StreamFit *fit)
{
    return sync_mode_of(frame, fit->flips[recorded_flip_type(frame)].sync).interval;
}

/* A frame that asked to tear may have been held by the driver, and a composed one cannot. */
static inline bool frame_tore(const CaptureFrame *frame, const StreamFit *fit)
{
    const FlipType type = recorded_flip_type(frame);
    return type != FLIP_TYPE_COMPOSED && sync_mode_of(frame, fit->flips[type].sync).tears;
}

/* Whether Present took longer than one that does not wait. */
static inline bool present_blocked(const CaptureFrame *frame)
{
    return frame->in_present_ps > PS_PER_MS / 2;
}

/* Whether it took so long that it can only have waited for a refresh. */
static inline bool present_blocked_long(const CaptureFrame *frame, double period_ps)
{
    return (double)frame->in_present_ps > MAX(period_ps / 6, PS_PER_MS);
}

/* The rest is shared by the fit_ files alone. */
#define SHORTEST_PERIOD_PS (PS_PER_S / 545.0)
#define LONGEST_PERIOD_PS (PS_PER_S / 23.0)
#define ON_GRID 0.85 /* the share of display times that lie on a fixed refresh's blanks */

enum {
    MAX_FRAMES_JUDGED = 4000 /* only the last so many frames of the evidence are judged */
};

/* How many frames of the evidence have a flip type, and how many of them a fit explains. */
typedef struct Agreement {
    size_t frames, explained;
} Agreement;

Agreement agreement_of(const CaptureStream *stream, const DisplayFit *display, FlipType type,
                       FlipFit fit);

/*
 * Each of these takes `scratch` with room for a stream's evidence. The first fits a fixed refresh
 * to three or more of a stream's display times, in rising order; the kind is unknown if none fits.
 */
DisplayFit fit_fixed(const CaptureStream *stream, bool only_composed, const double *times_ps,
                     size_t count, double *scratch);

/* The period below which flips that had to wait did not follow each other; 0 if there is none. */
double fit_shortest_period_ps(const CaptureStream *stream, double *scratch);

/* Finds how long a stream with vsync kept its queue, and where it waited for that. */
void fit_queue(const CaptureStream *stream, double period_ps, StreamFit *fit, double *scratch);

/* Finds what the driver did to flips that were not bound to a fixed refresh. */
void fit_driver_pacing(const CaptureStream *stream, DisplayFit *fit, double *scratch);

#endif
