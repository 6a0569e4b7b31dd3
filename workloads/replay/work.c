#include "workloads/replay/work.h"

#include <math.h>
#include <stdlib.h>

/* Present returns within about this long of the event that it waited for. */
#define WAKE_PS PS_PER_MS
#define CLOCK_SLACK_PS (200 * PS_PER_US)

enum {
    USUAL_GPU_DEPTH = 3,
    MAX_GPU_DEPTH = 16,
};

static uint64_t subtract_to_zero(uint64_t time_ps, uint64_t span_ps)
{
    return time_ps - MIN(span_ps, time_ps);
}

static uint64_t return_ps(const CaptureFrame *frame)
{
    return frame->present_ps + frame->in_present_ps;
}

static uint32_t interval_of(const StreamWork *work, const CaptureFrame *frame)
{
    return sync_mode_of(frame, work->fit->flips[recorded_flip_type(frame)].sync).interval;
}

/* When a limit of `depth` unrendered frames would have let a frame's Present return. */
static uint64_t release_ps(const CaptureStream *stream, size_t index, uint32_t depth)
{
    return index + 1 < depth ? 0 : stream->frames[index + 1 - depth].gpu_done_ps;
}

/*
 * Finds the tightest limit on unrendered frames that the recording obeys. A limit below the usual
 * one is believed only if Presents were seen to wait for it, since a CPU-bound game obeys any
 * limit.
 */
static uint32_t find_gpu_depth(const StreamWork *work)
{
    const CaptureStream *stream = work->stream;
    uint32_t depth = 1;
    for (; depth < MAX_GPU_DEPTH; depth++) {
        size_t broken = 0;
        size_t waited = 0;
        for (size_t i = 0; i < stream->frame_count; i++) {
            const CaptureFrame *frame = &stream->frames[i];
            const uint64_t free_ps = release_ps(stream, i, depth);
            broken += free_ps > return_ps(frame) + CLOCK_SLACK_PS;
            waited += free_ps > frame->present_ps + WAKE_PS &&
                      free_ps + WAKE_PS > return_ps(frame) && interval_of(work, frame) == 0;
        }
        if (broken <= stream->frame_count / 100 &&
            (depth >= USUAL_GPU_DEPTH || waited > stream->frame_count / 5)) {
            break;
        }
    }
    return depth;
}

static bool keeps_pace_unblocked(const StreamWork *work)
{
    const CaptureStream *stream = work->stream;
    size_t paced = 0;
    for (size_t i = 1; i < stream->frame_count; i++) {
        const CaptureFrame *frame = &stream->frames[i];
        const double pace_ps = interval_of(work, frame) * work->grid.period_ps;
        paced += !present_blocked(frame - 1, work->grid.period_ps) &&
                 fabs((double)(frame->present_ps - frame[-1].present_ps) - pace_ps) < pace_ps / 10;
    }
    return 2 * paced > stream->frame_count;
}

/* Work varies from frame to frame, so very even intervals suggest a frame limiter. */
static void detect_frame_limiter(StreamWork *work, double *scratch)
{
    const CaptureFrame *frames = work->stream->frames;
    const size_t count = work->stream->frame_count - 1;
    for (size_t i = 0; i < count; i++) {
        scratch[i] = (double)(frames[i + 1].present_ps - frames[i].present_ps);
    }
    if (count > 0) {
        const double usual_ps = MAX(quantile(scratch, count, 0.5), 1);
        work->usual_fps = PS_PER_S / usual_ps;
        work->looks_capped =
            quantile(scratch, count, 0.75) - quantile(scratch, count, 0.25) < usual_ps / 25;
    }
}

bool work_analyze(StreamWork *work, const CaptureStream *stream, const StreamFit *fit,
                  const DisplayFit *display, uint64_t blit_ps)
{
    double *scratch = calloc(stream->frame_count, sizeof *scratch);
    if (!scratch) {
        return false;
    }
    for (size_t i = 0; i < stream->frame_count; i++) {
        scratch[i] = (double)stream->frames[i].in_present_ps;
    }
    const double quickest_ps = quantile(scratch, stream->frame_count, 0.05);
    *work = (StreamWork){stream, fit, display->grid, blit_ps,
                         .overhead_ps = (uint64_t)MIN(quickest_ps, WAKE_PS / 4.0)};
    work->gpu_depth = stream_states_work(stream) ? MAX_GPU_DEPTH : find_gpu_depth(work);
    work->waits_unseen = keeps_pace_unblocked(work);
    detect_frame_limiter(work, scratch);
    free(scratch);
    return true;
}

static uint64_t time_after_present_ps(const StreamWork *work, size_t index)
{
    const CaptureFrame *frame = &work->stream->frames[index];
    if (interval_of(work, frame) > 0 && present_blocked(frame, work->grid.period_ps)) {
        return work->overhead_ps;
    }
    return subtract_to_zero(
        return_ps(frame), MAX(release_ps(work->stream, index, work->gpu_depth), frame->present_ps));
}

/*
 * The GPU is taken to start at the later of Present and the frame before. One that finishes in step
 * with the display was waiting for a buffer, which a blank set free.
 */
static uint64_t gpu_time_after_present_ps(const StreamWork *work, size_t index)
{
    const CaptureFrame *frame = &work->stream->frames[index];
    const uint64_t before_ps = index > 0 ? frame[-1].gpu_done_ps : 0;
    const uint64_t took_ps =
        subtract_to_zero(frame->gpu_done_ps, MAX(before_ps, frame->present_ps));
    const double done_ps = (double)frame->gpu_done_ps;
    const double period_ps = work->grid.period_ps;
    const double pace_ps = interval_of(work, frame) * period_ps;
    if (fabs(done_ps - (double)before_ps - pace_ps) >= pace_ps / 10 ||
        work->fit->frame_latency == 0) {
        return took_ps;
    }
    const double blank_ps = grid_next_ps(work->grid, done_ps - CLOCK_SLACK_PS) - period_ps;
    return MIN(took_ps, (uint64_t)(done_ps - blank_ps));
}

/*
 * The recorded GPU time includes Present's copy and the compositor's work, which the simulated
 * machine adds again.
 */
static uint64_t without_blits_ps(const StreamWork *work, const CaptureFrame *frame, uint64_t gpu_ps)
{
    if (recorded_flip_type(frame) != FLIP_TYPE_COMPOSED) {
        return gpu_ps;
    }
    const double turns = MIN((double)gpu_ps / work->grid.period_ps, 1) + mode_is_copy(frame->mode);
    return subtract_to_zero(gpu_ps, (uint64_t)(turns * (double)work->blit_ps));
}

FrameWork work_of_frame(const StreamWork *work, size_t index)
{
    const CaptureFrame *frame = &work->stream->frames[index];
    const uint64_t since_ps =
        index > 0 ? subtract_to_zero(frame->present_ps, return_ps(frame - 1)) : 0;
    if (stream_states_work(work->stream)) {
        return (FrameWork){frame->cpu_busy_ps, .gpu_ps = frame->gpu_busy_ps};
    }
    const uint64_t tail_ps = gpu_time_after_present_ps(work, index);
    const uint64_t lead_ps = MIN(subtract_to_zero(frame->gpu_busy_ps, tail_ps), since_ps);
    return (FrameWork){since_ps, lead_ps, without_blits_ps(work, frame, tail_ps + lead_ps),
                       time_after_present_ps(work, index)};
}
