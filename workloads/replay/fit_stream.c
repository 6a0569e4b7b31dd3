#include <math.h>
#include <stdlib.h>

#include "workloads/replay/fit.h"

#define DELAY_STEP_PS (100 * PS_PER_US)
/* A real flip must be made about this long before its blank. */
#define FLIP_MARGIN_PS (100 * PS_PER_US)

enum {
    FEWEST_FRAMES = 3,
    MAX_DELAY_REFRESHES = 4,
};

SyncMode sync_mode_of(const CaptureFrame *frame, SyncOverride sync)
{
    const uint32_t asked = recorded_interval(frame);
    if (sync == SYNC_AS_ASKED) {
        return (SyncMode){asked, frame->allows_tearing && asked == 0};
    }
    return (SyncMode){sync == SYNC_FORCED_ON ? MAX(asked, 1) : 0, sync == SYNC_TORE};
}

/* The time at which a frame could be shown if no other frame were queued. */
static double slot_ps(const DisplayFit *display, const CaptureFrame *frame, FlipFit fit)
{
    const double ready_ps = (double)(frame->gpu_done_ps + fit.delay_ps);
    if (recorded_flip_type(frame) == FLIP_TYPE_COMPOSED) {
        return grid_next_ps(display->grid, ready_ps - display->cutoff_ps) + display->grid.period_ps;
    }
    return sync_mode_of(frame, fit.sync).tears || display->kind == REFRESH_VARIABLE
               ? ready_ps
               : grid_next_ps(display->grid, ready_ps);
}

static bool explains(const CaptureStream *stream, size_t index, const DisplayFit *display,
                     FlipFit fit, double previous_ps)
{
    const CaptureFrame *frame = &stream->frames[index];
    const CaptureOutcome outcome = evidence_at(stream, index);
    const SyncMode sync = sync_mode_of(frame, fit.sync);
    const double period_ps = display->grid.period_ps;
    const bool tears = sync.tears && recorded_flip_type(frame) != FLIP_TYPE_COMPOSED;
    const double shown_ps = MAX(slot_ps(display, frame, fit),
                                previous_ps + (tears ? 0 : MAX(sync.interval, 1) * period_ps));
    const bool dropped = sync.interval == 0 && !tears &&
                         slot_ps(display, frame + 1, fit) < shown_ps + PS_PER_MS / 2.0;
    if (dropped || outcome.fate == FRAME_DROPPED) {
        return dropped && outcome.fate == FRAME_DROPPED;
    }
    return fabs(shown_ps - (double)outcome.displayed_ps) < MIN(PS_PER_MS / 2.0, period_ps / 4);
}

Agreement agreement_of(const CaptureStream *stream, const DisplayFit *display, FlipType type,
                       FlipFit fit)
{
    const size_t end = evidence_count(stream);
    Agreement agreement = {0};
    double previous_ps = -INFINITY;
    for (size_t i = end - MIN(end, MAX_FRAMES_JUDGED); i < end; i++) {
        const CaptureOutcome outcome = evidence_at(stream, i);
        if (recorded_flip_type(&stream->frames[i]) == type && !frame_is_paced(stream, i) &&
            (outcome.fate == FRAME_DROPPED || outcome_has_time(outcome))) {
            agreement.frames++;
            agreement.explained += explains(stream, i, display, fit, previous_ps);
        }
        previous_ps = outcome_has_time(outcome) ? (double)outcome.displayed_ps : previous_ps;
    }
    return agreement;
}

typedef struct Candidate {
    FlipFit fit;
    size_t explained;
} Candidate;

/*
 * Returns the middle of the first range of delays that explain the most frames, or 0 if that does
 * about as well.
 */
static Candidate best_delay(const CaptureStream *stream, const DisplayFit *display, FlipType type,
                            SyncOverride sync, double longest_ps)
{
    Candidate best = {{sync, 0}, 0};
    uint64_t last_ps = 0;
    for (uint64_t delay_ps = 0; (double)delay_ps < longest_ps; delay_ps += DELAY_STEP_PS) {
        const size_t explained =
            agreement_of(stream, display, type, (FlipFit){sync, delay_ps}).explained;
        if (explained > best.explained) {
            best = (Candidate){{sync, delay_ps}, explained};
            last_ps = delay_ps;
        } else if (explained == best.explained && delay_ps == last_ps + DELAY_STEP_PS) {
            last_ps = delay_ps;
        }
    }
    const Agreement prompt = agreement_of(stream, display, type, (FlipFit){sync, 0});
    best.fit.delay_ps = (best.fit.delay_ps + last_ps) / 2;
    const bool waits_for_blanks = display->kind == REFRESH_FIXED && sync != SYNC_TORE &&
                                  (sync != SYNC_AS_ASKED || type != FLIP_TYPE_IMMEDIATE);
    const bool is_needed =
        best.explained > prompt.explained + (waits_for_blanks ? 0 : prompt.frames / 50);
    return is_needed ? best : (Candidate){{sync, 0}, prompt.explained};
}

