/*
 * The application's loop, with each frame's own work: wait for the limiter and for room, spend CPU
 * time, hand the GPU its work on the way, and Present.
 */
#include "traces/replay/track.h"

/* A WORK packet counts nanoseconds in 32 bits. */
#define LONGEST_WORK_PS (4 * PS_PER_S)

static TrackStep wait_for_room, start_frame, submit, present;

/* Windows' compositor lets go of a frame of interval 0 long before it is shown, and ours does not.
 */
static uint32_t frame_latency_of(const Track *track)
{
    const ReplayConfig *config = &track->player->config;
    const uint32_t stated = track->place.stream->frame_latency;
    if (config->frame_latency || stated) {
        return config->frame_latency ? config->frame_latency : MIN(stated, MAX_FRAME_LATENCY);
    }
    if (track_sync_mode(track).interval == 0) {
        return MAX_FRAME_LATENCY;
    }
    return track->fit->frame_latency ? track->fit->frame_latency : DEFAULT_FRAME_LATENCY;
}

static FrameWork work_of(const Track *track)
{
    const ReplayConfig *config = &track->player->config;
    FrameWork work = work_of_frame(&track->survey, track->next);
    if (config->sets_cpu) {
        work = (FrameWork){to_ps(config->cpu_ms, PS_PER_MS), .gpu_ps = work.gpu_ps};
    }
    if (config->sets_gpu) {
        work.gpu_ps = to_ps(config->gpu_ms, PS_PER_MS);
        work.lead_ps = 0;
    }
    work.gpu_ps = MIN(work.gpu_ps, LONGEST_WORK_PS);
    return work;
}

static Status wait_for_room(Track *track)
{
    const SwapChain *chain = presenter_chain(&track->presenter);
    track->waiting_since_ps = MIN(track->waiting_since_ps, track_now_ps(track));
    track->blocked = chain && (chain->queue->outstanding >= frame_latency_of(track) ||
                               track->next - track->rendered >= track->survey.gpu_depth);
    if (track->blocked) {
        return STATUS_SUCCESS;
    }
    const uint64_t after_ps = track->work.after_ps;
    track->work = work_of(track);
    track->notes = (FrameNotes){.held_ps = track_now_ps(track) - track->waiting_since_ps};
    track->waiting_since_ps = NEVER_PS;
    return track_go_to(track, start_frame,
                       MAX(track_now_ps(track) + after_ps, limiter_slot_ps(&track->limiter)));
}

static Status start_frame(Track *track)
{
    const FrameWork *work = &track->work;
    limiter_start_frame(&track->limiter, track_now_ps(track));
    track->notes.cpu_ps = work->cpu_ps;
    track->notes.gpu_ps = work->gpu_ps;
    track->notes.interval_ps = limiter_interval_ps(&track->limiter);
    return track_go_to(track, submit, track_now_ps(track) + work->cpu_ps - work->lead_ps);
}

/*
 * Streams that ran side by side had shared the GPU already. So only the busiest holds it for its
 * time, and the others' frames just take theirs. So does a delay that the fit found.
 */
static Status submit(Track *track)
{
    const ReplayConfig *config = &track->player->config;
    const uint32_t stated = MIN(track->place.stream->buffer_count, MAX_BUFFERS);
    const bool holds_gpu = !track->place.is_bystander;
    Presenter *presenter = &track->presenter;
    Status status = track_prepare_frame(track, config->buffers ? config->buffers : stated);
    if (status == STATUS_SUCCESS) {
        status = presenter_render(presenter, holds_gpu ? track->work.gpu_ps : 0,
                                  track_frame(track)->present_ps);
    }
    track->gpu_free_ps = MAX(track->gpu_free_ps, track_now_ps(track)) + track->work.gpu_ps;
    const uint64_t delay_ps = track_delay_ps(track);
    const uint64_t ready_ps = delay_ps || !holds_gpu ? track->gpu_free_ps + delay_ps : 0;
    track_go_to(track, present, track_now_ps(track) + track->work.lead_ps);
    return status == STATUS_SUCCESS ? swap_chain_submit_early(presenter_chain(presenter), ready_ps)
                                    : status;
}

static Status present(Track *track)
{
    const Status status = track_present(track, (PresentArgs){.notes = track->notes});
    const bool more = track->next < track->place.stream->frame_count;
    track_go_to(track, more ? wait_for_room : track_drain, 0);
    return status;
}

Status closed_loop_start(Track *track)
{
    const Player *player = track->player;
    if (!work_survey(&track->survey, track->place.stream, track->fit, &player->recording->display,
                     track->place.is_bystander ? 0 : player->config.blit_ps)) {
        return STATUS_NO_MEMORY;
    }
    const uint64_t first_ps = simulated_ps(player, track_frame(track)->present_ps);
    track->limiter.fps =
        player->config.sets_fps ? player->config.fps : track->place.stream->fps_limit;
    track->waiting_since_ps = NEVER_PS;
    return track_go_to(track, wait_for_room,
                       first_ps - MIN(work_of_frame(&track->survey, 0).cpu_ps, first_ps));
}
