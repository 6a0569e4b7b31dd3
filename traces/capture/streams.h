/* Gathers frames, given in any order, into the streams of a capture. */
#ifndef TRACES_CAPTURE_STREAMS_H
#define TRACES_CAPTURE_STREAMS_H

#include "traces/capture/capture.h"

/* One frame in the terms that all dialects share. The strings are borrowed. */
typedef struct FrameRecord {
    const char *application;
    const char *runtime;
    uint32_t process_id; /* where this is 0, the application's name tells processes apart */
    uint64_t swap_chain_address;
    int64_t present_ns;         /* on the file's own time axis */
    uint64_t until_gpu_done_ps; /* the durations are at most CAPTURE_MAX_SPAN_PS */
    uint64_t in_present_ps;
    PresentMode mode;
    int8_t sync_interval;
    bool allows_tearing;
} FrameRecord;

typedef struct Streams Streams;

/* Returns NULL without memory. */
Streams *streams_create(void);
void streams_destroy(Streams *streams);

bool streams_add(Streams *streams, const FrameRecord *record, Error *error);

/*
 * Marks where two files were joined. Each recording has its own time axis, so a later frame that
 * falls among the earlier frames of its stream is refused rather than shuffled in.
 */
void streams_mark_joint(Streams *streams);

/* Moves the streams into `capture`, sorted, with times counted from the earliest Present. */
bool streams_finish(Streams *streams, Capture *capture, Error *error);

void stream_free(CaptureStream *stream);

#endif
