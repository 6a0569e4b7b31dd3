#include "analysis/what_if.h"

#include <math.h>

/* A rate this near to the fitted one names the same monitor, as 60 does one of 59.95 Hz. */
#define SAME_RATE 0.005

/* A capture does not show the bottom of the range, so the panel is taken not to repeat frames. */
#define MIN_VARIABLE_HZ 10.0

/* About what a DPC takes with no wait for a processor. */
#define REPLAY_DPC_LATENCY_US 3

#define PACE_BITS                                                                      \
    (CONFIG_BIT(fps) | CONFIG_BIT(cpu_ms) | CONFIG_BIT(gpu_ms) | CONFIG_BIT(buffers) | \
     CONFIG_BIT(frame_latency) | CONFIG_BIT(limiter) | CONFIG_MODE_BITS)
#define PRESENT_BITS (CONFIG_BIT(path) | CONFIG_BIT(sync_interval) | CONFIG_BIT(tearing))

Size replay_usual_size(const Capture *capture)
{
    const Size size = capture->screen;
    const bool is_a_mode = MIN(size.width, size.height) >= MODE_MIN_SIDE &&
                           MAX(size.width, size.height) <= MODE_MAX_SIDE;
    return is_a_mode ? size : DEFAULT_SCREEN_SIZE;
}

static double recorded_hz(const DisplayFit *display)
{
    return PS_PER_S / display->grid.period_ps;
}

/* What the capture shows stands in for each value that neither the machine nor the user gives. */
static void take_fitted_settings(Settings *settings, const DisplayFit *display)
{
    if (!SETTING_IS_GIVEN(settings, driver_direct_flip)) {
        /* The capture's rows say which frames had a plane. */
        settings->driver_direct_flip = DIRECT_FLIP_FULL;
    }
    if (!SETTING_IS_GIVEN(settings, compositor_latch_delay_us)) {
        settings->compositor_latch_delay_us = display->cutoff_ps / PS_PER_US;
    }
    if (!SETTING_IS_GIVEN(settings, driver_flip_metering)) {
        settings->driver_flip_metering = display->is_metered;
    }
    if (!SETTING_IS_GIVEN(settings, driver_refresh_slew_ms)) {
        settings->driver_refresh_slew_ms = display->slew_ps / PS_PER_MS;
    }
    if (!SETTING_IS_GIVEN(settings, driver_tear_in_range)) {
        settings->driver_tear_in_range = display->kind == REFRESH_VARIABLE;
    }
}

/*
 * A capture's times, and the work and delays that are fitted to them, already hold the recorded
 * machine's delays. Only those that the user gives are added.
 */
static void drop_recorded_delays(Settings *settings)
{
#define UNLESS_GIVEN(name, value) \
    settings->name = SETTING_IS_GIVEN(settings, name) ? settings->name : (value)
    UNLESS_GIVEN(driver_dpc_latency_us, REPLAY_DPC_LATENCY_US);
    UNLESS_GIVEN(driver_submit_latency_us, 0);
    UNLESS_GIVEN(driver_flip_latency_us, 0);
    UNLESS_GIVEN(driver_preemption_latency_us, 0);
    UNLESS_GIVEN(compositor_cpu_us, 0);
#undef UNLESS_GIVEN
}

static bool take_recorded_monitor(MonitorConfig *monitor, const DisplayFit *display, Error *error)
{
    monitor->refresh_range = display->kind == REFRESH_VARIABLE
                                 ? (RefreshRange){MIN_VARIABLE_HZ, recorded_hz(display)}
                                 : (RefreshRange){0};
    return mode_timing(monitor->mode.horizontal.active, monitor->mode.vertical.active,
                       recorded_hz(display), &monitor->mode, error);
}

/* The further monitors that a capture shows stay as they were, whatever becomes of the first. */
static bool take_recorded_monitors(MachineConfig *machine, const Displays *displays,
                                   bool has_new_first, Error *error)
{
    bool valid =
        has_new_first || take_recorded_monitor(&machine->monitors[0], &displays->fits[0], error);
    for (uint32_t i = 1; valid && i < displays->count; i++) {
        machine->monitors[i] = (MonitorConfig){.mode = machine->monitors[0].mode};
        valid = take_recorded_monitor(&machine->monitors[i], &displays->fits[i], error);
    }
    machine->monitor_count = displays->count;
    return valid;
}

bool replay_plan(ReplayPlan *plan, const FittedCapture *fitted, const RunDesc *desc, Error *error)
{
    const DisplayFit *display = &fitted->displays.fits[0];
    MachineConfig *machine = &plan->machine;
    ReplayConfig *config = &plan->config;
    if (!setup_change_configure(&desc->change, replay_usual_size(fitted->capture), machine,
                                error)) {
        return false;
    }
    take_fitted_settings(&machine->settings, display);
    drop_recorded_delays(&machine->settings);
    const bool new_monitor =
        run_desc_gives_vrr(desc) ||
        (monitor_request_gives_rate(&desc->change.monitor) &&
         fabs(timing_refresh_hz(&machine->monitors[0].mode) / recorded_hz(display) - 1) >
             SAME_RATE);
    const bool new_pace = run_desc_gives(desc, PACE_BITS);
    const ConfigChange *asked = &desc->change.application;
    const Rect screen = timing_screen(&machine->monitors[0].mode);
    *config = (ReplayConfig){config_change(&asked->config, asked->given),
                             .screen_share = (double)screen.right * screen.bottom /
                                             DEFAULT_SCREEN_SIZE.width / DEFAULT_SCREEN_SIZE.height,
                             .bounds = desc->bounds};
    plan->has_new_monitor = new_monitor;
    config->changes_settings = new_monitor || new_pace ||
                               CONFIG_GIVES(&config->change, sync_interval) ||
                               replay_config_path(config) != PATH_AUTO;
    config->closed_loop = !desc->as_recorded && (desc->closed_loop || config->changes_settings);
    if (desc->as_recorded && (new_pace || desc->closed_loop)) {
        return FAIL(error, "--as-recorded keeps the application's times, so it cannot go with "
                           "--closed-loop, or with an option that changes its pace, such as --fps");
    }
    const bool valid = take_recorded_monitors(machine, &fitted->displays, new_monitor, error);
    config->variable_hz = machine->monitors[0].refresh_range.most_hz;
    return valid;
}

void replay_describe_unchanged(const RunDesc *desc, const ReplayPlan *plan, RunDesc *unchanged)
{
    const VideoTiming *mode = &plan->machine.monitors[0].mode;
    *unchanged = (RunDesc){desc->change, true, desc->duration_ps, .process = desc->process};
    unchanged->change.application.given &= ~(PACE_BITS | PRESENT_BITS);
    unchanged->change.monitor =
        (MonitorRequest){true, .mode = {.size = {mode->horizontal.active, mode->vertical.active}}};
}
