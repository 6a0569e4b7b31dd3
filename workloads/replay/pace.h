/*
 * What set a stream's pace, as far as its rows show. A row gives times, and most of a frame's time
 * may be waiting: for a limiter, for the GPU or for the display, inside Present or before the
 * frame. This finds which, so that work.h can take it out. It reads no outcomes.
 */
#ifndef WORKLOADS_REPLAY_PACE_H
#define WORKLOADS_REPLAY_PACE_H

#include "workloads/replay/fit.h"
#include "workloads/scenario/config.h"

/* Present returns within about this long of the event that it waited for. */
#define WAKE_PS PS_PER_MS
#define CLOCK_SLACK_PS (200 * PS_PER_US)
#define FULL_LOAD_PCT 98.0 /* what the sensor reads of a GPU that never waits */

/* Where the GPU's work on a frame is known from, best first. */
typedef enum GpuEvidence {
    GPU_BUSY_TIMES,
    GPU_LOAD,
    GPU_COMPLETIONS,
    GPU_UNRECORDED,
} GpuEvidence;

/* Where an application waits for its earlier frames. */
typedef enum WaitPlace {
    WAITS_UNSEEN, /* it never had to */
    WAITS_IN_PRESENT,
    WAITS_BEFORE_FRAME,
} WaitPlace;

typedef struct StreamPace {
    const CaptureStream *stream; /* of rendered frames; see groups.h */
    const StreamFit *fit;
    const DisplayFit *display;
    double usual_ps;      /* the median time from one Present to the next, over a few frames */
    uint64_t overhead_ps; /* of a Present that does not wait */

    GpuEvidence gpu_evidence;
    double gpu_load;      /* the share of the time that the GPU worked on it, or at least that */
    double usual_tail_ps; /* the median of gpu_tail_ps() */
    double clock_share;   /* the GPU's mean clock over the highest seen; 1 if the file has none */

    double display_pace_ps; /* the whole refreshes that it kept to; 0 if it did not */
    double limiter_fps;     /* 0 if it shows no limiter */
    double on_time_fps;     /* the mean rate of the frames that were not late, some of which made up
                               time */
    LimiterPlace limiter;
    bool is_steady;      /* so even that a limiter cannot be ruled out */
    bool is_low_latency; /* Present kept it back to keep the GPU's queue short */
    uint32_t gpu_depth;  /* no frame started unless fewer than this many were unrendered */
    WaitPlace gpu_wait;
} StreamPace;

/* False if the host is out of memory. */
bool pace_analyze(StreamPace *pace, const CaptureStream *stream, const StreamFit *fit,
                  const DisplayFit *display);

/* From when the GPU could have had the whole of a frame, and was free, until it completed. */
uint64_t gpu_tail_ps(const StreamPace *pace, size_t index);

/* When the GPU finished the frame `depth` before one; 0 if there is none. */
static inline uint64_t gpu_release_ps(const CaptureStream *stream, size_t index, uint32_t depth)
{
    return index < depth ? 0 : stream->frames[index - depth].gpu_done_ps;
}

/* Whether a frame's Present blocked until the display took an earlier frame. */
bool blocked_for_display(const StreamPace *pace, const CaptureFrame *frame);

static inline bool pace_is_on_time(const StreamPace *pace, uint64_t frame_time_ps)
{
    return (double)frame_time_ps < 1.15 * pace->usual_ps;
}

static inline bool pace_sleeps_in_present(const StreamPace *pace)
{
    return pace->limiter_fps > 0 && pace->limiter == LIMITER_IN_PRESENT;
}

#endif
