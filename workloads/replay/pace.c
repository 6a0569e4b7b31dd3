#include "workloads/replay/pace.h"

#include <math.h>
#include <stdlib.h>

#define SATURATED 0.95
/* The middle half of a limiter's frame times, taken a few at a time, lie within this share. */
#define STEADY_SPREAD 0.015

enum {
    MAX_GPU_DEPTH = 16,
    STEADY_SPAN_FRAMES = 8,
    FEWEST_FRAMES = 30,
};

typedef double Measure(const StreamPace *pace, size_t index);

/* Measures each frame but the first, and leaves the values sorted. */
static double median_of(const StreamPace *pace, Measure *measure, double *scratch)
{
    const size_t count = pace->stream->frame_count - 1;
    for (size_t i = 0; i < count; i++) {
        scratch[i] = measure(pace, i + 1);
    }
    return count > 0 ? quantile(scratch, count, 0.5) : 0;
}

/* A limiter makes up for a late wake in the next frame, so its errors cancel over a few frames. */
static double smoothed_interval_ps(const StreamPace *pace, size_t index)
{
    const CaptureFrame *frame = &pace->stream->frames[index];
    const size_t span = MIN(index, STEADY_SPAN_FRAMES);
    return (double)(frame->present_ps - (frame - span)->present_ps) / (double)span;
}

static double in_present_ps(const StreamPace *pace, size_t index)
{
    return (double)pace->stream->frames[index].in_present_ps;
}

static double tail_ps(const StreamPace *pace, size_t index)
{
    return (double)gpu_tail_ps(pace, index);
}

bool blocked_for_display(const StreamPace *pace, const CaptureFrame *frame)
{
    const Grid grid = pace->display->grid;
    const double return_ps = (double)returned_ps(frame);
    if (!present_blocked(frame) || frame_tore(frame, pace->fit) || pace_sleeps_in_present(pace)) {
        return false;
    }
    if (fitted_interval(frame, pace->fit) > 0) {
        return pace->fit->blocks_in_present || present_blocked_long(frame, grid.period_ps);
    }
    return pace->fit->unsynced_frames > 0 &&
           grid_next_ps(grid, return_ps - WAKE_PS / 2.0) < return_ps + CLOCK_SLACK_PS;
}

uint64_t gpu_tail_ps(const StreamPace *pace, size_t index)
{
    const CaptureFrame *frame = &pace->stream->frames[index];
    const uint64_t free_ps = gpu_release_ps(pace->stream, index, 1);
    const bool came_after_return =
        frame->gpu_done_ps > returned_ps(frame) && blocked_for_display(pace, frame);
    const uint64_t given_ps = came_after_return ? returned_ps(frame) : frame->present_ps;
    const uint64_t tail_ps = earlier_by(frame->gpu_done_ps, MAX(free_ps, given_ps));
    const double pace_ps = pace->display_pace_ps;
    if (pace_ps == 0 || pace->fit->queued_frames == 0 ||
        fabs((double)tail_ps - pace_ps) >= pace_ps / 10) {
        return tail_ps;
    }
    /* One that completes in step with the display waited for a buffer, which a blank set free. */
    const Grid grid = pace->display->grid;
    const double blank_ps =
        pace->display->kind == REFRESH_FIXED
            ? grid_next_ps(grid, (double)(returned_ps(frame) + CLOCK_SLACK_PS)) - grid.period_ps
            : (double)returned_ps(frame);
    const double since_ps = fmod((double)frame->gpu_done_ps - blank_ps, pace_ps);
    return since_ps > 0 ? MIN(tail_ps, (uint64_t)since_ps) : tail_ps;
}

