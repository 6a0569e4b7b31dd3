#include "traces/scenarios.h"

#include <strings.h>

#include "sim/util/text.h"
#include "traces/depth/scenario.h"
#include "traces/monitors.h"
#include "traces/stage.h"

static Workload *start_app(Machine *machine, const ApplicationConfig *config, Error *error)
{
    return stage_start(machine, "app", config, WITH_APPLICATION, error);
}

/* Whoever asks for a path wants to watch that path, undisturbed. */
static Workload *start_demo(Machine *machine, const ApplicationConfig *config, Error *error)
{
    const unsigned popup = config->path == PATH_AUTO ? WITH_NOTIFICATION : 0;
    return stage_start(machine, "demo", config, WITH_APPLICATION | popup, error);
}

static Workload *start_game(Machine *machine, const ApplicationConfig *config, Error *error)
{
    return stage_start(machine, "game", config, WITH_APPLICATION | WITH_NOTIFICATION, error);
}

static Workload *start_desktop(Machine *machine, const ApplicationConfig *config, Error *error)
{
    return stage_start(machine, "desktop", config, WITH_APPLICATION | DRAWN_BY_GDI, error);
}

static Workload *start_video(Machine *machine, const ApplicationConfig *config, Error *error)
{
    return stage_start(machine, "video", config, WITH_VIDEO, error);
}

static Workload *start_video_window(Machine *machine, const ApplicationConfig *config, Error *error)
{
    const Rect screen = machine_screen(machine);
    ApplicationConfig windowed = *config;
    if (!windowed.window.width) {
        windowed.window = (Size){rect_width(screen) / 3 * 2, rect_height(screen) / 3 * 2};
    }
    return stage_start(machine, "video", &windowed,
                       WITH_VIDEO | WITH_BACKDROP | WITH_POINTER | POINTER_WANDERS, error);
}

static Workload *start_idle(Machine *machine, const ApplicationConfig *config, Error *error)
{
    return stage_start(machine, "idle", config, WITH_BACKDROP | WITH_POINTER, error);
}

static Workload *start_contention(Machine *machine, const ApplicationConfig *config, Error *error)
{
    return stage_start(machine, "contention", config, WITH_BACKDROP | WITH_COPIER, error);
}

static Workload *start_thrash(Machine *machine, const ApplicationConfig *config, Error *error)
{
    return stage_start(machine, "thrash", config, WITH_APPLICATION | DRAWN_FROM_GALLERY, error);
}

static Workload *start_hang(Machine *machine, const ApplicationConfig *config, Error *error)
{
    const Rect screen = machine_screen(machine);
    ApplicationConfig windowed = *config;
    if (!windowed.window.width) {
        windowed.window = (Size){rect_width(screen) / 5 * 2, rect_height(screen) / 5 * 2};
    }
    return stage_start(machine, "hang", &windowed, WITH_APPLICATION | WITH_CULPRIT | WITH_BACKDROP,
                       error);
}

static const Scenario scenarios[] = {
    {"demo", "game, but with no pop-up if --path is given", .start = start_demo},
    {"app", "One full-screen application that writes each pixel once a frame", .start = start_app},
    {"game", "app, with a notification over it for two seconds in every six", .start = start_game},
    {"video", "Full-screen NV12 video, at 24 fps unless --fps is given", .start = start_video},
    {"video-window", "The same in a window on a still desktop, with a moving pointer",
     .start = start_video_window},
    {"desktop", "Overlapping windows, drawn with all six GDI operations", .start = start_desktop},
    {"idle", "A desktop on which nothing happens", .start = start_idle},
    {"contention", "Scan-out beside a copy that takes all the bandwidth it can",
     .start = start_contention},
    {"depth", "A depth buffer, read back from each format and compared",
     .start = depth_scenario_start},
    {"thrash", "Textures worth 9 screens and a swap chain, in video memory worth 10", start_thrash,
     .video_memory_screens = 10},
    {"hang", "Two windows, one of which hangs the GPU a second after each start",
     .start = start_hang},
    {"monitors", "A window on each monitor and one across two; a second at 144 Hz by default",
     monitors_scenario_start, .second_monitor_hz = 144},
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
