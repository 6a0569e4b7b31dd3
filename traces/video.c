#include "traces/video.h"

#include <math.h>

#include "traces/supervisor.h"

enum {
    DEFAULT_FPS = 24,
    /* A batch is decoded while this many frames of the last are still to be shown. */
    LEAD_FRAMES = 2,
};

static uint64_t frame_ps(const Video *video, uint64_t frame)
{
    return video->first_ps + to_ps((double)frame / video->config.fps, PS_PER_S);
}

static Status present_frame(Video *video)
{
    Presenter *presenter = &video->presenter;
    const uint64_t target_ps = frame_ps(video, video->next_frame);
    const uint64_t interval_ps = frame_ps(video, 1) - video->first_ps;
    const Status status = presenter_render(presenter, to_ps(video->config.gpu_ms, PS_PER_MS),
                                           target_ps - video->first_ps);
    /* A film that is faster than the display has to lose frames. */
    const PresentArgs args = {interval_ps >= machine_period_ps(presenter->machine),
                              .target_ps = target_ps, .quiet = video->batch_frames > 1,
                              .notes.interval_ps = interval_ps};
    return status == STATUS_SUCCESS ? presenter_present(presenter, args) : status;
}

static void decode_batch(void *context)
{
    Video *video = context;

    const PresentQueue *queue = presenter_chain(&video->presenter)->queue;
    presenter_set_path(&video->presenter, video->config.path);
    flip_queue_poll(queue->display);
    for (uint32_t i = 0; i < video->batch_frames; i++, video->next_frame++) {
        /* A player that has fallen behind skips. */
        if (queue->outstanding < MAX_FRAME_LATENCY &&
            !supervisor_check(video->machine, video->presenter.device, present_frame(video),
                              video->stream->application)) {
            return;
        }
    }
    timer_arm(&video->decode, frame_ps(video, video->next_frame) - video->first_ps);
}

void video_init(Video *video, Machine *machine, const StreamInfo *stream,
                const ApplicationConfig *config)
{
    Sim *sim = machine_sim(machine);
    const uint32_t depth = MIN(machine->kernel.adapter.max_queued_flips, MAX_BUFFERS - 2);
    *video = (Video){*config, machine, stream,
                     .batch_frames = MAX(depth, LEAD_FRAMES + 1) - LEAD_FRAMES};
    video->config.fps = config->fps > 0 ? config->fps : DEFAULT_FPS;
    /* An eighth of a refresh keeps film's targets from falling midway between two blanks. */
    const uint64_t period_ps = machine_period_ps(machine);
    video->first_ps = MAX(frame_ps(video, LEAD_FRAMES), 3 * period_ps) + period_ps / 8;

    timer_init(&video->decode, sim, decode_batch, video);
}

Status video_open(Video *video)
{
    Machine *machine = video->machine;
    video->next_frame =
        (uint64_t)ceil(from_ps(machine_sim(machine)->now_ps, PS_PER_S) * video->config.fps);
    PresenterDesc desc = application_presenter_desc(machine, &video->config);
    desc.picture.format = desc.picture.format ? desc.picture.format : FORMAT_NV12;
    desc.buffers = (PresentQueueDesc){.buffer_count = video->batch_frames + LEAD_FRAMES + 1,
                                      .buffer_limit = MAX_BUFFERS,
                                      .stream = video->stream};
    const Status status = presenter_open(&video->presenter, machine, &desc);
    if (status == STATUS_SUCCESS) {
        timer_arm_after(&video->decode, 0);
    }
    return status;
}

void video_close(Video *video)
{
    timer_cancel(&video->decode);
    presenter_close(&video->presenter);
}