static void survey_gpu(StreamPace *pace)
{
    const CaptureStream *stream = pace->stream;
    const double count = (double)stream->frame_count;
    const double span_ps = (double)(stream->frames[stream->frame_count - 1].present_ps -
                                    stream->frames[0].present_ps) +
                           pace->usual_ps;
    double busy_ps = 0;
    double tails_ps = 0;
    double load_pct = 0;
    double loads = 0;
    double clock_mhz = 0;
    double clocks = 0;
    double top_mhz = 0;
    for (size_t i = 0; i < stream->frame_count; i++) {
        const CaptureFrame *frame = &stream->frames[i];
        busy_ps += (double)frame->gpu_busy_ps;
        tails_ps += tail_ps(pace, i);
        load_pct += frame->gpu_load_pct;
        loads += frame->gpu_load_pct > 0;
        clock_mhz += frame->gpu_clock_mhz;
        clocks += frame->gpu_clock_mhz > 0;
        top_mhz = MAX(top_mhz, frame->gpu_clock_mhz);
    }
    pace->clock_share = clocks > 0 ? clock_mhz / clocks / top_mhz : 1;
    pace->gpu_evidence = busy_ps > 0                    ? GPU_BUSY_TIMES
                         : 2 * loads > count            ? GPU_LOAD
                         : stream_has_gpu_times(stream) ? GPU_COMPLETIONS
                                                        : GPU_UNRECORDED;
    pace->gpu_load = pace->gpu_evidence == GPU_LOAD ? load_pct / loads / FULL_LOAD_PCT
                                                    : (busy_ps > 0 ? busy_ps : tails_ps) / span_ps;
}

/* How often a limit on unrendered frames was broken, and how often it held the application. */
typedef struct DepthCounts {
    size_t broken_at_return, broken_at_present, waited_in_present;
} DepthCounts;

static DepthCounts count_at_depth(const StreamPace *pace, uint32_t depth)
{
    const CaptureStream *stream = pace->stream;
    DepthCounts counts = {0};
    for (size_t i = 1; i < stream->frame_count; i++) {
        const CaptureFrame *before = &stream->frames[i - 1];
        const uint64_t free_ps = gpu_release_ps(stream, i, depth);
        counts.broken_at_return += free_ps > returned_ps(before) + CLOCK_SLACK_PS;
        counts.broken_at_present += free_ps > stream->frames[i].present_ps + CLOCK_SLACK_PS;
        counts.waited_in_present += free_ps > before->present_ps + WAKE_PS / 2 &&
                                    free_ps + WAKE_PS > returned_ps(before) &&
                                    free_ps <= returned_ps(before) + CLOCK_SLACK_PS;
    }
    return counts;
}

/*
 * An application that has the GPU to spare obeys any limit. One is believed if Presents were seen
 * to wait for it, or else if the GPU never rested, since something must then have held the CPU
 * back.
 */
static void find_gpu_depth(StreamPace *pace)
{
    const size_t count = pace->stream->frame_count;
    uint32_t before_frame = MAX_GPU_DEPTH;
    for (pace->gpu_depth = 1; pace->gpu_depth < MAX_GPU_DEPTH; pace->gpu_depth++) {
        const DepthCounts counts = count_at_depth(pace, pace->gpu_depth);
        if (counts.broken_at_present <= count / 10) {
            before_frame = MIN(before_frame, pace->gpu_depth);
        }
        if (counts.broken_at_return <= count / 100) {
            pace->gpu_wait =
                counts.waited_in_present > count / 30 ? WAITS_IN_PRESENT : WAITS_UNSEEN;
            break;
        }
    }
    if (pace->gpu_wait == WAITS_UNSEEN) {
        pace->gpu_wait = pace->gpu_load >= SATURATED ? WAITS_BEFORE_FRAME : WAITS_UNSEEN;
        pace->gpu_depth = before_frame;
    }
}

static double display_pace_ps(const StreamPace *pace)
{
    const CaptureStream *stream = pace->stream;
    const double period_ps = pace->display->grid.period_ps;
    const double interval = fitted_interval(&stream->frames[stream->frame_count / 2], pace->fit);
    const double refreshes = pace->fit->queued_frames > 0 && pace->fit->blocks_in_present &&
                                     pace->display->kind == REFRESH_FIXED
                                 ? MAX(round(pace->usual_ps / period_ps), interval)
                                 : interval;
    return fabs(pace->usual_ps - refreshes * period_ps) < pace->usual_ps / 100
               ? refreshes * period_ps
               : 0;
}

