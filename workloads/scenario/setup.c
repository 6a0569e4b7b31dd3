#include "workloads/scenario/setup.h"

#include <stdlib.h>
#include <string.h>

#include "board/machine_files.h"
#include "board/monitor_layout.h"
#include "sim/util/text.h"

static bool configure(Setup *setup, const Verb *verb, const char *text, Diagnostic *diagnostic)
{
    Statement statement;
    Scope scope = {0};
    if (statement_read(&statement, verb, text, IN_HEADER, &scope)) {
        verb->configure(setup, &statement);
    }
    if (statement.has_failed) {
        *diagnostic = statement.diagnostic;
    }
    statement_free(&statement);
    scope_free(&scope);
    return !statement.has_failed;
}

static bool configure_all(Setup *setup, const Listing *header, bool late, Error *error)
{
    Diagnostic diagnostic;
    for (uint32_t i = 0; header && i < header->count; i++) {
        const Line *line = &header->lines[i];
        if (line->verb->is_late == late && !configure(setup, line->verb, line->text, &diagnostic)) {
            return listing_fail(header, line, &diagnostic, error);
        }
    }
    return true;
}

/*
 * A later monitor may join two that are apart, so the layout is checked only when it is whole. The
 * error points at the first line whose partial layout gives the same message.
 */
static bool check_layout(Setup *setup, const Listing *header, Error *error)
{
    MachineConfig *config = &setup->config;
    Rect rects[MAX_OUTPUTS];
    Diagnostic diagnostic = {0};
    if (setup->change->more_monitor_count > 0 || monitor_layout(config, rects, error)) {
        return true;
    }
    const Line *line = header->lines;
    for (config->monitor_count = 1;; line++) {
        if (strcmp(line->verb->name, "monitor") != 0) {
            continue;
        }
        if (!monitor_layout(config, rects, &diagnostic.error) &&
            strcmp(diagnostic.error.text, error->text) == 0) {
            break;
        }
        config->monitor_count++;
    }
    diagnostic.offset_bytes = line_indent_bytes(line);
    return listing_fail(header, line, &diagnostic, error);
}

static bool add_monitors(MachineConfig *config, const SetupChange *change, Error *error)
{
    bool valid = true;
    for (uint32_t i = 0; valid && i < change->more_monitor_count; i++) {
        const PlacedMode *asked = &change->more_monitors[i];
        MonitorConfig *monitor = &config->monitors[config->monitor_count++];
        monitor->card = asked->card;
        monitor->placed = asked->position.given;
        monitor->position = asked->position.point;
        valid = monitor_configure(monitor, &(MonitorRequest){true, .mode = asked->mode},
                                  DEFAULT_SCREEN_SIZE, error);
    }
    return valid;
}

/* Configures the parts of the machine that a program's header may still override or add to. */
static bool configure_hardware(const SetupChange *change, Size usual_size, MachineConfig *config,
                               Error *error)
{
    memset(config, 0, sizeof *config);
    config->settings = change->machine;
    config->monitor_count = 1;
    config->faults = change->faults;
    config->miniport_path = change->miniport_path;
    return (change->machine_name ||
            machine_load_settings(DEFAULT_MACHINE, &config->settings, error)) &&
           monitor_configure(&config->monitors[0], &change->monitor, usual_size, error) &&
           add_monitors(config, change, error);
}

static bool asks_for_overlay(const ConfigChange *change)
{
    return change->given & CONFIG_BIT(path) && change->config.path == PATH_OVERLAY;
}

bool setup_change_configure(const SetupChange *change, Size usual_size, MachineConfig *config,
                            Error *error)
{
    const bool valid = configure_hardware(change, usual_size, config, error);
    if (asks_for_overlay(&change->application)) {
        config->settings.driver_direct_flip = DIRECT_FLIP_FULL;
    }
    settings_apply(&config->settings, &change->settings);
    return valid;
}

static bool read_header(Setup *setup, const Listing *header, const char *directory,
                        const SetupChange *change, Error *error)
{
    const ConfigChange asked =
        config_change(&change->application.config, change->application.given);
    memset(setup, 0, sizeof *setup);
    setup->change = change;
    setup->directory = directory;
    text_append(setup->machine_name, sizeof setup->machine_name, "%s",
                change->machine_name ? change->machine_name : DEFAULT_MACHINE);
    if (!configure_hardware(change, DEFAULT_SCREEN_SIZE, &setup->config, error) ||
        !configure_all(setup, header, false, error) || !check_layout(setup, header, error) ||
        !configure_all(setup, header, true, error)) {
        return false;
    }
    /* A recorded machine has had its planes turned on already, or off again by a setting. */
    const bool is_recorded_so =
        setup->is_recording && !change->machine_name && asks_for_overlay(&setup->overrides);
    config_merge(&setup->overrides, &asked);
    if (asks_for_overlay(&setup->overrides) && !is_recorded_so) {
        setup->config.settings.driver_direct_flip = DIRECT_FLIP_FULL;
    }
    settings_change_merge(&setup->settings, &change->settings);
    settings_apply(&setup->config.settings, &setup->settings);
    return true;
}

static bool compare_with_recording(Setup *setup, const Listing *header, Error *error)
{
    Setup *recorded = malloc(sizeof *recorded);
    const bool read = (recorded || FAIL_NO_MEMORY(error)) &&
                      read_header(recorded, header, setup->directory, &(SetupChange){0}, error);
    setup->is_as_recorded = read &&
                            machine_configs_are_equivalent(&setup->config, &recorded->config) &&
                            config_changes_equal(&setup->overrides, &recorded->overrides);
    free(recorded);
    return read;
}

bool setup_read(Setup *setup, Program *program, const SetupChange *change, Error *error)
{
    TrackPosition position = {.track = TRACK_HEADER};
    Listing *header = NULL;
    bool valid = program->read(program, &position, &header, error) &&
                 read_header(setup, header, program->directory, change, error);
    if (valid && program->end_ps != NEVER_PS) {
        setup->duration_ps = MAX(program->end_ps, 1);
    }
    if (program->live && setup->duration_ps == 0) {
        setup->duration_ps = NEVER_PS;
    }
    setup->is_as_recorded = true;
    valid = valid && (!setup->is_recording || compare_with_recording(setup, header, error));
    listing_release(header);
    return valid;
}
