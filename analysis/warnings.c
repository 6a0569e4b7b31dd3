#include "analysis/warnings.h"

#include "workloads/scenario/script.h"

static void warn_of_unused_options(const RunDesc *desc, const Script *script, Notes *warnings)
{
    const uint64_t paces = CONFIG_BIT(fps) | CONFIG_BIT(cpu_ms);
    const uint64_t declared = script->program->is_scenario ? script->declared & paces : 0;
    for (size_t i = 0; config_parameters[i].name; i++) {
        const uint64_t bit = UINT64_C(1) << i;
        const char *name = config_parameters[i].name;
        if (script->used & bit) {
            continue;
        }
        if (run_desc_gives(desc, bit) && script->setup->overrides.given & bit) {
            notes_add(warnings, "--%s had no effect, as no statement that was run uses it", name);
        } else if (declared & bit) {
            notes_add(warnings, "%s= had no effect, as no `begin-frame` was run", name);
        }
    }
}

/* Warns of options that only qualify another option, when that other option is not in effect. */
static void warn_of_lone_options(const RunDesc *desc, const Script *script, Notes *warnings)
{
    const ApplicationConfig *given = &desc->change.application.config;
    const ApplicationConfig config = script_config(script);
    if (run_desc_gives(desc, CONFIG_BIT(window)) && config.path == PATH_EXCLUSIVE) {
        notes_add(warnings, "--window has no effect in exclusive full screen");
    }
    if (run_desc_gives(desc, CONFIG_BIT(catches_up) & script->used) && config.fps == 0) {
        notes_add(warnings, "--catch-up has no effect without a limiter; add --fps");
    }
    if (run_desc_gives(desc, CONFIG_BIT(picture.scaled_late)) && config.picture.size.width == 0 &&
        given->picture.size.width == 0) {
        notes_add(warnings, "--scale-late has no effect without a stretch; add --render-size");
    }
    if (run_desc_gives(desc, CONFIG_BIT(hitch_ms) & script->used) &&
        script->machine->time.now_ps <= HITCH_AT_PS) {
        notes_add(warnings, "--hitch-ms had no effect, as it comes a second in; raise --seconds");
    }
}

static void warn_of_unused_faults(const Injector *injector, uint64_t now_ps, Notes *warnings)
{
    for (size_t i = injector->next; i < injector->plan.count; i++) {
        const Injection *fault = &injector->plan.injections[i];
        notes_add(warnings, "injecting %s at %g s had no effect, as the run ended at %g s",
                  injection_name(fault->kind), from_ps(fault->time_ps, PS_PER_S),
                  from_ps(now_ps, PS_PER_S));
    }
    if (injector_is_armed(injector)) {
        notes_add(warnings, "an injected fault had no effect, as no application ran into it");
    }
}

static bool had_a_plane(const RunResult *result)
{
    bool found = false;
    for (size_t i = 0; i < result->stream_count; i++) {
        found |= result->streams[i].displayed > result->streams[i].composed;
    }
    return found;
}

static void warn_of_unused_settings(const RunDesc *desc, const RunResult *result, Notes *warnings)
{
    const Settings *given = &desc->change.settings.values;
    const Settings *settings = &result->settings;
    if (settings->memory_unified &&
        (SETTING_IS_GIVEN(given, link_gb_s) || SETTING_IS_GIVEN(given, link_latency_ns) ||
         SETTING_IS_GIVEN(given, link_run_bytes))) {
        notes_add(warnings, "the `link` settings had no effect, as memory.unified is on");
    }
    if (settings->arbiter_policy != ARBITER_DEADLINE &&
        SETTING_IS_GIVEN(given, display_watermark_pct)) {
        notes_add(warnings,
                  "display.watermark_pct had no effect, as arbiter.policy is not deadline");
    }
    if (result->cards[0].traffic[CLIENT_BACKGROUND].runs == 0 &&
        (SETTING_IS_GIVEN(given, background_write_pct) ||
         SETTING_IS_GIVEN(given, background_run_bytes))) {
        notes_add(warnings, "the `background` settings had no effect, as background.gb_s is 0");
    }
}

void review_run(const RunDesc *desc, const Script *script, RunResult *result)
{
    Notes *warnings = &result->warnings;
    if (result->is_stopped) {
        return;
    }
    warn_of_unused_options(desc, script, warnings);
    warn_of_lone_options(desc, script, warnings);
    warn_of_unused_faults(&script->machine->injector, result->simulated_ps, warnings);
    warn_of_unused_settings(desc, result, warnings);
    if (run_desc_gives(desc, CONFIG_BIT(tearing) & script->used) && !had_a_plane(result)) {
        notes_add(warnings, "--tearing had no effect, as a composed frame cannot tear");
    }
    if (run_desc_gives_vrr(desc) && !result->replay.fitted && !had_a_plane(result)) {
        notes_add(warnings, "--vrr never varied the refresh rate, as no window had a plane");
    }
    if (desc->duration_ps > result->simulated_ps) {
        notes_add(warnings, "the input ended after %g s, before the %g s that were asked for",
                  from_ps(result->simulated_ps, PS_PER_S), from_ps(desc->duration_ps, PS_PER_S));
    }
}

static void warn_of_edids(const RunDesc *desc, const MachineConfig *config, Notes *warnings)
{
    for (uint32_t i = 0; i < config->monitor_count; i++) {
        const MonitorInfo *monitor = &config->monitors[i].info;
        const char *path = i ? NULL : desc->change.monitor.edid_path;
        if (*monitor->warnings) {
            notes_add(warnings, "%s: %s", path ? path : monitor->name, monitor->warnings);
        }
    }
}

void review_setup(const RunDesc *desc, const Setup *setup, RunResult *result)
{
    const ConfigChange *given = &desc->change.application;
    const ApplicationConfig asked = config_change(&given->config, given->given).config;
    warn_of_edids(desc, &setup->config, &result->warnings);
    if (asked.tearing && asked.sync_interval != 0) {
        notes_add(&result->warnings, "--tearing has no effect unless the sync interval is 0");
    }
    if (setup->is_recording && !setup->is_as_recorded) {
        notes_add(&result->assumptions,
                  "a machine or settings other than the recording's, so its CRCs are not compared");
    } else if (setup->is_recording && setup->config.timing_only) {
        notes_add(&result->assumptions, "no pixels, so the recording's CRCs are not compared");
    }
}
