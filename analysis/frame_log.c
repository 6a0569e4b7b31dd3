#include "analysis/frame_log.h"

#include <stdlib.h>

static uint64_t recorded_ps(const FrameLog *log, uint64_t time_ps)
{
    return (uint64_t)MAX((int64_t)time_ps - log->offset_ps, 0);
}

static void receive(void *context, const ProbeEvent *event)
{
    const FrameLog *log = context;
    if (event->type == PROBE_FRAME_RETIRED && event->frame->cause != CAUSE_CLOSED) {
        const FrameRecord *frame = event->frame;
        const bool shown = frame->fate == FRAME_DISPLAYED;
        log->streams[frame->stream->index][frame->number] =
            (LoggedFrame){recorded_ps(log, frame->present_ps),
                          {frame->fate, shown ? recorded_ps(log, frame->displayed_ps) : NEVER_PS}};
    }
}

bool frame_log_init(FrameLog *log, const FittedCapture *fitted, Error *error)
{
    *log = (FrameLog){{.receive = receive, .context = log},
                      fitted,
                      player_offset_ps(fitted),
                      calloc(fitted->played_count, sizeof(LoggedFrame *))};
    bool allocated = log->streams != NULL;
    for (size_t i = 0; allocated && i < fitted->played_count; i++) {
        log->streams[i] = calloc(played_stream(fitted, i)->frame_count, sizeof **log->streams);
        allocated = log->streams[i] != NULL;
    }
    return allocated || FAIL_NO_MEMORY(error);
}

void frame_log_free(FrameLog *log)
{
    for (size_t i = 0; log->streams && i < log->fitted->played_count; i++) {
        free(log->streams[i]);
    }
    free(log->streams);
}

void frame_log_take_recorded(FrameLog *log, uint64_t duration_ps)
{
    const uint64_t end_ps = duration_ps > 0 ? recorded_ps(log, duration_ps) : NEVER_PS;
    for (size_t i = 0; i < log->fitted->played_count; i++) {
        const CaptureStream *stream = played_stream(log->fitted, i);
        for (size_t k = 0; k < stream->frame_count && stream->frames[k].present_ps <= end_ps; k++) {
            log->streams[i][k] = (LoggedFrame){stream->frames[k].present_ps, stream->outcomes[k]};
        }
    }
}

size_t busiest_played_stream(const FittedCapture *fitted)
{
    size_t busiest = 0;
    for (size_t i = 1; i < fitted->played_count; i++) {
        if (played_stream(fitted, i)->frame_count > played_stream(fitted, busiest)->frame_count) {
            busiest = i;
        }
    }
    return busiest;
}
