/* The header: the machine, its monitors, and how long the run lasts. */
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

#include "board/machine_files.h"
#include "display/edid/edid.h"
#include "display/raster.h"
#include "traces/language/blob.h"
#include "workloads/scenario/verbs/verbs.h"

typedef struct TextArgs {
    const char *text, *version;
} TextArgs;

typedef struct MonitorArgs {
    const char *mode, *edid, *name;
    double refresh_hz;
    RefreshRange range, offered_range, offered_rates;
    VideoTiming timing;
    MonitorInput input;
    MaybePoint position;
    uint32_t card;
} MonitorArgs;

static bool parse_range(const Parameter *parameter, const char *text, Scope *scope, void *value,
                        Error *error)
{
    RefreshRange *range = value;
    (void)scope;
    return (refresh_range_read(text, range) &&
            MIN(range->least_hz, range->most_hz) >= parameter->least &&
            MAX(range->least_hz, range->most_hz) <= parameter->most) ||
           FAIL(error, "give LOW-HIGH, such as 48-144, each from %g to %g Hz", parameter->least,
                parameter->most);
}

const ValueType type_range = {"LOW-HIGH", sizeof(RefreshRange), .parse = parse_range};

static bool parse_timing(const Parameter *parameter, const char *text, Scope *scope, void *value,
                         Error *error)
{
    double numbers[9];
    uint32_t whole[COUNT_OF(numbers)];
    (void)parameter;
    if (!values_read_list(&text, scope, "9 numbers", numbers, COUNT_OF(numbers), error)) {
        return false;
    }
    bool valid = !*text && numbers[0] > 0 && numbers[1] > 0 && numbers[5] > 0;
    for (size_t i = 0; valid && i < COUNT_OF(numbers); i++) {
        valid = numbers[i] >= 0 && numbers[i] <= (i == 0 ? (double)TIMING_MAX_CLOCK_HZ : 1 << 17);
        whole[i] = valid && i > 0 ? (uint32_t)numbers[i] : 0;
    }
    if (valid) {
        *(VideoTiming *)value = (VideoTiming){(uint64_t)numbers[0],
                                              {whole[1], whole[2], whole[3], whole[4]},
                                              {whole[5], whole[6], whole[7], whole[8]}};
    }
    return valid || FAIL(error, "give the pixel clock in Hz, and then active, front porch, sync "
                                "and back porch across and down");
}

static const ValueType type_timing = {"CLOCK,HA,HF,HS,HB,VA,VF,VS,VB", sizeof(VideoTiming),
                                      .parse = parse_timing};

static bool find_machine_file(const Setup *setup, const char *name, char path[PATH_MAX],
                              Error *error)
{
    return path_beside(setup->directory, name, path, PATH_MAX, error) &&
           (strpbrk(name, "./") || access(path, F_OK) == 0 || machine_fail_unknown(name, error));
}

static Status load_machine(Setup *setup, Statement *statement)
{
    const char *name = ((TextArgs *)statement_arguments(statement))->text;
    char path[PATH_MAX];
    Error error;
    if (setup->change->machine_name) {
        return STATUS_SUCCESS;
    }
    const bool is_built_in = machine_is_built_in(name);
    if ((!is_built_in && !find_machine_file(setup, name, path, &error)) ||
        !machine_load_settings(is_built_in ? name : path, &setup->config.settings, &error)) {
        return statement_fail_value(statement, "name", &error);
    }
    *setup->machine_name = '\0';
    text_append(setup->machine_name, sizeof setup->machine_name, "%s", name);
    return STATUS_SUCCESS;
}

static Status assign(SettingsChange *change, Statement *statement)
{
    Error error;
    if (statement->rest_count == 0) {
        return statement_fail(statement, NULL, "give SECTION.KEY=VALUE");
    }
    for (size_t i = 0; i < statement->rest_count; i++) {
        const Word *word = statement->rest[i];
        if (!(word->name ? settings_change_set(change, word->name, word->value, &error)
                         : FAIL(&error, "give SECTION.KEY=VALUE"))) {
            return statement_fail(statement, word, "%s", error.text);
        }
    }
    return STATUS_SUCCESS;
}

static Status set(Setup *setup, Statement *statement)
{
    return assign(&setup->settings, statement);
}

static Status set_in_machine(Setup *setup, Statement *statement)
{
    SettingsChange change = {0};
    const Status status = assign(&change, statement);
    if (!setup->change->machine_name) {
        settings_apply(&setup->config.settings, &change);
    }
    return status;
}

