/*
 * A frame's work starts up to one refresh before its recorded completion, and its fence signals at
 * that completion. The recorded times hold the application's waits already, so its swap chain grows
 * instead of blocking. Only when MAX_BUFFERS frames are outstanding does it fall behind.
 */
#include "traces/replay/track.h"

static TrackStep render, present;

static uint64_t ready_ps(const Track *track)
{
    return simulated_ps(track->player, track_frame(track)->gpu_done_ps) + track_delay_ps(track);
}

Status as_recorded_start(Track *track)
{
    if (track->next == track->place.stream->frame_count) {
        return track_go_to(track, track_drain, 0);
    }
    const uint64_t lead_ps = MIN(machine_period_ps(track->player->machine), ready_ps(track));
    return track_go_to(track, render,
                       MIN(ready_ps(track) - lead_ps,
                           simulated_ps(track->player, track_frame(track)->present_ps)));
}

static Status render(Track *track)
{
    Presenter *presenter = &track->presenter;
    Status status = track_prepare_frame(track, 0);
    track->blocked =
        status == STATUS_SUCCESS && presenter_chain(presenter)->queue->outstanding >= MAX_BUFFERS;
    if (status != STATUS_SUCCESS || track->blocked) {
        return status;
    }
    status = presenter_render(presenter, 0, track_frame(track)->present_ps);
    track_go_to(track, present, simulated_ps(track->player, track_frame(track)->present_ps));
    return status == STATUS_SUCCESS
               ? swap_chain_submit_early(presenter_chain(presenter), ready_ps(track))
               : status;
}

/*
 * A standing queue keeps its length until the application stalls, and a capture begins with one of
 * unknown length. The evidence fills it. Later, a Present that blocked shows that it was full: the
 * application wakes promptly or late, but never early.
 */
static uint64_t queued_until_ps(const Track *track)
{
    const Player *player = track->player;
    const CaptureFrame *frame = track_frame(track);
    const CaptureOutcome outcome = evidence_at(track->place.stream, track->next);
    const DisplayFit *display = &player->recording->display;
    if (track_sync_mode(track).interval == 0 || player->config.changes_settings ||
        display->kind != REFRESH_FIXED) {
        return 0;
    }
    const uint64_t period_ps = (uint64_t)display->grid.period_ps;
    if (outcome_has_time(outcome)) {
        return simulated_ps(
            player, MIN(outcome.displayed_ps, frame->gpu_done_ps + MAX_BUFFERS * period_ps));
    }
    if (track->fit->full_queue_ps == 0 || !present_blocked(frame, display->grid.period_ps)) {
        return 0;
    }
    return simulated_ps(player,
                        frame->present_ps + frame->in_present_ps + track->fit->full_queue_ps) -
           period_ps * 2 / 5;
}

static Status present(Track *track)
{
    const CaptureFrame *frame = track_frame(track);
    const uint64_t began_ps =
        track->next > 0 ? frame[-1].present_ps + frame[-1].in_present_ps : frame->present_ps;
    const FrameNotes notes = {
        .held_ps = track->next > 0 ? frame[-1].in_present_ps : 0,
        .cpu_ps = stream_states_work(track->place.stream)
                      ? frame->cpu_busy_ps
                      : frame->present_ps - MIN(began_ps, frame->present_ps),
        .gpu_ps = frame->gpu_busy_ps,
        .in_present_ps = frame->in_present_ps,
        .assumed_ps = track_delay_ps(track),
    };
    const Status status =
        track_present(track, (PresentArgs){.target_ps = queued_until_ps(track), .notes = notes});
    return status == STATUS_SUCCESS ? as_recorded_start(track) : status;
}
