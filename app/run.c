/* flipsim run */
#include "app/commands.h"
#include "app/session.h"
#include "display/modes.h"
#include "traces/scenarios.h"

static Workload *start(Machine *machine, const Options *options, void *scenario, Error *error)
{
    const ApplicationConfig *application = &options->application;
    if (application->tearing && application->sync_interval != 0) {
        fputs("flipsim: --tearing has no effect unless the sync interval is 0\n", stderr);
    }
    return ((const Scenario *)scenario)->start(machine, application, error);
}

static uint32_t screens_to_mib(const VideoTiming *mode, uint32_t screens)
{
    const uint64_t bytes = (uint64_t)mode->horizontal.active * mode->vertical.active * 4 * screens;
    return (uint32_t)(align_up(bytes, MIB) / MIB);
}

ExitStatus run_command(const Options *options, Error *error)
{
    const Scenario *scenario =
        scenario_find(options->operand ? options->operand : DEFAULT_SCENARIO, error);
    if (!scenario) {
        return EXIT_BAD_INPUT;
    }
    Scenario chosen = *scenario;
    Options fitted = *options;
    if (chosen.video_memory_screens > 0 && !options->sets_video_memory) {
        fitted.config.settings.memory_video_mib =
            screens_to_mib(&options->config.mode, chosen.video_memory_screens);
    }
    MachineConfig *config = &fitted.config;
    if (chosen.second_monitor_hz > 0 && config->more_monitor_count == 0 &&
        !mode_timing(config->mode.horizontal.active, config->mode.vertical.active,
                     chosen.second_monitor_hz,
                     &config->more_monitors[config->more_monitor_count++].mode, error)) {
        return EXIT_BAD_INPUT;
    }
    const SessionInput input = {.name = chosen.name, .start = start, .context = &chosen};
    return exit_status(session_run(&fitted, &input, error));
}
