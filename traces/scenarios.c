#include "traces/scenarios.h"

#include <stdlib.h>
#include <strings.h>

#include "display/modes.h"
#include "sim/util/text.h"
#include "traces/depth/scenario.h"
#include "traces/desktop/desktop.h"
#include "traces/notification.h"

typedef struct FullScreen {
    Workload workload;
    Application application;
    Notification notification;
    Desktop *desktop;
} FullScreen;

static void toggle(Workload *workload, WorkloadSwitch which)
{
    FullScreen *scene = CONTAINER_OF(workload, FullScreen, workload);
    application_toggle(&scene->application, which);
}

static void destroy(Workload *workload)
{
    FullScreen *scene = CONTAINER_OF(workload, FullScreen, workload);
    notification_stop(&scene->notification);
    desktop_destroy(scene->desktop);
    application_stop(&scene->application);
    free(scene);
}

static Workload *start_full_screen(Machine *machine, const char *name,
                                   const ApplicationConfig *config, bool interrupted, Error *error)
{
    FullScreen *scene = calloc(1, sizeof *scene);
    if (!(scene || FAIL_NO_MEMORY(error)) ||
        !application_start(&scene->application, machine, name, config, error)) {
        free(scene);
        return NULL;
    }
    if (interrupted) {
        notification_start(&scene->notification, machine);
    }
    scene->workload = (Workload){toggle, destroy, &scene->application.stream, .stream_count = 1};
    return &scene->workload;
}

static Workload *start_app(Machine *machine, const ApplicationConfig *config, Error *error)
{
    return start_full_screen(machine, "app", config, false, error);
}

/* Whoever asks for a path wants to watch that path, undisturbed. */
static Workload *start_demo(Machine *machine, const ApplicationConfig *config, Error *error)
{
    return start_full_screen(machine, "demo", config, config->path == PATH_AUTO, error);
}

/* GDI's drawing takes what the blit engine needs, so the GPU time asked for comes on top. */
static Status draw_desktop(void *context, Presenter *presenter, uint64_t gpu_ps, uint64_t scene_ps)
{
    const WorkPacket work = {.duration_ns = low_dword(gpu_ps / PS_PER_NS)};
    Allocation *target = NULL;
    Status status = swap_chain_back_buffer(presenter_chain(presenter), &target);
    if (status == STATUS_SUCCESS) {
        status = device_work(presenter->device, NULL, work);
    }
    if (status == STATUS_SUCCESS) {
        status = device_flush(presenter->device);
    }
    return status == STATUS_SUCCESS ? desktop_draw(context, target, scene_ps) : status;
}

static Workload *start_desktop(Machine *machine, const ApplicationConfig *config, Error *error)
{
    Workload *workload = start_full_screen(machine, "desktop", config, false, error);
    if (!workload) {
        return NULL;
    }
    FullScreen *scene = CONTAINER_OF(workload, FullScreen, workload);
    Application *application = &scene->application;
    const AllocationDesc *size = &presenter_chain(&application->presenter)->back_buffer;
    const Status status = desktop_create(
        application->presenter.device,
        rect_at(0, 0, MAX(size->width, MODE_MIN_SIDE), MAX(size->height, MODE_MIN_SIDE)),
        &scene->desktop);
    if (!status_check(status, "desktop", error)) {
        destroy(workload);
        return NULL;
    }
    application->draw = draw_desktop;
    application->draw_context = scene->desktop;
    return workload;
}

static const Scenario scenarios[] = {
    {"demo", "app, with a pop-up that takes DirectFlip away now and then (unless --path is given)",
     start_demo},
    {"app", "One full-screen application that writes each pixel once a frame", start_app},
    {"desktop", "Overlapping windows, drawn with all six GDI operations", start_desktop},
    {"depth", "A depth buffer, read back from each format and compared", depth_scenario_start},
};

const Scenario *scenario_table(size_t *count)
{
    *count = COUNT_OF(scenarios);
    return scenarios;
}

const Scenario *scenario_find(const char *name, Error *error)
{
    char names[128] = "";
    for (size_t i = 0; i < COUNT_OF(scenarios); i++) {
        if (strcasecmp(name, scenarios[i].name) == 0) {
            return &scenarios[i];
        }
        text_append(names, sizeof names, "%s%s", i ? ", " : "", scenarios[i].name);
    }
    error_set(
        error,
        "there is no scenario \"%.200s\"; give one of %s, or use `flipsim replay` for a capture",
        name, names);
    return NULL;
}
