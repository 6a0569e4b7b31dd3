/* The length of a stream's queue for the display, which shows only while the queue is full. */
#include <math.h>

#include "workloads/replay/fit.h"

enum {
    FEWEST_FRAMES = 3
};

/* How many frames, this one among them, had yet to be shown or superseded at a time. */
static uint32_t outstanding_at(const CaptureStream *stream, size_t index, double time_ps)
{
    uint32_t count = 0;
    for (size_t back = 0; back <= index && back < 2 * (size_t)MAX_FRAME_LATENCY; back++) {
        const CaptureOutcome outcome = evidence_at(stream, index - back);
        if (outcome_has_time(outcome) && (double)outcome.displayed_ps <= time_ps) {
            break;
        }
        count += outcome.fate != FRAME_DROPPED ||
                 (double)stream->frames[index - back + 1].gpu_done_ps > time_ps;
    }
    return MIN(count, MAX_FRAME_LATENCY);
}

static bool was_shown_near(const CaptureStream *stream, size_t index, double time_ps,
                           double slack_ps)
{
    bool found = false;
    for (size_t back = 1; back <= MIN(index, MAX_FRAME_LATENCY); back++) {
        found |= fabs((double)evidence_at(stream, index - back).displayed_ps - time_ps) <= slack_ps;
    }
    return found;
}

static bool is_synced(const CaptureStream *stream, size_t index, const StreamFit *fit)
{
    return fitted_interval(&stream->frames[index], fit) > 0 &&
           outcome_has_time(evidence_at(stream, index));
}

/* Whether two times are one or more whole refreshes apart. */
static bool is_in_step(uint64_t before_ps, uint64_t time_ps, double period_ps)
{
    const double gap_ps = (double)time_ps - (double)before_ps;
    return gap_ps > period_ps / 2 && fabs(remainder(gap_ps, period_ps)) < period_ps / 10;
}

/* A Present that returns just before its own frame is rendered and shown slept, as for a limiter.
 */
static bool may_have_waited(const CaptureStream *stream, size_t index, const StreamFit *fit)
{
    const CaptureFrame *frame = &stream->frames[index];
    const bool slept = frame->gpu_done_ps >= returned_ps(frame) &&
                       evidence_at(stream, index).displayed_ps < returned_ps(frame) + PS_PER_MS / 2;
    return is_synced(stream, index, fit) && present_blocked(frame) && !slept;
}

/* A Present that blocks for the display returns as a frame is shown, when the queue has room. */
static void fit_blocked_presents(const CaptureStream *stream, double period_ps, StreamFit *fit,
                                 double *scratch)
{
    const double slack_ps = MIN(period_ps / 4, PS_PER_MS);
    size_t count = 0;
    for (size_t i = 0; i < evidence_count(stream); i++) {
        const CaptureFrame *frame = &stream->frames[i];
        scratch[count] = (double)evidence_at(stream, i).displayed_ps - (double)returned_ps(frame);
        count += may_have_waited(stream, i, fit);
    }
    const double usual_ps = count >= FEWEST_FRAMES ? quantile(scratch, count, 0.5) : -period_ps;
    const bool is_steady =
        usual_ps > -period_ps / 3 &&
        quantile(scratch, count, 0.8) - quantile(scratch, count, 0.2) < period_ps / 3;
    size_t blocked = 0;
    count = 0;
    for (size_t i = 0; i < evidence_count(stream); i++) {
        const CaptureFrame *frame = &stream->frames[i];
        const double return_ps = (double)returned_ps(frame);
        blocked += is_synced(stream, i, fit) && present_blocked(frame);
        if (may_have_waited(stream, i, fit)) {
            const uint32_t after = outstanding_at(stream, i, return_ps + slack_ps);
            scratch[count] = after + 1;
            count += (is_steady && present_blocked_long(frame, period_ps)) ||
                     outstanding_at(stream, i, return_ps - 2 * slack_ps) > after;
        }
    }
    if (count >= FEWEST_FRAMES && 2 * count > blocked) {
        fit->full_queue_ps = is_steady ? (uint64_t)MAX(usual_ps, 1) : 0;
        fit->queued_frames = (uint32_t)MIN(quantile(scratch, count, 0.5), MAX_FRAME_LATENCY);
        fit->blocks_in_present = true;
    }
}

