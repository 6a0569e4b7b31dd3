#include "workloads/replay/work.h"

#include <math.h>

/* Games hand the GPU about a fifth of a frame's work before they call Present. */
static const double lead_shares[] = {[BOUND_LIKELY] = 0.2, [BOUND_LEAST] = 0, [BOUND_MOST] = 0.3};

/* A file with a load sensor is of a real GPU, which always gets some of it early. */
#define LEAST_REAL_LEAD_SHARE 0.1

#define LOAD_ERROR 0.03        /* of the work that a load sensor implies */
#define LOW_LATENCY_LOAD 0.975 /* a low-latency mode leaves the GPU idle for the rest */
#define UNSEEN_WORK_SHARE 0.85 /* the most of a frame's time that a stage with room can take */

static uint64_t scaled_ps(uint64_t time_ps, double factor)
{
    return (uint64_t)((double)time_ps * factor);
}

static uint64_t frame_time_ps(const StreamPace *pace, size_t index)
{
    const CaptureFrame *frame = &pace->stream->frames[index];
    return index > 0 ? frame->present_ps - frame[-1].present_ps : (uint64_t)pace->usual_ps;
}

static bool is_saturated(const StreamPace *pace)
{
    return pace->gpu_wait != WAITS_UNSEEN && pace->gpu_load >= 0.95;
}

bool pace_shows_lead(const StreamPace *pace)
{
    return pace->gpu_evidence <= GPU_LOAD && !pace_sleeps_in_present(pace) &&
           pace->fit->queued_frames == 0 && !(is_saturated(pace) && pace->gpu_depth > 1);
}

bool pace_hides_cpu_work(const StreamPace *pace)
{
    return !stream_states_work(pace->stream) &&
           ((pace->is_steady && !pace_sleeps_in_present(pace)) ||
            pace->gpu_wait == WAITS_BEFORE_FRAME ||
            (pace->fit->queued_frames > 0 && !pace->fit->blocks_in_present));
}

/* The load is sampled slowly, so only its completion shows that a frame was far from the mean. */
static uint64_t gpu_from_load_ps(const StreamPace *pace, size_t index)
{
    const CaptureFrame *frame = &pace->stream->frames[index];
    const double load = frame->gpu_load_pct ? frame->gpu_load_pct / FULL_LOAD_PCT : pace->gpu_load;
    const double tail_ps = (double)gpu_tail_ps(pace, index);
    if (is_saturated(pace) && index > 0) {
        const double gap_ps = (double)earlier_by(frame->gpu_done_ps, frame[-1].gpu_done_ps);
        return (uint64_t)MIN(gap_ps, tail_ps + pace->usual_ps);
    }
    const double mean_ps = MIN(load, 1) * pace->usual_ps;
    const double varied_ps =
        MIN(pace->gpu_load, 1) * pace->usual_ps + tail_ps - pace->usual_tail_ps;
    return (uint64_t)(pace_sleeps_in_present(pace) ||
                              fabs(tail_ps - pace->usual_tail_ps) < mean_ps / 2
                          ? mean_ps
                          : MAX(varied_ps, 0));
}

/* Without busy times the work is at least what was left at Present, and may have begun well before.
 */
static uint64_t gpu_from_completion_ps(const StreamPace *pace, size_t index, Bound bound)
{
    const CaptureFrame *frame = &pace->stream->frames[index];
    const uint64_t gap_ps = earlier_by(frame->gpu_done_ps, gpu_release_ps(pace->stream, index, 1));
    const uint64_t tail_ps = gpu_tail_ps(pace, index);
    if (pace_sleeps_in_present(pace)) {
        return bound == BOUND_MOST ? scaled_ps(tail_ps, UNSEEN_WORK_SHARE)
                                   : earlier_by(frame->gpu_done_ps, returned_ps(frame));
    }
    if (pace->is_low_latency && bound != BOUND_LEAST) {
        return MAX(tail_ps, MIN(scaled_ps(gap_ps, LOW_LATENCY_LOAD), 2 * tail_ps));
    }
    return bound == BOUND_MOST
               ? MAX(MIN(scaled_ps(tail_ps, 1 / (1 - lead_shares[BOUND_MOST])), gap_ps), tail_ps)
               : tail_ps;
}

static uint64_t gpu_work_ps(const StreamPace *pace, size_t index, Bound bound)
{
    switch (pace->gpu_evidence) {
    case GPU_BUSY_TIMES:
        return pace->stream->frames[index].gpu_busy_ps;
    case GPU_LOAD:
        return scaled_ps(gpu_from_load_ps(pace, index),
                         is_saturated(pace) ? 1 : 1 + bound_sign(bound) * LOAD_ERROR);
    case GPU_COMPLETIONS:
        return gpu_from_completion_ps(pace, index, bound);
    default:
        return bound == BOUND_MOST ? (uint64_t)(UNSEEN_WORK_SHARE * pace->usual_ps) : 0;
    }
}

/* The time in a frame's Present that was no wait for an earlier frame, and no limiter's sleep. */
static uint64_t present_work_ps(const StreamPace *pace, size_t index)
{
    const CaptureFrame *frame = &pace->stream->frames[index];
    if (pace_sleeps_in_present(pace)) {
        return earlier_by(frame->in_present_ps, (uint64_t)(PS_PER_S / pace->limiter_fps));
    }
    if (blocked_for_display(pace, frame) ||
        (pace->fit->unsynced_frames > 0 && present_blocked(frame))) {
        return pace->overhead_ps;
    }
    const uint64_t free_ps = gpu_release_ps(pace->stream, index + 1, pace->gpu_depth);
    return earlier_by(returned_ps(frame), pace->gpu_wait == WAITS_IN_PRESENT
                                              ? MAX(free_ps, frame->present_ps)
                                              : frame->present_ps);
}