static Status mark_recording(Setup *setup, Statement *statement)
{
    const char *name = ((TextArgs *)statement_arguments(statement))->text;
    const char *version = ((TextArgs *)statement_arguments(statement))->version;
    setup->is_recording = true;
    snprintf(setup->recorded_version, sizeof setup->recorded_version, "%s", version ? version : "");
    if (name && !setup->change->machine_name) {
        setup->config.settings = settings_under_trace();
        *setup->machine_name = '\0';
        text_append(setup->machine_name, sizeof setup->machine_name, "%s", name);
    }
    return STATUS_SUCCESS;
}

static bool is_runnable(const VideoTiming *timing, Error *error)
{
    const uint32_t width = timing->horizontal.active;
    const uint32_t height = timing->vertical.active;
    return (raster_can_run(timing) && MIN(width, height) >= MODE_MIN_SIDE &&
            MAX(width, height) <= MODE_MAX_SIDE) ||
           FAIL(error, "the display engine cannot run that timing");
}

static bool load_edid(const Setup *setup, const char *name, MonitorInfo *monitor, Error *error)
{
    char path[PATH_MAX];
    return path_beside(setup->directory, name, path, sizeof path, error) &&
           edid_load(path, monitor, error);
}

static bool choose_mode(const Setup *setup, const MonitorArgs *args, MonitorConfig *monitor,
                        Error *error)
{
    const Rect first = timing_screen(&setup->config.monitors[0].mode);
    const Size usual_size = {rect_width(first), rect_height(first)};
    MonitorRequest request = {.range = args->range, .edid = monitor->info};
    if (args->timing.pixel_clock_hz > 0) {
        monitor->mode = args->timing;
        return is_runnable(&monitor->mode, error);
    }
    if (!monitor_request_parse_mode(&request, args->mode, error) ||
        (args->edid && !load_edid(setup, args->edid, &request.edid, error)) ||
        (args->range.most_hz > 0 && !refresh_range_check(args->range, error))) {
        return false;
    }
    if (args->refresh_hz > 0 && !request.mode.has_rate) {
        const MonitorMode *preferred = monitor_preferred_mode(&request.edid);
        const Size size = request.has_mode ? request.mode.size
                          : preferred      ? monitor_mode_size(preferred)
                                           : usual_size;
        request.mode = (ModeRequest){size, request.mode.interlaced, true, args->refresh_hz};
        request.has_mode = true;
    }
    return monitor_configure(monitor, &request, usual_size, error);
}

/*
 * A monitor size on the command line overrides the scenario's first monitor, but --vrr alone keeps
 * its size.
 */
static bool place_first(Setup *setup, const MonitorConfig *monitor, Error *error)
{
    MonitorConfig *first = &setup->config.monitors[0];
    if (monitor->card != 0 || monitor->position.x != 0 || monitor->position.y != 0) {
        return FAIL(error, "the first monitor is at 0,0 on card 0");
    }
    if (monitor_request_gives_size(&setup->change->monitor)) {
        return true;
    }
    if (setup->change->monitor.range.most_hz > 0) {
        return mode_timing(monitor->mode.horizontal.active, monitor->mode.vertical.active,
                           first->refresh_range.most_hz, &first->mode, error);
    }
    *first = *monitor;
    first->placed = false;
    setup->last_monitor = &first->info;
    return true;
}

static bool place(Setup *setup, const MonitorConfig *monitor, Error *error)
{
    MachineConfig *config = &setup->config;
    setup->last_monitor = NULL;
    if (setup->monitor_count++ == 0) {
        return place_first(setup, monitor, error);
    }
    if (setup->monitor_count > MAX_OUTPUTS) {
        return FAIL(error, "a machine takes at most %d monitors", MAX_OUTPUTS);
    }
    if (setup->change->more_monitor_count == 0) {
        config->monitors[config->monitor_count] = *monitor;
        setup->last_monitor = &config->monitors[config->monitor_count++].info;
    }
    return true;
}

static Status add_monitor(Setup *setup, Statement *statement)
{
    const MonitorArgs *args = statement_arguments(statement);
    const Point position = args->position.point;
    MonitorConfig monitor = {
        .refresh_range = args->range, .card = args->card, .placed = args->position.given, position};
    Error error;
    monitor.info.variable_refresh = args->offered_range;
    monitor.info.rate_limits = args->offered_rates;
    monitor.info.input = args->input;
    text_append(monitor.info.name, sizeof monitor.info.name, "%s", args->name ? args->name : "");
    if (!point_fits_16_bits(position)) {
        return statement_fail(statement, statement_word(statement, "at"),
                              "give coordinates from %d to %d", INT16_MIN, INT16_MAX);
    }
    return choose_mode(setup, args, &monitor, &error) && place(setup, &monitor, &error)
               ? STATUS_SUCCESS
               : statement_fail(statement,
                                statement->words.count > 1 ? &statement->words.items[1] : NULL,
                                "%s", error.text);
}