/*
 * Without vsync a Present that blocks mostly waits for the GPU. But if many return just as a frame
 * is shown, with the same number left each time, the limit counts frames until they are shown.
 */
static void fit_unsynced_queue(const CaptureStream *stream, double period_ps, StreamFit *fit,
                               double *scratch)
{
    const double slack_ps = MIN(period_ps / 40, PS_PER_MS / 4.0);
    size_t blocked = 0;
    size_t count = 0;
    for (size_t i = 0; i < evidence_count(stream); i++) {
        const CaptureFrame *frame = &stream->frames[i];
        const double return_ps = (double)returned_ps(frame);
        if (fitted_interval(frame, fit) == 0 && !frame_tore(frame, fit) && present_blocked(frame)) {
            const uint32_t after = outstanding_at(stream, i, return_ps + slack_ps);
            blocked++;
            scratch[count] = after + 1;
            count += outstanding_at(stream, i, return_ps - slack_ps) > after &&
                     was_shown_near(stream, i, return_ps, slack_ps);
        }
    }
    if (count >= FEWEST_FRAMES && 4 * count > blocked && 10 * count > evidence_count(stream) &&
        quantile(scratch, count, 0.2) == quantile(scratch, count, 0.8)) {
        fit->unsynced_frames = (uint32_t)MIN(scratch[count / 2], MAX_FRAME_LATENCY);
        fit->blocks_in_present = true;
    }
}

/* An application that keeps the display's pace and never blocks must wait before its frames. */
static void fit_unseen_waits(const CaptureStream *stream, double period_ps, StreamFit *fit,
                             double *scratch)
{
    size_t count = 0;
    for (size_t i = 1; i < evidence_count(stream); i++) {
        const CaptureFrame *frame = &stream->frames[i];
        const double pace_ps = fitted_interval(frame, fit) * period_ps;
        if (is_synced(stream, i, fit) &&
            fabs((double)(frame->present_ps - frame[-1].present_ps) - pace_ps) < pace_ps / 10) {
            scratch[count++] = outstanding_at(stream, i, (double)frame->present_ps);
        }
    }
    const double mean_ps =
        (double)(stream->frames[evidence_count(stream)].present_ps - stream->frames[0].present_ps) /
        (double)MAX(evidence_count(stream), 1);
    const double pace_ps =
        fitted_interval(&stream->frames[evidence_count(stream)], fit) * period_ps;
    if (count >= FEWEST_FRAMES && 2 * count > evidence_count(stream) && mean_ps < 1.03 * pace_ps) {
        fit->queued_frames = (uint32_t)MAX(quantile(scratch, count, 0.5), 1);
    }
}

/*
 * A frame that completes in step with the display, and over a frame time after it was handed in,
 * waited for a buffer. The frames that are complete and not yet replaced then hold all the buffers.
 */
static void fit_buffers(const CaptureStream *stream, double period_ps, StreamFit *fit,
                        double *scratch)
{
    size_t count = 0;
    for (size_t i = 1; i < evidence_count(stream); i++) {
        const CaptureFrame *frame = &stream->frames[i];
        if (is_synced(stream, i, fit) &&
            is_in_step(frame[-1].gpu_done_ps, frame->gpu_done_ps, period_ps) &&
            frame[-1].gpu_done_ps > returned_ps(frame)) {
            scratch[count++] = outstanding_at(stream, i, (double)frame->gpu_done_ps) + 1;
        }
    }
    if (2 * count > evidence_count(stream)) {
        fit->buffer_count =
            (uint32_t)MIN(MAX(quantile(scratch, count, 0.5), MIN_FLIP_BUFFERS), MAX_BUFFERS);
    }
}

void fit_queue(const CaptureStream *stream, double period_ps, StreamFit *fit, double *scratch)
{
    fit_blocked_presents(stream, period_ps, fit, scratch);
    if (fit->queued_frames == 0) {
        fit_unseen_waits(stream, period_ps, fit, scratch);
    }
    if (fit->queued_frames > 0) {
        fit_buffers(stream, period_ps, fit, scratch);
    } else {
        fit_unsynced_queue(stream, period_ps, fit, scratch);
    }
}
