/*
 * A frame's work starts up to one refresh before its recorded completion, and its fence signals at
 * that completion. The recorded times hold the application's waits already, so its swap chain grows
 * instead of blocking. Only when MAX_BUFFERS frames are outstanding does it fall behind.
 */
#include "workloads/replay/track.h"

/*
 * A standing queue keeps its length until the application stalls, and a capture begins with one of
 * unknown length. The evidence fills it. Later, a Present that blocked shows that it was full: the
 * application wakes promptly or late, but never early.
 */
static uint64_t queued_until_ps(const Take *take)
{
    const Track *track = take->track;
    const Player *player = track->player;
    const CaptureFrame *frame = take->frame;
    const CaptureOutcome outcome = evidence_at(track->place.stream, take->index);
    const DisplayFit *display = &player->recording->display;
    if (take_sync_mode(take).interval == 0 || player->config.changes_settings ||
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

static void write_present(const Take *take)
{
    const CaptureFrame *frame = take->frame;
    const uint64_t held_ps = take->index > 0 ? frame[-1].in_present_ps : 0;
    const uint64_t began_ps = take->index > 0 ? frame[-1].present_ps + held_ps : frame->present_ps;
    take_write_present(take);
    take_write_time(take, "queued", queued_until_ps(take));
    text_buffer_print(take->out, " held=%s", text_from_time(held_ps).text);
    take_write_time(take, "cpu",
                    stream_states_work(take->track->place.stream)
                        ? frame->cpu_busy_ps
                        : frame->present_ps - MIN(began_ps, frame->present_ps));
    take_write_time(take, "gpu", frame->gpu_busy_ps);
    take_write_time(take, "in-present", frame->in_present_ps);
    take_write_time(take, "assumed", take_delay_ps(take));
    text_buffer_print(take->out, "\n");
}

void as_recorded_write(const Take *take)
{
    const Player *player = take->track->player;
    const uint64_t ready_ps = simulated_ps(player, take->frame->gpu_done_ps) + take_delay_ps(take);
    const uint64_t present_ps = simulated_ps(player, take->frame->present_ps);
    text_buffer_print(
        take->out, "wait until=%s\n",
        text_from_time(MIN(ready_ps - MIN(player->period_ps, ready_ps), present_ps)).text);
    take_write_window(take, 0);
    text_buffer_print(take->out, "wait frames=%d\n", MAX_BUFFERS);
    take_write_card(take, 0);
    text_buffer_print(take->out, "submit ready=%s\nwait until=%s\n", text_from_time(ready_ps).text,
                      text_from_time(present_ps).text);
    write_present(take);
}
