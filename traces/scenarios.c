#include "traces/scenarios.h"

#include <stdlib.h>
#include <strings.h>

#include "display/modes.h"
#include "sim/util/text.h"
#include "traces/copier.h"
#include "traces/depth/scenario.h"
#include "traces/notification.h"
#include "traces/still.h"
#include "traces/video.h"

/* What a scenario puts on the stage. */
enum {
    WITH_APPLICATION = 1 << 0,
    DRAWN_BY_GDI = 1 << 1,
    WITH_VIDEO = 1 << 2,
    WITH_NOTIFICATION = 1 << 3,
    WITH_BACKDROP = 1 << 4,
    WITH_POINTER = 1 << 5,
    POINTER_WANDERS = 1 << 6,
    WITH_COPIER = 1 << 7,
};

typedef struct Stage {
    Workload workload;
    Application application;
    Desktop *desktop;
    Video video;
    Notification notification;
    Backdrop backdrop;
    Pointer pointer;
    Copier copier;
} Stage;

static void toggle(Workload *workload, WorkloadSwitch which)
{
    Stage *stage = CONTAINER_OF(workload, Stage, workload);
    application_toggle(&stage->application.config, which);
    application_toggle(&stage->video.config, which);
}

static void destroy(Workload *workload)
{
    Stage *stage = CONTAINER_OF(workload, Stage, workload);
    copier_stop(&stage->copier);
    pointer_stop(&stage->pointer);
    backdrop_stop(&stage->backdrop);
    notification_stop(&stage->notification);
    video_stop(&stage->video);
    desktop_destroy(stage->desktop);
    application_close(&stage->application);
    free(stage);
}

static Status draw_desktop(void *desktop, Allocation *target, uint64_t scene_ps)
{
    return desktop_draw(desktop, target, scene_ps);
}

static Status start_application(Stage *stage, Machine *machine, const char *name,
                                const ApplicationConfig *config, bool by_gdi)
{
    Application *application = &stage->application;
    Status status = application_open(application, machine, name, config);
    if (status == STATUS_SUCCESS && by_gdi) {
        const AllocationDesc *size = &presenter_chain(&application->presenter)->back_buffer;
        status = desktop_create(
            application->presenter.device,
            rect_at(0, 0, MAX(size->width, MODE_MIN_SIDE), MAX(size->height, MODE_MIN_SIDE)),
            &stage->desktop);
        application->stream.frame_latency = 0; /* its GPU work is more than it can state */
application->draw = draw_desktop;
        application->draw_context = stage->desktop;
    }
    application_run(application);
    stage->workload.streams = &application->stream;
    return status;
}

static Status set_stage(Stage *stage, Machine *machine, const char *name,
                        const ApplicationConfig *config, unsigned parts)
{
    Status status =
        parts & WITH_BACKDROP ? backdrop_start(&stage->backdrop, machine) : STATUS_SUCCESS;
    if (status == STATUS_SUCCESS && parts & WITH_APPLICATION) {
        status = start_application(stage, machine, name, config, parts & DRAWN_BY_GDI);
    }
    if (status == STATUS_SUCCESS && parts & WITH_VIDEO) {
        status = video_start(&stage->video, machine, config);
        stage->workload.streams = &stage->video.stream;
    }
    if (status == STATUS_SUCCESS && parts & WITH_POINTER) {
        status = pointer_start(&stage->pointer, machine, parts & POINTER_WANDERS);
    }
    if (status == STATUS_SUCCESS && parts & WITH_COPIER) {
        status = copier_start(&stage->copier, machine);
    }
    if (parts & WITH_NOTIFICATION) {
        notification_start(&stage->notification, machine);
    }
    stage->workload.stream_count = stage->workload.streams != NULL;
    return status;
}

static Workload *start(Machine *machine, const char *name, const ApplicationConfig *config,
                       unsigned parts, Error *error)
{
    Stage *stage = calloc(1, sizeof *stage);
    if (!stage) {
        error_set(error, NO_MEMORY_TEXT);
        return NULL;
    }
    stage->workload = (Workload){.toggle = toggle, .destroy = destroy};
    if (!status_check(set_stage(stage, machine, name, config, parts), name, error)) {
        destroy(&stage->workload);
        return NULL;
    }
    return &stage->workload;
}

static Workload *start_app(Machine *machine, const ApplicationConfig *config, Error *error)
{
    return start(machine, "app", config, WITH_APPLICATION, error);
}

/* Whoever asks for a path wants to watch that path, undisturbed. */
static Workload *start_demo(Machine *machine, const ApplicationConfig *config, Error *error)
{
    const unsigned popup = config->path == PATH_AUTO ? WITH_NOTIFICATION : 0;
    return start(machine, "demo", config, WITH_APPLICATION | popup, error);
}

static Workload *start_game(Machine *machine, const ApplicationConfig *config, Error *error)
{
    return start(machine, "game", config, WITH_APPLICATION | WITH_NOTIFICATION, error);
}

static Workload *start_desktop(Machine *machine, const ApplicationConfig *config, Error *error)
{
    return start(machine, "desktop", config, WITH_APPLICATION | DRAWN_BY_GDI, error);
}

static Workload *start_video(Machine *machine, const ApplicationConfig *config, Error *error)
{
    return start(machine, "video", config, WITH_VIDEO, error);
}

static Workload *start_video_window(Machine *machine, const ApplicationConfig *config, Error *error)
{
    const Rect screen = machine_screen(machine);
    ApplicationConfig windowed = *config;
    if (!windowed.window.width) {
        windowed.window = (Size){rect_width(screen) / 3 * 2, rect_height(screen) / 3 * 2};
    }
    return start(machine, "video", &windowed,
                 WITH_VIDEO | WITH_BACKDROP | WITH_POINTER | POINTER_WANDERS, error);
}

static Workload *start_idle(Machine *machine, const ApplicationConfig *config, Error *error)
{
    return start(machine, "idle", config, WITH_BACKDROP | WITH_POINTER, error);
}

static Workload *start_contention(Machine *machine, const ApplicationConfig *config, Error *error)
{
    return start(machine, "contention", config, WITH_BACKDROP | WITH_COPIER, error);
}

static const Scenario scenarios[] = {
    {"demo", "game, but with no pop-up if --path is given", start_demo},
    {"app", "One full-screen application that writes each pixel once a frame", start_app},
    {"game", "app, with a notification over it for two seconds in every six", start_game},
    {"video", "Full-screen NV12 video, at 24 fps unless --fps is given", start_video},
    {"video-window", "The same in a window on a still desktop, with a moving pointer",
     start_video_window},
    {"desktop", "Overlapping windows, drawn with all six GDI operations", start_desktop},
    {"idle", "A desktop on which nothing happens", start_idle},
    {"contention", "Scan-out beside a copy that takes all the bandwidth it can", start_contention},
    {"depth", "A depth buffer, read back from each format and compared", depth_scenario_start},
};

const Scenario *scenario_table(size_t *count)
{
    *count = COUNT_OF(scenarios);
    return scenarios;
}

const Scenario *scenario_find(const char *name, Error *error)
{
    char names[256] = "";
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