static Status offer_mode(Setup *setup, Statement *statement)
{
    MonitorInfo *monitor = setup->last_monitor;
    if (setup->monitor_count == 0 || (monitor && monitor->mode_count == MAX_MONITOR_MODES)) {
        return statement_fail(statement, NULL, "give a monitor first, and at most %d modes for it",
                              MAX_MONITOR_MODES);
    }
    if (monitor) {
        monitor->modes[monitor->mode_count++] = *(MonitorMode *)statement_arguments(statement);
    }
    return STATUS_SUCCESS;
}

static Status size_video_memory(Setup *setup, Statement *statement)
{
    const Rect screen = timing_screen(&setup->config.monitors[0].mode);
    const uint64_t size_bytes = UINT64_C(4) * rect_width(screen) * rect_height(screen) *
                                *(uint32_t *)statement_arguments(statement);
    char size_mib[24] = "";
    Error error;
    text_append(size_mib, sizeof size_mib, "%u", low_dword(divide_round_up(size_bytes, MIB)));
    return settings_change_set(&setup->settings, "memory.video_mib", size_mib, &error)
               ? STATUS_SUCCESS
               : statement_fail_value(statement, "screens", &error);
}

static Status plan_fault(Setup *setup, Statement *statement)
{
    Error error;
    return injection_plan_insert(&setup->config.faults,
                                 *(Injection *)statement_arguments(statement), &error)
               ? STATUS_SUCCESS
               : statement_fail(statement, NULL, "%s", error.text);
}

static Status take_options(Setup *setup, Statement *statement)
{
    const ConfigChange change = config_change(statement_arguments(statement), statement->given);
    config_merge(&setup->overrides, &change);
    return STATUS_SUCCESS;
}

static Status set_duration(Setup *setup, Statement *statement)
{
    char text[512] = "";
    Error error;
    for (size_t i = 0; i < statement->rest_count; i++) {
        const Word *word = statement->rest[i];
        text_append(text, sizeof text, "%s%s%s", i ? " " : "", word->name ? "=" : "", word->value);
    }
    Scope scope = {0};
    setup->ends_with_script |= strcasecmp(text, "script") == 0;
    if (strcasecmp(text, "script") == 0 || strcasecmp(text, "forever") == 0) {
        setup->duration_ps = setup->duration_ps ? setup->duration_ps : NEVER_PS;
    } else if (!type_time.parse(&(Parameter){0}, text, &scope, &setup->duration_ps, &error) ||
               setup->duration_ps == 0) {
        return statement_fail(
            statement, statement->rest_count ? statement->rest[0] : NULL,
            "give a time above 0 with its unit, as in 2s, or `script` or `forever`");
    }
    return STATUS_SUCCESS;
}

static Status set_time_origin(Setup *setup, Statement *statement)
{
    setup->time_origin_s = *(double *)statement_arguments(statement);
    return STATUS_SUCCESS;
}

#define MONITOR(member) offsetof(MonitorArgs, member)

