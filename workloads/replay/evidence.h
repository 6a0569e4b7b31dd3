/*
 * All that a replay may learn from recorded outcomes: those of the first quarter of each stream's
 * frames. The fits read outcomes only through here, so everything later is prediction.
 */
#ifndef WORKLOADS_REPLAY_EVIDENCE_H
#define WORKLOADS_REPLAY_EVIDENCE_H

#include "traces/capture/capture.h"

/* The first frame that is scored. */
static inline size_t first_predicted_frame(const CaptureStream *stream)
{
    return (stream->frame_count + 3) / 4;
}

/*
 * The evidence stops one frame short of the quarter, since the reader may settle the fate of a
 * frame by the time of the next.
 */
static inline size_t evidence_count(const CaptureStream *stream)
{
    return MAX(stream->frame_count / 4, 1) - 1;
}

static inline CaptureOutcome evidence_at(const CaptureStream *stream, size_t index)
{
    return index < evidence_count(stream) ? stream->outcomes[index]
                                          : (CaptureOutcome){FRAME_PENDING, NEVER_PS};
}

static inline bool outcome_has_time(CaptureOutcome outcome)
{
    return outcome.fate == FRAME_DISPLAYED && outcome.displayed_ps != NEVER_PS;
}

static inline uint64_t returned_ps(const CaptureFrame *frame)
{
    return frame->present_ps + frame->in_present_ps;
}

/* Whether a frame follows a generated one of its group, and so was held to space them out. */
static inline bool frame_is_paced(const CaptureStream *stream, size_t index)
{
    return index > 0 && stream->frames[index - 1].is_generated;
}

/* Whether a frame was shown clearly later than it was rendered. */
static inline bool frame_was_held(const CaptureFrame *frame, CaptureOutcome outcome)
{
    return frame->has_gpu_done && outcome.displayed_ps > frame->gpu_done_ps + PS_PER_MS / 2;
}

static inline bool stream_has_gpu_times(const CaptureStream *stream)
{
    bool any = false;
    for (size_t i = 0; i < stream->frame_count && !any; i++) {
        any = stream->frames[i].has_gpu_done;
    }
    return any;
}

/* Whether flipsim wrote the stream, and so its rows state the application's settings and work. */
static inline bool stream_states_work(const CaptureStream *stream)
{
    return stream->frame_latency > 0;
}

/* The ways to the screen that differ in their timing. */
typedef enum FlipType {
    FLIP_TYPE_COMPOSED,  /* the compositor flips */
    FLIP_TYPE_VSYNC,     /* the application's own flip, at a vertical blank */
    FLIP_TYPE_IMMEDIATE, /* the application's own flip, which may tear */
    FLIP_TYPE_COUNT
} FlipType;

static inline bool mode_is_copy(PresentMode mode)
{
    return mode == PRESENT_MODE_COMPOSED_COPY_GPU || mode == PRESENT_MODE_COMPOSED_COPY_CPU;
}

/* Where the interval is unknown, a copy behaves like 0 and a flip like 1. */
static inline uint32_t recorded_interval(const CaptureFrame *frame)
{
    return frame->sync_interval < 0 ? !mode_is_copy(frame->mode) : (uint32_t)frame->sync_interval;
}

static inline FlipType recorded_flip_type(const CaptureFrame *frame)
{
    if (!present_mode_info(frame->mode)->scanned_directly) {
        return FLIP_TYPE_COMPOSED;
    }
    return frame->allows_tearing && recorded_interval(frame) == 0 ? FLIP_TYPE_IMMEDIATE
                                                                  : FLIP_TYPE_VSYNC;
}

#endif
