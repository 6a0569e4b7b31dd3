/*
 * The application's loop, with each frame's own work: wait for the limiter and for room, spend CPU
 * time, hand the GPU its work on the way, and Present.
 */
#include "workloads/replay/track.h"

/* Windows' compositor lets go of a frame of interval 0 long before it is shown, and ours does not.
 */
static uint32_t frame_latency_of(const Take *take)
{
    const Track *track = take->track;
    const ReplayConfig *config = &track->player->config;
    const uint32_t stated = track->place.stream->frame_latency;
    if (config->frame_latency || stated) {
        return config->frame_latency ? config->frame_latency : MIN(stated, MAX_FRAME_LATENCY);
    }
    if (take_sync_mode(take).interval == 0) {
        return MAX_FRAME_LATENCY;
    }
    return track->fit->frame_latency ? track->fit->frame_latency : DEFAULT_FRAME_LATENCY;
}

static FrameWork work_of(const Track *track, size_t index)
{
    const ReplayConfig *config = &track->player->config;
    FrameWork work = work_of_frame(&track->survey, index);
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

static void write_start(const Take *take)
{
    const Track *track = take->track;
    const ReplayConfig *config = &track->player->config;
    if (take->index == 0) {
        const uint64_t first_ps = simulated_ps(track->player, take->frame->present_ps);
        const double fps = config->sets_fps ? config->fps : track->place.stream->fps_limit;
        text_buffer_print(
            take->out, "use fps=%s\nwait until=%s\n",
            text_from_number(fps > 0 ? MIN(MAX(fps, LEAST_FPS), MOST_FPS) : 0).text,
            text_from_time(first_ps - MIN(work_of_frame(&track->survey, 0).cpu_ps, first_ps)).text);
    } else {
        text_buffer_print(take->out, "wait frames=%u rendering=%u\n", frame_latency_of(take),
                          low_dword(MIN(track->survey.gpu_depth, UINT32_MAX)));
    }
    text_buffer_print(
        take->out, "pace %s\n",
        text_from_time(take->index > 0 ? work_of(track, take->index - 1).after_ps : 0).text);
}

/*
 * Streams that ran side by side had shared the GPU already. So only the busiest holds it for its
 * time, and the others' frames just take theirs. So does a delay that the fit found.
 */
void closed_loop_write(const Take *take)
{
    const Track *track = take->track;
    const ReplayConfig *config = &track->player->config;
    const FrameWork work = work_of(track, take->index);
    const bool holds_gpu = !track->place.is_secondary;
    write_start(take);
    text_buffer_print(take->out, "cpu %s\n", text_from_time(work.cpu_ps - work.lead_ps).text);
    take_write_window(take, config->buffers ? config->buffers
                                            : MIN(track->place.stream->buffer_count, MAX_BUFFERS));
    take_write_card(take, holds_gpu ? work.gpu_ps : 0);
    text_buffer_print(take->out, "submit");
    take_write_time(take, "gpu", work.gpu_ps);
    if (take_delay_ps(take) > 0 || !holds_gpu) {
        text_buffer_print(take->out, " delay=%s", text_from_time(take_delay_ps(take)).text);
    }
    text_buffer_print(take->out, "\ncpu %s\n", text_from_time(work.lead_ps).text);
    take_write_present(take);
    take_write_time(take, "gpu", holds_gpu ? 0 : work.gpu_ps);
    text_buffer_print(take->out, "%s\nwait 0\n",
                      take->index + 1 == track->place.stream->frame_count ? " last" : "");
}
