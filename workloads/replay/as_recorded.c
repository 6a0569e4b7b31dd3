/*
 * A frame's work starts up to one refresh before its recorded completion, and its fence signals at
 * that completion. The recorded times hold the application's waits already, so its swap chain grows
 * instead of blocking. Only when MAX_BUFFERS frames are outstanding does it fall behind.
 */
#include "workloads/replay/emit.h"

/*
 * The time until which a row's frame must stay queued, or 0. A present queue keeps its length until
 * the application stalls, and a capture begins with a queue of unknown length. The recorded display
 * times of the evidence build that queue up. After the evidence, a Present that blocked shows that
 * the queue was full, because an application wakes promptly or late, but never early.
 */
static uint64_t queued_until_ps(const PlayerRow *row)
{
    const Player *player = row->player;
    const CaptureFrame *frame = row->frame;
    const CaptureOutcome outcome = evidence_at(row->stream->place.stream, row->index);
    const DisplayFit *display = row->stream->pace.display;
    if (row_sync_mode(row).interval == 0 || player->config.changes_settings ||
        display->kind != REFRESH_FIXED) {
        return 0;
    }
    const uint64_t period_ps = (uint64_t)display->grid.period_ps;
    if (outcome_has_time(outcome)) {
        return simulated_ps(
            row, MIN(outcome.displayed_ps, frame->gpu_done_ps + MAX_BUFFERS * period_ps));
    }
    if (row->stream->pace.fit->full_queue_ps == 0 ||
        !present_blocked_long(frame, display->grid.period_ps)) {
        return 0;
    }
    return simulated_ps(row, returned_ps(frame) + row->stream->pace.fit->full_queue_ps) -
           period_ps * 2 / 5;
}

/* Reports give the row's own work and waits, since neither is simulated. */
static void emit_recorded_present(ListingBuilder *out, const PlayerRow *row)
{
    const CaptureFrame *frame = row->frame;
    const PlayerStream *stream = row->stream;
    const uint32_t *group_of_row = stream->groups.group_of_row;
    const FrameWork work = work_of_frame(
        &stream->pace, group_of_row ? group_of_row[row->index] : row->index, (WorkCase){0});
    const double fps =
        (stream->pace.limiter_fps > 0 ? stream->pace.limiter_fps : stream->behavior.fps) *
        frame->group_frames;
    PresentStatementArgs *present = emit_present(out, row);
    GIVE(out, present->notes.held_ps, work.held_ps);
    GIVE_UNLESS_ZERO(out, present->queued_ps, queued_until_ps(row));
    GIVE_UNLESS_ZERO(out, present->notes.cpu_ps, work.cpu_ps);
    GIVE_UNLESS_ZERO(out, present->notes.gpu_ps,
                     frame_is_paced(stream->place.stream, row->index) ? 0 : work.gpu_ps);
    GIVE_UNLESS_ZERO(out, present->notes.in_present_ps, frame->in_present_ps);
    GIVE_UNLESS_ZERO(out, present->notes.assumed_ps, row_delay_ps(row));
    GIVE_UNLESS_ZERO(out, present->notes.interval_ps, fps > 0 ? to_ps(1 / fps, PS_PER_S) : 0);
    GIVE_UNLESS_ZERO(out, present->group_frames, frame->group_frames > 1 ? frame->group_frames : 0);
    GIVE_UNLESS_ZERO(out, present->is_generated, frame->is_generated);
}

void emit_as_recorded(ListingBuilder *out, const PlayerRow *row)
{
    const uint64_t ready_ps = simulated_ps(row, row->frame->gpu_done_ps) + row_delay_ps(row);
    const uint64_t present_ps = simulated_ps(row, row->frame->present_ps);
    emit_wait_until(out, MIN(ready_ps - MIN(row->stream->period_ps, ready_ps), present_ps));
    emit_window(out, row, 0);
    emit_wait_for_frames(out, MAX_BUFFERS);
    emit_test_card(out, row, 0);

    SubmitArgs *submit = listing_emit(out, &frame_verbs[VERB_SUBMIT]);
    GIVE(out, submit->ready_ps, ready_ps);

    emit_wait_until(out, present_ps);
    emit_recorded_present(out, row);
}
