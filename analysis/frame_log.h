/* When each frame of a replay was presented and shown, on the capture's time axis. */
#ifndef ANALYSIS_FRAME_LOG_H
#define ANALYSIS_FRAME_LOG_H

#include "sim/probe.h"
#include "workloads/replay/player.h"

typedef struct LoggedFrame {
    uint64_t present_ps;
    CaptureOutcome outcome;
} LoggedFrame;

/* A frame that has yet to be displayed or dropped is all zeros. */
typedef struct LoggedStream {
    LoggedFrame *frames;
    size_t count, capacity;
    int64_t offset_ps; /* from the capture's time to the machine's */
} LoggedStream;

typedef struct FrameLog {
    Probe probe;
    const FittedCapture *fitted;
    LoggedStream *streams; /* one for each played stream */
    bool is_out_of_memory;
} FrameLog;

/* Call frame_log_free() once the machine is destroyed, even if this fails. */
bool frame_log_init(FrameLog *log, const FittedCapture *fitted, Error *error);
void frame_log_free(FrameLog *log);

/*
 * Fills the log with the capture's recorded outcomes, for the frames presented within
 * `duration_ps`, or for all frames if that is 0.
 */
void frame_log_take_recorded(FrameLog *log, uint64_t duration_ps);

/* The played stream with the most frames. */
size_t busiest_played_stream(const FittedCapture *fitted);

#endif
