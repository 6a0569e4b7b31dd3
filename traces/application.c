#include "traces/application.h"

#include <math.h>

#include "traces/supervisor.h"

#define BACKGROUND_COLOR UINT32_C(0xff3b4252)

static void wait_for_room(void *context)
{
    Application *application = context;
    Event *room = NULL;
    application->wished_ps = machine_sim(application->machine)->now_ps;
    if (swap_chain_waitable(presenter_chain(&application->presenter), &room) == STATUS_SUCCESS) {
        wait_start(&application->room, &room, 1);
    }
}

static void start_frame(void *context)
{
    Application *application = context;
    ApplicationConfig *config = &application->config;
    const uint64_t now_ps = machine_sim(application->machine)->now_ps;
    limiter_start_frame(&application->schedule, now_ps);
    const double hitch_ms = now_ps >= HITCH_AT_PS ? config->hitch_ms : 0;
    config->hitch_ms -= hitch_ms;
    application->notes = (FrameNotes){
        .held_ps = now_ps - application->wished_ps,
        .cpu_ps = to_ps(config->cpu_ms + hitch_ms, PS_PER_MS),
        .gpu_ps = to_ps(config->gpu_ms, PS_PER_MS),
        .interval_ps = limiter_interval_ps(&application->schedule),
    };
    timer_arm_after(&application->present, application->notes.cpu_ps);
}

/*
 * The animation moves by the frame time that the settings lead one to expect. It does not read the
 * clock, so a frame is the same picture on every path.
 */
static uint64_t scene_step_ps(const Application *application)
{
    const ApplicationConfig *config = &application->config;
    const uint64_t working_ps = to_ps(MAX(config->cpu_ms, config->gpu_ms), PS_PER_MS);
    const FlipQueue *display = presenter_chain(&application->presenter)->queue->display;
    const uint64_t synced_ps = config->sync_interval * timing_period_ps(&display->mode);
    return MAX(application->notes.interval_ps, MAX(working_ps, synced_ps));
}

/* Below the part that changes, each buffer is filled once. */
static Status draw_test_card(Application *application, Allocation *target, Rect *dirty)
{
    Presenter *presenter = &application->presenter;
    const PresentQueue *queue = presenter_chain(presenter)->queue;
    const Rect whole = allocation_rect(target);
    const Rect rest = {0, (int32_t)lround(whole.bottom * application->config.damage_pct / 100),
                       whole.right, whole.bottom};
    Status status = STATUS_SUCCESS;
    if (!rect_is_empty(rest) && queue->presented < queue->buffers.count) {
        status = device_fill(presenter->device, target, rest, BACKGROUND_COLOR);
    } else {
        dirty->bottom = rest.top;
    }
    return status == STATUS_SUCCESS
               ? presenter_render_rows(presenter, (uint32_t)rest.top, application->notes.gpu_ps,
                                       application->scene_ps)
               : status;
}

static Status draw_frame(Application *application, Rect *dirty)
{
    Presenter *presenter = &application->presenter;
    Allocation *target = NULL;
    Status status = swap_chain_back_buffer(presenter_chain(presenter), &target);
    if (status != STATUS_SUCCESS) {
        return status;
    }
    *dirty = allocation_rect(target);
    if (machine_sim(application->machine)->now_ps >= application->hangs_at_ps) {
        return device_work(presenter->device, target, (WorkPacket){.spins = true});
    }
    if (!application->draw) {
        return draw_test_card(application, target, dirty);
    }
    /* The drawing waits for a free buffer, which must not count as time on the GPU. */
    status = application->draw(application->draw_context, target, application->scene_ps);
    return status == STATUS_SUCCESS
               ? presenter_render_rows(presenter, 0, application->notes.gpu_ps, 0)
               : status;
}

static void present_frame(void *context)
{
    Application *application = context;
    const ApplicationConfig *config = &application->config;
    Presenter *presenter = &application->presenter;
    Rect dirty;
    presenter_set_path(presenter, config->path);
    Status status = draw_frame(application, &dirty);
    if (status == STATUS_SUCCESS) {
        status =
            presenter_present(presenter, (PresentArgs){config->sync_interval,
                                                       config->tearing ? PRESENT_ALLOW_TEARING : 0,
                                                       &dirty, 1, .notes = application->notes});
    }
    if (supervisor_check(application->machine, presenter->device, status,
                         application->stream->application)) {
        application->scene_ps += scene_step_ps(application);
        timer_arm(&application->limiter, limiter_slot_ps(&application->schedule));
    }
}

StreamInfo application_stream(const char *name, uint32_t index, uint64_t opens_ps)
{
    return (StreamInfo){
        .index = index,
        .application = name,
        .runtime = "DXGI",
        .process_id = index + 1,
        .swap_chain_address = index + 1,
        .opens_ps = opens_ps,
        .closes_ps = NEVER_PS,
    };
}

PresenterDesc application_presenter_desc(const Machine *machine, const ApplicationConfig *config)
{
    const Rect screen = output_rect(&machine->desktop.outputs[config->output]);
    const Size size = config->window;
    const Rect window =
        rect_at(screen.left + ((int32_t)rect_width(screen) - (int32_t)size.width) / 2 +
                    config->window_offset.x,
                screen.top + ((int32_t)rect_height(screen) - (int32_t)size.height) / 2 +
                    config->window_offset.y,
                size.width, size.height);
    return (PresenterDesc){size.width && config->path != PATH_EXCLUSIVE ? window : screen,
                           .output = config->output, .path = config->path,
                           .picture = config->picture};
}

void application_init(Application *application, Machine *machine, StreamInfo *stream,
                      const ApplicationConfig *config)
{
    Sim *sim = machine_sim(machine);
    *application = (Application){*config, machine, stream, .hangs_at_ps = NEVER_PS};
    stream->frame_latency = config->frame_latency;
    stream->buffer_count = config->buffers;
    stream->fps_limit = config->fps;
    stream->output = config->output;
    timer_init(&application->limiter, sim, wait_for_room, application);
    timer_init(&application->present, sim, present_frame, application);
    wait_init(&application->room, sim, (Callback){start_frame, application});
}

Status application_open(Application *application)
{
    Machine *machine = application->machine;
    const ApplicationConfig *config = &application->config;
    application->schedule = (Limiter){config->fps, .catches_up = config->catches_up};
    PresenterDesc desc = application_presenter_desc(machine, config);
    desc.buffers =
        (PresentQueueDesc){.buffer_count = config->buffers, .stream = application->stream};
    const Status status = presenter_open(&application->presenter, machine, &desc);
    return status == STATUS_SUCCESS
               ? swap_chain_set_frame_latency(presenter_chain(&application->presenter),
                                              config->frame_latency)
               : status;
}

void application_run(Application *application)
{
    timer_arm_after(&application->limiter, 0);
}

void application_close(Application *application)
{
    wait_cancel(&application->room);
    timer_cancel(&application->limiter);
    timer_cancel(&application->present);
    presenter_close(&application->presenter);
}

void application_toggle(ApplicationConfig *config, WorkloadSwitch which)
{
    if (which == SWITCH_DIRECT_FLIP) {
        config->path = path_toggled(config->path);
    } else {
        config->tearing = config->sync_interval != 0;
        config->sync_interval = config->tearing ? 0 : 1;
    }
}
