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
    const DisplayFit *display = &player->fitted->display;
    if (row_sync_mode(row).interval == 0 || player->config.changes_settings ||
        display->kind != REFRESH_FIXED) {
        return 0;
    }
    const uint64_t period_ps = (uint64_t)display->grid.period_ps;
    if (outcome_has_time(outcome)) {
        return simulated_ps(
            player, MIN(outcome.displayed_ps, frame->gpu_done_ps + MAX_BUFFERS * period_ps));
    }
    if (row->stream->fit->full_queue_ps == 0 || !present_blocked(frame, display->grid.period_ps)) {
        return 0;
    }
    return simulated_ps(player, frame->present_ps + frame->in_present_ps +
                                    row->stream->fit->full_queue_ps) -
           period_ps * 2 / 5;
}

/* Reports give the row's own times, since the application's work is not simulated. */
static void emit_recorded_present(ListingBuilder *out, const PlayerRow *row)
{
    const CaptureFrame *frame = row->frame;
    const uint64_t held_ps = row->index > 0 ? frame[-1].in_present_ps : 0;
    const uint64_t began_ps = row->index > 0 ? frame[-1].present_ps + held_ps : frame->present_ps;
    const uint64_t cpu_ps = stream_states_work(row->stream->place.stream)
                                ? frame->cpu_busy_ps
                                : frame->present_ps - MIN(began_ps, frame->present_ps);
    PresentStatementArgs *present = emit_present(out, row);
    GIVE(out, present->notes.held_ps, held_ps);
    GIVE_UNLESS_ZERO(out, present->queued_ps, queued_until_ps(row));
    GIVE_UNLESS_ZERO(out, present->notes.cpu_ps, cpu_ps);
    GIVE_UNLESS_ZERO(out, present->notes.gpu_ps, frame->gpu_busy_ps);
    GIVE_UNLESS_ZERO(out, present->notes.in_present_ps, frame->in_present_ps);
    GIVE_UNLESS_ZERO(out, present->notes.assumed_ps, row_delay_ps(row));
}

void emit_as_recorded(ListingBuilder *out, const PlayerRow *row)
{
    const Player *player = row->player;
    const uint64_t ready_ps = simulated_ps(player, row->frame->gpu_done_ps) + row_delay_ps(row);
    const uint64_t present_ps = simulated_ps(player, row->frame->present_ps);
    emit_wait_until(out, MIN(ready_ps - MIN(player->period_ps, ready_ps), present_ps));
    emit_window(out, row, 0);
    emit_wait_for_frames(out, MAX_BUFFERS);
    emit_test_card(out, row, 0);

    SubmitArgs *submit = listing_emit(out, &frame_verbs[VERB_SUBMIT]);
    GIVE(out, submit->ready_ps, ready_ps);

    emit_wait_until(out, present_ps);
    emit_recorded_present(out, row);
}