/* On a guessed grid, frames that wait for a blank could be explained only by chance. */
static bool can_judge(SyncOverride sync, FlipType type, const DisplayFit *display)
{
    if (sync == SYNC_FORCED_OFF || sync == SYNC_FORCED_ON) {
        return display->kind != REFRESH_UNKNOWN;
    }
    return sync != SYNC_TORE || type != FLIP_TYPE_COMPOSED;
}

/*
 * The longest delay to try. Metering holds flips by itself. With vsync and no GPU times a standing
 * queue looks like a delay of whole refreshes, but the queue drains at a hitch and a delay would
 * not.
 */
static double longest_delay_ps(const CaptureStream *stream, const DisplayFit *display,
                               FlipType type, SyncOverride sync)
{
    const CaptureFrame *last = &stream->frames[evidence_count(stream) - 1];
    if (display->is_metered && type != FLIP_TYPE_COMPOSED) {
        return DELAY_STEP_PS;
    }
    return sync_mode_of(last, sync).interval > 0 && !stream_has_gpu_times(stream)
               ? display->grid.period_ps
               : MAX(MAX_DELAY_REFRESHES * display->grid.period_ps, 50.0 * PS_PER_MS);
}

/* The documented behaviour stands unless another explains clearly more. */
static FlipFit fit_flip_type(const CaptureStream *stream, const DisplayFit *display, FlipType type)
{
    Candidate best = {{SYNC_AS_ASKED, 0}, 0};
    const Agreement plain = agreement_of(stream, display, type, best.fit);
    best.explained = plain.explained;
    const bool knows_blanks = display->kind != REFRESH_UNKNOWN || type == FLIP_TYPE_IMMEDIATE;
    if (plain.frames < FEWEST_FRAMES || !knows_blanks) {
        return best.fit;
    }
    if (type == FLIP_TYPE_IMMEDIATE && display->holds_tearing) {
        return (FlipFit){SYNC_FORCED_ON, 0};
    }
    const FlipFit margin = {SYNC_AS_ASKED, FLIP_MARGIN_PS};
    if (type == FLIP_TYPE_VSYNC && display->kind == REFRESH_FIXED &&
        agreement_of(stream, display, type, margin).explained > best.explained) {
        best = (Candidate){margin, agreement_of(stream, display, type, margin).explained};
    }
    const size_t clear_lead = MAX(plain.frames / 10, FEWEST_FRAMES - 1);
    for (SyncOverride sync = 0; sync < SYNC_OVERRIDE_COUNT; sync++) {
        const size_t lead = sync == SYNC_AS_ASKED && !stream_has_gpu_times(stream) ? 1 : clear_lead;
        /* A full queue also looks like a long delay, or like frames that are never superseded. */
        const bool may_tie = sync == SYNC_FORCED_ON &&
                             (best.fit.sync == SYNC_FORCED_OFF || type == FLIP_TYPE_IMMEDIATE) &&
                             (best.fit.delay_ps > 0 ||
                              (best.fit.sync == SYNC_FORCED_OFF && type == FLIP_TYPE_IMMEDIATE));
        if ((best.explained + lead > plain.frames && !may_tie) || !can_judge(sync, type, display)) {
            continue;
        }
        const Candidate candidate =
            best_delay(stream, display, type, sync, longest_delay_ps(stream, display, type, sync));
        if (candidate.explained >= best.explained + lead ||
            (may_tie && candidate.explained + plain.frames / 200 >= best.explained &&
             candidate.fit.delay_ps <= best.fit.delay_ps)) {
            best = candidate;
        }
    }
    return best.fit;
}

bool fit_stream(const CaptureStream *stream, const DisplayFit *display, StreamFit *fit)
{
    *fit = (StreamFit){.display = fit->display};
    for (FlipType type = 0; type < FLIP_TYPE_COUNT; type++) {
        fit->flips[type] = fit_flip_type(stream, display, type);
    }
    double *scratch = calloc(evidence_count(stream) + 1, sizeof *scratch);
    if (scratch && display->kind != REFRESH_UNKNOWN) {
        fit_queue(stream, display->grid.period_ps, fit, scratch);
    }
    free(scratch);
    return scratch != NULL;
}