/* When an application that waits before its frames got room for this one; 0 if that is not seen. */
static uint64_t release_ps(const StreamPace *pace, size_t index)
{
    const double present_ps = (double)pace->stream->frames[index].present_ps;
    const Grid grid = pace->display->grid;
    const bool kept_pace = fabs((double)frame_time_ps(pace, index) - pace->display_pace_ps) <
                           pace->display_pace_ps / 4;
    if (pace->fit->queued_frames > 0 && !pace->fit->blocks_in_present && kept_pace) {
        const double since_ps = pace->display->kind == REFRESH_FIXED
                                    ? present_ps - grid_next_ps(grid, present_ps) + grid.period_ps
                                    : grid.period_ps / 2;
        return (uint64_t)MAX(present_ps - since_ps, 0);
    }
    return pace->gpu_wait == WAITS_BEFORE_FRAME
               ? gpu_release_ps(pace->stream, index, pace->gpu_depth)
               : 0;
}

static uint64_t lead_ps(const StreamPace *pace, size_t index, uint64_t gpu_ps, Bound bound)
{
    const uint64_t seen_ps = earlier_by(gpu_ps, gpu_tail_ps(pace, index));
    if (pace_shows_lead(pace) || (pace->gpu_evidence >= GPU_COMPLETIONS && bound != BOUND_MOST)) {
        return seen_ps;
    }
    const double least_share = pace->gpu_evidence == GPU_LOAD ? LEAST_REAL_LEAD_SHARE : 0;
    return MAX(seen_ps, scaled_ps(gpu_ps, MAX(lead_shares[bound], least_share)));
}

/* A frame that a limiter let start on time shows nothing of its CPU work. */
static uint64_t limited_cpu_ps(const StreamPace *pace, const FrameWork *work, WorkCase bounds)
{
    const Bound bound = bounds.cpu;
    /* If the CPU and the GPU took turns, both fitted in the recorded time. */
    if (pace->limiter_fps > 0 && !pace_sleeps_in_present(pace) && bound == BOUND_MOST &&
        bounds.queue == BOUND_LEAST && pace->gpu_depth == 1) {
        return MAX(earlier_by(work->cpu_ps + work->lead_ps, work->gpu_ps), work->lead_ps);
    }
    const bool is_limited = pace->limiter_fps > 0 ? bound != BOUND_MOST : bound == BOUND_LEAST;
    return pace->is_steady && !pace_sleeps_in_present(pace) && is_limited
               ? MIN(work->cpu_ps, MAX(work->lead_ps, bound == BOUND_LEAST ? 0 : work->gpu_ps / 2))
               : work->cpu_ps;
}

/* All the time that a limiter may have slept still counts as CPU work. */
static FrameWork work_with_sleep(const StreamPace *pace, size_t index, WorkCase bounds)
{
    const CaptureFrame *frame = &pace->stream->frames[index];
    const uint64_t before_ps = index > 0 ? returned_ps(frame - 1) : frame->present_ps;
    const uint64_t blocked_ps =
        index > 0 && !pace_sleeps_in_present(pace)
            ? earlier_by(frame[-1].in_present_ps, present_work_ps(pace, index - 1))
            : 0;
    if (stream_states_work(pace->stream)) {
        return (FrameWork){earlier_by(frame->present_ps, before_ps + frame->cpu_busy_ps) *
                               (pace->stream->fps_limit == 0),
                           frame->cpu_busy_ps, .gpu_ps = frame->gpu_busy_ps};
    }
    const uint64_t start_ps = MIN(MAX(before_ps, release_ps(pace, index)), frame->present_ps);
    const uint64_t waited_ps = earlier_by(start_ps, before_ps);
    FrameWork work = {blocked_ps + waited_ps, frame->present_ps - start_ps,
                      .gpu_ps = gpu_work_ps(pace, index, bounds.gpu),
                      .after_ps = present_work_ps(pace, index)};
    work.lead_ps = MIN(lead_ps(pace, index, work.gpu_ps, bounds.lead), work.cpu_ps);
    if (bounds.cpu == BOUND_MOST && waited_ps > 0) {
        work.hidden_ps =
            earlier_by((uint64_t)(UNSEEN_WORK_SHARE * pace->usual_ps), work.cpu_ps + work.after_ps);
    }
    return work;
}

/*
 * A late frame's limiter did not sleep, so the rest of its time was work. That goes where the sleep
 * would have been, after the Present before it, or the limiter would sleep on top of it.
 */
FrameWork work_of_frame(const StreamPace *pace, size_t index, WorkCase bounds)
{
    FrameWork work = work_with_sleep(pace, index, bounds);
    if (stream_states_work(pace->stream)) {
        return work;
    }
    work.cpu_ps = limited_cpu_ps(pace, &work, bounds);
    if (index + 1 < pace->stream->frame_count &&
        !pace_is_on_time(pace, frame_time_ps(pace, index + 1))) {
        const FrameWork next = work_with_sleep(pace, index + 1, bounds);
        work.hidden_ps += next.cpu_ps - limited_cpu_ps(pace, &next, bounds);
    }
    return work;
}
