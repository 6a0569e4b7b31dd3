#include "traces/scenarios.h"

#include <stdlib.h>
#include <strings.h>

#include "sim/util/text.h"
#include "traces/notification.h"

typedef struct FullScreen {
    Workload workload;
    Application application;
    Notification notification;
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

static const Scenario scenarios[] = {
    {"demo", "app, with a pop-up that takes DirectFlip away now and then (unless --path is given)",
     start_demo},
    {"app", "One full-screen application that writes each pixel once a frame", start_app},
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
