#include "traces/monitors.h"

#include <stdio.h>
#include <stdlib.h>

#include "traces/supervisor.h"

typedef struct Member {
    char name[24];
    Application application;
    Supervisor supervisor;
} Member;

typedef struct Monitors {
    Workload workload;
    Machine *machine;
    StreamInfo streams[MAX_OUTPUTS + 1];
    Member members[MAX_OUTPUTS + 1];
} Monitors;

static Status open_member(void *application)
{
    application_run(application);
    return application_open(application);
}

static void close_member(void *application)
{
    application_close(application);
}

static Point middle_of(Rect rect)
{
    return (Point){(rect.left + rect.right) / 2, (rect.top + rect.bottom) / 2};
}

/* The one after the last monitor's stands on the edge between the first two, paced by the first. */
static ApplicationConfig config_of(const VirtualDesktop *desktop, uint32_t index,
                                   ApplicationConfig config)
{
    const bool spans = index == desktop->output_count;
    config.output = spans ? 0 : index;
    const Rect screen = output_rect(&desktop->outputs[config.output]);
    if (!config.window.width) {
        config.window = (Size){rect_width(screen) / 5 * 2, rect_height(screen) / 5 * 2};
    }
    if (config.path == PATH_AUTO || (spans && config.path == PATH_EXCLUSIVE)) {
        config.path = PATH_COMPOSED;
    }
    if (spans) {
        const Point edge = middle_of(rect_intersection(screen, output_rect(&desktop->outputs[1])));
        config.window_offset = (Point){edge.x - middle_of(screen).x, edge.y - middle_of(screen).y};
    }
    return config;
}

static Status add_member(Monitors *monitors, const ApplicationConfig *common)
{
    Machine *machine = monitors->machine;
    const uint32_t index = (uint32_t)monitors->workload.stream_count++;
    const ApplicationConfig config = config_of(&machine->desktop, index, *common);
    Member *member = &monitors->members[index];
    Application *application = &member->application;
    snprintf(member->name, sizeof member->name, "window-%u", index + 1);
    const char *name = index == machine->desktop.output_count ? "spanning" : member->name;
    monitors->streams[index] = application_stream(name, index, machine_sim(machine)->now_ps);
    application_init(application, machine, &monitors->streams[index], &config);
    return supervisor_start(
        &member->supervisor, machine,
        (Supervised){name, &application->presenter.device, open_member, close_member, application});
}

static void toggle(Workload *workload, WorkloadSwitch which)
{
    Monitors *monitors = CONTAINER_OF(workload, Monitors, workload);
    for (size_t i = 0; i < workload->stream_count; i++) {
        application_toggle(&monitors->members[i].application.config, which);
    }
}

static void destroy(Workload *workload)
{
    Monitors *monitors = CONTAINER_OF(workload, Monitors, workload);
    for (size_t i = 0; i < workload->stream_count; i++) {
        supervisor_stop(&monitors->members[i].supervisor);
    }
    free(monitors);
}

Workload *monitors_scenario_start(Machine *machine, const ApplicationConfig *config, Error *error)
{
    Monitors *monitors = calloc(1, sizeof *monitors);
    if (!monitors) {
        error_set(error, NO_MEMORY_TEXT);
        return NULL;
    }
    monitors->workload = (Workload){toggle, destroy, .streams = monitors->streams};
    monitors->machine = machine;
    const uint32_t outputs = machine->desktop.output_count;
    Status status = STATUS_SUCCESS;
    for (uint32_t i = 0; status == STATUS_SUCCESS && i < outputs + (outputs > 1); i++) {
        status = add_member(monitors, config);
    }
    if (!status_check(status, "monitors", error)) {
        destroy(&monitors->workload);
        return NULL;
    }
    return &monitors->workload;
}
