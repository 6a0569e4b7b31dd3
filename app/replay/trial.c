#include "app/replay/trial.h"

#include <math.h>
#include <stdlib.h>

#include "app/report/report.h"
#include "app/signals.h"
#include "display/modes.h"
#include "traces/scenario/script.h"

/* A rate this near to the fitted one names the same monitor, as 60 does one of 59.95 Hz. */
#define SAME_RATE 0.005

/* A capture does not show the bottom of the range, so the panel is taken not to repeat frames. */
#define LEAST_VARIABLE_HZ 10.0

#define LOOK_INTERVAL_PS (100 * PS_PER_MS)

static bool set_monitor(MachineConfig *machine, double rate_hz, Error *error)
{
    return mode_timing(machine->mode.horizontal.active, machine->mode.vertical.active, rate_hz,
                       &machine->mode, error);
}

static double recorded_hz(const Recording *recording)
{
    return PS_PER_S / recording->display.grid.period_ps;
}

bool trial_unchanged(Trial *trial, const Recording *recording, const Options *options,
                     bool closed_loop, Error *error)
{
    *trial =
        (Trial){options->config, .config = {closed_loop, .picture = options->application.picture}};
    trial->machine.refresh_range = recording->display.kind == REFRESH_VARIABLE
                                       ? (RefreshRange){LEAST_VARIABLE_HZ, recorded_hz(recording)}
                                       : (RefreshRange){0};
    Settings *settings = &trial->machine.settings;
    if (settings->compositor_latch_delay_us == settings_default().compositor_latch_delay_us) {
        settings->compositor_latch_delay_us = recording->display.cutoff_ps / PS_PER_US;
    }
    return set_monitor(&trial->machine, recorded_hz(recording), error);
}

static ReplayConfig config_from(const Options *options)
{
    const ApplicationConfig *asked = &options->application;
    const bool sets_sync = options_has(options, "--sync") || asked->tearing;
    return (ReplayConfig){
        .path = asked->path,
        .sets_sync = sets_sync,
        .sync_interval = asked->sync_interval,
        .tearing = asked->tearing ? TEARING_ALLOWED
                   : sets_sync    ? TEARING_FORBIDDEN
                                  : TEARING_AS_RECORDED,
        .picture = asked->picture,
        .sets_fps = options_has(options, "--fps"),
        .fps = asked->fps,
        .sets_cpu = options_has(options, "--cpu-ms"),
        .sets_gpu = options_has(options, "--gpu-ms"),
        .cpu_ms = asked->cpu_ms,
        .gpu_ms = asked->gpu_ms,
        .buffers = options_has(options, "--buffers") ? asked->buffers : 0,
        .frame_latency = options_has(options, "--frame-latency") ? asked->frame_latency : 0,
    };
}

bool trial_from_options(Trial *trial, const Recording *recording, const Options *options,
                        Error *error)
{
    if (!trial_unchanged(trial, recording, options, false, error)) {
        return false;
    }
    const double asked_hz = timing_refresh_hz(&options->config.mode);
    const bool new_monitor =
        options->vrr || (options_give_refresh_rate(options) &&
                         fabs(asked_hz / recorded_hz(recording) - 1) > SAME_RATE);
    ReplayConfig *config = &trial->config;
    *config = config_from(options);
    if (new_monitor) {
        trial->machine.mode = options->config.mode;
        trial->machine.refresh_range = options->config.refresh_range;
    }
    const bool new_pace = config->sets_fps || config->sets_cpu || config->sets_gpu ||
                          config->buffers || config->frame_latency;
    config->changes_settings =
        new_monitor || new_pace || config->sets_sync || config->path != PATH_AUTO;
    config->closed_loop =
        !options->as_recorded && (options->closed_loop || config->changes_settings);
    return !options->as_recorded || !(new_pace || options->closed_loop) ||
           FAIL(error, "--as-recorded keeps the application's times, so it cannot go with "
                       "--closed-loop, --fps, --cpu-ms, --gpu-ms, --buffers or --frame-latency");
}

static bool take_results(Trial *trial, Machine *machine, const FrameLog *log, Error *error)
{
    const Sim *sim = machine_sim(machine);
    const Rect screen = machine_screen(machine);
    const double screens = (double)sim->counters.blit_pixels / screen.right / screen.bottom;
    trial->blit_ps =
        screens > 0 ? (uint64_t)((double)sim->counters.engines[ENGINE_BLIT].busy_ps / screens) : 0;
    trial->pacings = pacing_measure(
        log, gigabytes_per_s(memory_total_bytes(&machine->fabric.memory), sim->now_ps));
    return trial->pacings || FAIL_NO_MEMORY(error);
}

typedef struct Look {
    Sim *sim;
    TrialWatch *watch;
} Look;

static uint64_t look_in(void *context)
{
    const Look *look = context;
    if (signals_ask_to_stop()) {
        sim_fail(look->sim, &(Error){"interrupted before the replay itself; nothing was written"});
        return NEVER_PS;
    }
    progress_show(&look->watch->progress, "%s: %.0f s simulated", look->watch->name,
                  from_ps(look->sim->now_ps, PS_PER_S));
    return look->sim->now_ps + LOOK_INTERVAL_PS;
}

bool trial_run(Trial *trial, const Recording *recording, double seconds, TrialWatch *watch,
               Error *error)
{
    Setup setup;
    FrameLog log;
    player_set_up(recording, &trial->machine, "", &setup);
    setup.config.timing_only = true;
    Machine *machine =
        frame_log_init(&log, recording, error) ? machine_create(&setup.config, error) : NULL;
    Program *player =
        machine ? player_create(recording, &trial->config, &setup.config.mode, "", error) : NULL;
    Script *script =
        player
            ? script_create(machine,
                            &(ScriptDesc){player, &setup, .duration_ps = to_ps(seconds, PS_PER_S)},
                            error)
            : NULL;
    bool done = script != NULL;
    if (done) {
        Look look = {machine_sim(machine), watch};
        sim_attach_probe(look.sim, &log.probe);
        look.sim->pacer = (Pacer){look_in, &look};
        sim_pause_soon(look.sim);
        done = script_run(script, error) && take_results(trial, machine, &log, error);
        look.sim->pacer = (Pacer){0};
    }
    script_destroy(script);
    program_destroy(player);
    machine_destroy(machine);
    frame_log_free(&log);
    return done;
}

void trial_free(Trial *trial)
{
    free(trial->pacings);
    trial->pacings = NULL;
}