/* clang-format off */
const Verb setup_verbs[] = {
    [VERB_MACHINE] = {"machine", "Chooses the hardware, unless `--machine` is given", IN_HEADER,
     .configure = load_machine,
     .parameters = PARAMETERS(
         {"name", &type_verbatim, 0, "The name of a built-in machine, or of an INI file", .flags = SUBJECT})},
    [VERB_SET] = {"set", "Changes [settings](settings.md), whichever machine is chosen. A `dram.preset` applies "
     "first, then this, and then `--set`", IN_HEADER,
     .rest = "SECTION.KEY=VALUE...", .configure = set, .is_late = true},
    [VERB_MONITOR] = {"monitor", "Attaches a monitor. `--mode` and `--edid` replace the first, and `--monitor` the "
     "others", IN_HEADER,
     .configure = add_monitor, .parameters = PARAMETERS(
         {"mode", &type_verbatim, MONITOR(mode), "The mode, such as 1920x1080@60, in the form that `--mode` takes; "
          "by default the first monitor's size", .flags = POSITIONAL},
         {"hz", &type_real, MONITOR(refresh_hz), "The refresh rate in Hz, if `mode` gives none", .least = 1, 1000},
         {"vrr", &type_range, MONITOR(range), "The range of variable refresh, in Hz; by default the rate is fixed",
          .least = 1, 1001},
         {"edid", &type_verbatim, MONITOR(edid), .meaning = "The EDID file of a real monitor, which gives its modes"},
         {"at", &type_point, MONITOR(position), .meaning = "The monitor's top left corner on the desktop, in "
          "pixels; by default to the right of the previous monitor"},
         {"card", &type_count, MONITOR(card), "The card that drives the monitor, counted from 0 (default 0)",
          .most = MAX_CARDS - 1},
         {"timing", &type_timing, MONITOR(timing), .meaning = "An exact timing in place of `mode`: the pixel clock "
          "in Hz, then the active, front porch, sync and back porch lengths in pixels and in lines"},
         {"name", &type_verbatim, MONITOR(name), .meaning = "The name that a monitor with `offer` lines reports"},
         {"offers-vrr", &type_range, MONITOR(offered_range), "The range of variable refresh, in Hz, that a monitor "
          "with `offer` lines reports", .most = 100000},
         {"offers-rates", &type_range, MONITOR(offered_rates), "The range of fixed refresh rates, in Hz, that a "
          "monitor with `offer` lines reports", .most = 100000},
         {"offers-bits", &type_count, MONITOR(input.bits_per_component), "The most bits a component that a "
          "monitor with `offer` lines takes", .most = 16},
         {"offers-tmds-mhz", &type_count, MONITOR(input.tmds_mhz), "The fastest HDMI TMDS clock that a monitor "
          "with `offer` lines takes", .most = 1275},
         {"offers-frl", &type_count, MONITOR(input.frl_code), "The fastest HDMI FRL rate that a monitor with "
          "`offer` lines takes, as an EDID codes it: 1 for `frl3` to 6 for `frl12`", .most = 15},
         {"offers-dsc-frl", &type_count, MONITOR(input.dsc_frl_code), "The fastest HDMI FRL rate at which a "
          "monitor with `offer` lines takes DSC, coded as `offers-frl` is", .most = 15})},
    [VERB_OFFER] = {"offer", "Adds a mode to those that the previous `monitor` offers to Direct3D. A recording "
     "holds an EDID in this form", IN_HEADER,
     .configure = offer_mode, .parameters = PARAMETERS(
         {"timing", &type_timing, offsetof(MonitorMode, timing), "The pixel clock in Hz, then the active, front "
          "porch, sync and back porch lengths in pixels and in lines", .flags = SUBJECT},
         {"interlaced", &type_flag, offsetof(MonitorMode, interlaced), .meaning = "Marks the mode as interlaced, so "
          "that it is listed but cannot be run"},
         {"preferred", &type_flag, offsetof(MonitorMode, preferred), .meaning = "Marks the mode as the monitor's "
          "preferred one"})},
    [VERB_VIDEO_MEMORY] = {"video-memory", "Sizes video memory to fit the first monitor", IN_HEADER,
     .configure = size_video_memory,
     .is_late = true, .parameters = PARAMETERS(
         {"screens", &type_count, 0, "The number of screens of 32-bit pixels that video memory holds", SUBJECT,
          .least = 1, 10000})},
    [VERB_DURATION] = {"duration", "Sets how long the run lasts, unless `--seconds` is given: for a time, until "
     "every application has "
     "reached its end, or until `stop`", IN_HEADER, .rest = "TIME, script or forever", .configure = set_duration},
    [VERB_OPTIONS] = {"options", "Overrides every application's settings from the start, as the command line's "
     "options do", IN_HEADER,
     .takes_config = true, .configure = take_options},
    [VERB_FAULT] = {"fault", "Plans a fault for a given time, as `--inject` does", IN_HEADER,
     .configure = plan_fault, .parameters = PARAMETERS(
         {"kind", &type_choice, offsetof(Injection, kind), "The kind of [fault](../model/kernel.md#injecting-faults)", SUBJECT,
          .choices = fault_choices},
         {"time", &type_time, offsetof(Injection, time_ps), "The time of the fault, from the start of the run",
          .flags = SUBJECT})},
    [VERB_RECORDED] = {"recorded", "Marks the file as a recording, whose expectations and CRCs are binding only "
     "when it is run unchanged", IN_HEADER,
     .configure = mark_recording, .parameters = PARAMETERS(
         {"machine", &type_verbatim, offsetof(TextArgs, text), .meaning = "The name of the machine that reports give"},
         {"version", &type_verbatim, offsetof(TextArgs, version), .meaning = "The version of flipsim that made the "
          "recording"})},
    [VERB_MACHINE_SET] = {"machine-set", "Changes [settings](settings.md) as part of the machine, so that "
     "`--machine` discards the changes", IN_HEADER,
     .rest = "SECTION.KEY=VALUE...", .configure = set_in_machine},
    [VERB_TIME_ORIGIN] = {"time-origin", "Shifts the time axis of `--frames-csv`", IN_HEADER,
     .configure = set_time_origin,
     .parameters = PARAMETERS({"seconds", &type_real, 0, "The time that the file gives for the start of the run, in "
     "seconds", .flags = SUBJECT})},
    {0},
};
/* clang-format on */