/* People cap at whole rates, and a limiter that oversleeps runs a little under a common one. */
static bool is_chosen_rate(double fps)
{
    const double common_fps = 30 * ceil(fps / 30);
    return fabs(fps - round(fps)) < 0.15 || fps > 0.98 * common_fps;
}

static double on_time_fps(const StreamPace *pace)
{
    double sum_ps = 0;
    double count = 0;
    for (size_t i = 1; i < pace->stream->frame_count; i++) {
        const uint64_t time_ps =
            pace->stream->frames[i].present_ps - pace->stream->frames[i - 1].present_ps;
        sum_ps += pace_is_on_time(pace, time_ps) ? (double)time_ps : 0;
        count += pace_is_on_time(pace, time_ps);
    }
    return count * PS_PER_S / MAX(sum_ps, 1);
}

static bool mostly_blocked_for_display(const StreamPace *pace)
{
    size_t blocked = 0;
    for (size_t i = 0; i < pace->stream->frame_count; i++) {
        blocked += blocked_for_display(pace, &pace->stream->frames[i]);
    }
    return 2 * blocked > pace->stream->frame_count &&
           (pace->display->kind != REFRESH_VARIABLE || pace->display_pace_ps > 0);
}

/*
 * Work varies from frame to frame, so frame times that sit at one value while the GPU has room are
 * a limiter's. Time in Present that no earlier frame explains is that limiter's sleep or, if frame
 * times vary and the GPU is nearly busy, a low-latency mode's.
 */
static void find_sleeps(StreamPace *pace, double in_present_ps)
{
    const bool has_wait = pace->display_pace_ps > 0 || mostly_blocked_for_display(pace) ||
                          (pace->gpu_wait == WAITS_IN_PRESENT && pace->gpu_load >= SATURATED);
    const bool sleeps_in_present =
        !has_wait && in_present_ps > MAX(pace->usual_ps / 6, 0.75 * WAKE_PS);
    const bool is_gpu_bound = pace->gpu_load >= SATURATED + 0.02 &&
                              !(sleeps_in_present && pace->gpu_evidence == GPU_COMPLETIONS);
    pace->is_steady &= !has_wait && !is_gpu_bound;
    if (pace->is_steady && (sleeps_in_present || is_chosen_rate(PS_PER_S / pace->usual_ps))) {
        pace->limiter_fps = MIN(MAX(PS_PER_S / pace->usual_ps, MIN_FPS), MAX_FPS);
        pace->on_time_fps = MIN(MAX(on_time_fps(pace), MIN_FPS), MAX_FPS);
        pace->limiter = sleeps_in_present ? LIMITER_IN_PRESENT : LIMITER_BEFORE_FRAME;
        pace->gpu_wait = WAITS_UNSEEN;
    } else if (sleeps_in_present && pace->gpu_load > 0.8 && pace->gpu_wait != WAITS_IN_PRESENT) {
        pace->is_low_latency = true;
        pace->gpu_wait = WAITS_UNSEEN;
    }
}

bool pace_analyze(StreamPace *pace, const CaptureStream *stream, const StreamFit *fit,
                  const DisplayFit *display)
{
    const size_t count = stream->frame_count - 1;
    double *scratch = calloc(count + 1, sizeof *scratch);
    if (!scratch) {
        return false;
    }
    *pace = (StreamPace){stream, fit, .display = display};
    const double usual_in_present_ps = median_of(pace, in_present_ps, scratch);
    pace->overhead_ps = (uint64_t)MIN(scratch[count / 20], WAKE_PS / 4.0);
    pace->usual_ps = MAX(median_of(pace, smoothed_interval_ps, scratch), 1);
    pace->is_steady = count >= FEWEST_FRAMES &&
                      scratch[count * 3 / 4] - scratch[count / 4] < STEADY_SPREAD * pace->usual_ps;
    pace->display_pace_ps = display_pace_ps(pace);
    pace->usual_tail_ps = median_of(pace, tail_ps, scratch);
    free(scratch);
    survey_gpu(pace);
    find_gpu_depth(pace);
    if (!stream_states_work(stream)) {
        find_sleeps(pace, usual_in_present_ps);
    }
    return true;
}
