/* When each frame of a replay was presented and shown, on the capture's time axis. */
#ifndef ANALYSIS_FRAME_LOG_H
#define ANALYSIS_FRAME_LOG_H

#include "sim/probe.h"
#include "workloads/replay/player.h"

typedef struct LoggedFrame {
    uint64_t present_ps;
    CaptureOutcome outcome;
} LoggedFrame;

typedef struct FrameLog {
    Probe probe;
    const FittedCapture *fitted;
    int64_t offset_ps;
    LoggedFrame **streams; /* for each played stream, room for all of its frames */
} FrameLog;

/* Whatever the result, frame_log_free() follows, after the machine is gone. */
bool frame_log_init(FrameLog *log, const FittedCapture *fitted, Error *error);
void frame_log_free(FrameLog *log);

/* Fills it with the capture's own outcomes, for the frames presented within a duration, or with 0
 * for all. */
void frame_log_take_recorded(FrameLog *log, uint64_t duration_ps);

static inline const CaptureStream *played_stream(const FittedCapture *fitted, size_t index)
{
    return &fitted->capture->streams[fitted->played[index]];
}

/* The played stream with the most frames. */
size_t busiest_played_stream(const FittedCapture *fitted);

#endif
