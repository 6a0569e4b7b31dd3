#include "analysis/frame_log.h"

#include <stdlib.h>

#include "sim/util/array.h"

static uint64_t recorded_ps(const LoggedStream *stream, uint64_t time_ps)
{
    return (uint64_t)MAX((int64_t)time_ps - stream->offset_ps, 0);
}

static void log_frame(FrameLog *log, LoggedStream *stream, size_t number, LoggedFrame frame)
{
    LoggedFrame *frames = array_fill_to(stream->frames, &stream->count, &stream->capacity,
                                        number + 1, sizeof *frames);
    log->is_out_of_memory |= !frames;
    if (frames) {
        stream->frames = frames;
        frames[number] = frame;
    }
}

static void receive(void *context, const ProbeEvent *event)
{
    FrameLog *log = context;
    if (event->type == PROBE_FRAME_RETIRED && event->frame->cause != CAUSE_CLOSED) {
        const FrameRecord *frame = event->frame;
        LoggedStream *stream = &log->streams[frame->stream->index];
        const bool shown = frame->fate == FRAME_DISPLAYED;
        log_frame(log, stream, (size_t)frame->number,
                  (LoggedFrame){
                      recorded_ps(stream, frame->present_ps),
                      {frame->fate, shown ? recorded_ps(stream, frame->displayed_ps) : NEVER_PS}});
    }
}

bool frame_log_init(FrameLog *log, const FittedCapture *fitted, Error *error)
{
    *log = (FrameLog){{.receive = receive, .context = log},
                      fitted,
                      .streams = calloc(fitted->played_count, sizeof *log->streams)};
    for (size_t i = 0; log->streams && i < fitted->played_count; i++) {
        log->streams[i].offset_ps = player_offset_ps(fitted, played_fit(fitted, i)->display);
    }
    return log->streams || FAIL_NO_MEMORY(error);
}

void frame_log_free(FrameLog *log)
{
    for (size_t i = 0; log->streams && i < log->fitted->played_count; i++) {
        free(log->streams[i].frames);
    }
    free(log->streams);
}

void frame_log_take_recorded(FrameLog *log, uint64_t duration_ps)
{
    for (size_t i = 0; i < log->fitted->played_count; i++) {
        const CaptureStream *stream = played_stream(log->fitted, i);
        const uint64_t end_ps =
            duration_ps > 0 ? recorded_ps(&log->streams[i], duration_ps) : NEVER_PS;
        for (size_t k = 0; k < stream->frame_count && stream->frames[k].present_ps <= end_ps; k++) {
            log_frame(log, &log->streams[i], k,
                      (LoggedFrame){stream->frames[k].present_ps, stream->outcomes[k]});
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
