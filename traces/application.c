#include "traces/application.h"

static uint64_t limiter_slot_ps(const Application *application)
{
    const double fps = application->config.fps;
    return application->cadence_ps +
           (fps > 0 ? to_ps((double)application->cadence_frames / fps, PS_PER_S) : 0);
}

static void start_frame(void *context)
{
    Application *application = context;
    const PresentQueue *queue = presenter_chain(&application->presenter)->queue;
    application->blocked = queue->outstanding >= application->config.frame_latency;
    if (application->blocked) {
        return;
    }
    /* A frame that starts late starts a new cadence: the limiter does not catch up. */
    const uint64_t now_ps = machine_sim(application->machine)->now_ps;
    if (now_ps > limiter_slot_ps(application)) {
        application->cadence_ps = now_ps;
        application->cadence_frames = 0;
    }
    application->cadence_frames++;
    timer_arm_after(&application->present, to_ps(application->config.cpu_ms, PS_PER_MS));
}

/*
 * The animation moves by the frame time that the settings lead one to expect. It does not read the
 * clock, so a frame is the same picture on every path.
 */
static uint64_t scene_step_ps(const Application *application)
{
    const ApplicationConfig *config = &application->config;
    const uint64_t limited_ps = config->fps > 0 ? to_ps(1 / config->fps, PS_PER_S) : 0;
    const uint64_t working_ps = to_ps(MAX(config->cpu_ms, config->gpu_ms), PS_PER_MS);
    const uint64_t synced_ps = config->sync_interval * machine_period_ps(application->machine);
    return MAX(limited_ps, MAX(working_ps, synced_ps));
}

static Status draw_test_card(void *context, Presenter *presenter, uint64_t gpu_ps,
                             uint64_t scene_ps)
{
    (void)context;
    return presenter_render(presenter, gpu_ps, scene_ps);
}

static void present_frame(void *context)
{
    Application *application = context;
    const ApplicationConfig *config = &application->config;
    Presenter *presenter = &application->presenter;
    const PresentArgs args = {config->sync_interval,
                              .allow_tearing = config->tearing && config->sync_interval == 0};
    presenter_set_path(presenter, config->path);
    Status status = application->draw(application->draw_context, presenter,
                                      to_ps(config->gpu_ms, PS_PER_MS), application->scene_ps);
    if (status == STATUS_SUCCESS) {
        status = swap_chain_present(presenter_chain(presenter), &args);
    }
    if (workload_check(application->machine, status, application->stream.application)) {
        application->scene_ps += scene_step_ps(application);
        timer_arm(&application->start, limiter_slot_ps(application));
    }
}

static void frame_retired(void *context, const FrameRecord *record)
{
    Application *application = context;
    (void)record;
    if (application->blocked) {
        timer_arm_after(&application->start, 0);
    }
}

bool application_start(Application *application, Machine *machine, const char *name,
                       const ApplicationConfig *config, Error *error)
{
    Sim *sim = machine_sim(machine);
    *application = (Application){
        .config = *config,
        .machine = machine,
        .draw = draw_test_card,
        .stream = {.application = name,
                   .runtime = "DXGI",
                   .process_id = 1,
                   .swap_chain_address = 1,
                   .opens_ps = sim->now_ps,
                   .closes_ps = NEVER_PS},
    };
    const PresenterDesc desc = {
        .rect = machine_screen(machine),
        .path = config->path,
        .picture = config->picture,
        .buffers = {.buffer_count = config->buffers,
                    .stream = &application->stream,
                    .retired = frame_retired,
                    .context = application},
    };
    if (!status_check(presenter_open(&application->presenter, machine, &desc), name, error)) {
        return false;
    }
    timer_init(&application->start, sim, start_frame, application);
    timer_init(&application->present, sim, present_frame, application);
    timer_arm_after(&application->start, 0);
    return true;
}

void application_stop(Application *application)
{
    presenter_close(&application->presenter);
    timer_cancel(&application->start);
    timer_cancel(&application->present);
}

void application_toggle(Application *application, WorkloadSwitch which)
{
    ApplicationConfig *config = &application->config;
    if (which == SWITCH_DIRECT_FLIP) {
        config->path = path_toggled(config->path);
    } else {
        config->tearing = config->sync_interval != 0;
        config->sync_interval = config->tearing ? 0 : 1;
    }
}
