#include "traces/scenario/setup.h"

#include <stdlib.h>
#include <string.h>

#include "board/machine_files.h"
#include "board/monitor_layout.h"
#include "display/modes.h"
#include "flipsim/version.h"
#include "traces/language/writing.h"

static bool configure(Setup *setup, const Verb *verb, const char *text, Mistake *mistake)
{
    Statement statement;
    Scope scope = {0};
    setup->line = text;
    if (statement_read(&statement, verb, text, IN_HEADER, &scope)) {
        verb->configure(setup, &statement);
    }
    if (statement.is_mistaken) {
        *mistake = statement.mistake;
    }
    statement_free(&statement);
    scope_free(&scope);
    return !statement.is_mistaken;
}

static bool configure_all(Setup *setup, const Listing *header, bool late, Error *error)
{
    Mistake mistake;
    for (uint32_t i = 0; header && i < header->count; i++) {
        const Line *line = &header->lines[i];
        if (line->verb->is_late == late && !configure(setup, line->verb, line->text, &mistake)) {
            return listing_fail(header, line, &mistake, error);
        }
    }
    return true;
}

/* A later monitor may join two that are apart, so only the whole can be judged. The line at fault
 * is the first that gives the same complaint. */
static bool check_layout(Setup *setup, const Listing *header, Error *error)
{
    MachineConfig *config = &setup->config;
    Rect rects[MAX_OUTPUTS];
    Mistake mistake = {0};
    if (setup->choices->config->more_monitor_count > 0 || monitor_layout(config, rects, error)) {
        return true;
    }
    const Line *line = header->lines;
    for (config->more_monitor_count = 0;; line++) {
        if (strcmp(line->verb->name, "monitor") != 0) {
            continue;
        }
        if (!monitor_layout(config, rects, &mistake.error) &&
            strcmp(mistake.error.text, error->text) == 0) {
            break;
        }
        config->more_monitor_count++;
    }
    mistake.offset_bytes = line_indent_bytes(line);
    return listing_fail(header, line, &mistake, error);
}

static bool take_options(Setup *setup, const char *options, Error *error)
{
    TextBuffer line = {0};
    const Verb *verb = NULL;
    Mistake mistake = {.error = {NO_MEMORY_TEXT}};
    text_buffer_print(&line, "options %s", options);
    const bool valid = !line.failed && verb_find(line.text, &verb, &mistake) &&
                       configure(setup, verb, line.text, &mistake);
    *error = mistake.error;
    text_buffer_free(&line);
    return valid;
}

static bool take_faults(InjectionPlan *plan, const InjectionPlan *more, Error *error)
{
    bool valid = true;
    for (size_t i = 0; valid && i < more->count; i++) {
        valid = injection_plan_insert(plan, more->injections[i], error);
    }
    return valid;
}

static bool asks_for_overlay(const Setup *setup)
{
    return setup->overrides.given & CONFIG_BIT(path) &&
           setup->overrides.config.path == PATH_OVERLAY;
}

static bool read_header(Setup *setup, const Listing *header, const char *directory,
                        const Choices *choices, Error *error)
{
    const char *machine = choices->machine ? choices->machine : DEFAULT_MACHINE;
    Settings *settings = &setup->config.settings;
    memset(setup, 0, sizeof *setup);
    setup->config = *choices->config;
    setup->config.faults.count = 0;
    setup->choices = choices;
    setup->directory = directory;
    text_append(setup->machine_name, sizeof setup->machine_name, "%s", machine);
    if (!machine_load_settings(machine, settings, error) ||
        !configure_all(setup, header, false, error) || !check_layout(setup, header, error)) {
        return false;
    }
    const bool machine_allows_for_it =
        setup->is_recording && !choices->machine && asks_for_overlay(setup);
    if (choices->options && *choices->options && !take_options(setup, choices->options, error)) {
        return false;
    }
    if (asks_for_overlay(setup) && !machine_allows_for_it) {
        settings->driver_direct_flip = DIRECT_FLIP_FULL;
    }
    bool valid = configure_all(setup, header, true, error);
    for (const char *const *setting = choices->settings; valid && setting && *setting; setting++) {
        valid = settings_assign(settings, *setting, error);
    }
    return valid && take_faults(&setup->config.faults, &choices->config->faults, error) &&
           (!setup->kept.failed || FAIL_NO_MEMORY(error));
}

static void write_timing(TextBuffer *out, const VideoTiming *timing)
{
    text_buffer_print(out, " timing=%u", timing->pixel_clock_hz);
    for (size_t i = 0; i < 2; i++) {
        const TimingAxis axis = i == 0 ? timing->horizontal : timing->vertical;
        text_buffer_print(out, ",%u,%u,%u,%u", axis.active, axis.front_porch, axis.sync,
                          axis.back_porch);
    }
}

static void write_range(TextBuffer *out, const char *name, RefreshRange range)
{
    if (range.most_hz > 0) {
        text_buffer_print(out, " %s=%s-%s", name, text_from_number(range.least_hz).text,
                          text_from_number(range.most_hz).text);
    }
}

/* All but where it stands, which follows on the same line. */
static void write_monitor(TextBuffer *out, const VideoTiming *mode, RefreshRange range,
                          const MonitorInfo *info)
{
    text_buffer_print(out, "monitor");
    write_timing(out, mode);
    write_range(out, "vrr", range);
    if (info->mode_count > 0) {
        text_buffer_print(out, " name=");
        write_text(out, &type_verbatim, info->name);
        write_range(out, "offers-vrr", info->variable_refresh);
        write_range(out, "offers-rates", info->rate_limits);
    }
}

static void write_offers(TextBuffer *out, const MonitorInfo *info)
{
    for (const MonitorMode *mode = info->modes; mode < info->modes + info->mode_count; mode++) {
        text_buffer_print(out, "\noffer");
        write_timing(out, &mode->timing);
        text_buffer_print(out, "%s%s", mode->interlaced ? " interlaced" : "",
                          mode->preferred ? " preferred" : "");
    }
    text_buffer_print(out, "\n");
}

static void write_machine(const MachineConfig *config, TextBuffer *out)
{
    size_t count = 0;
    const SettingInfo *table = settings_table(&count);
    for (const SettingInfo *info = table; info < table + count; info++) {
        text_buffer_print(out, "machine-set %s=%s\n", info->name,
                          setting_value_text(&config->settings, info).text);
    }
    write_monitor(out, &config->mode, config->refresh_range, &config->monitor);
    write_offers(out, &config->monitor);
    for (uint32_t i = 0; i < config->more_monitor_count; i++) {
        const MonitorConfig *more = &config->more_monitors[i];
        write_monitor(out, &more->mode, more->refresh_range, &more->monitor);
        text_buffer_print(out, " card=%u", more->card);
        if (more->placed) {
            text_buffer_print(out, " at=%d,%d", more->position.x, more->position.y);
        }
        write_offers(out, &more->monitor);
    }
    for (size_t i = 0; i < config->faults.count; i++) {
        const Injection *fault = &config->faults.injections[i];
        text_buffer_print(out, "fault %s %s\n", injection_name(fault->kind),
                          text_from_time(fault->time_ps).text);
    }
}

void setup_write(const Setup *setup, TextBuffer *out)
{
    text_buffer_print(out, "recorded version=" FS_VERSION " machine=");
    write_text(out, &type_verbatim, setup->machine_name);
    text_buffer_print(out, "\n");
    write_machine(&setup->config, out);
    text_buffer_print(out, "%sduration %s\n", text_of(&setup->kept),
                      setup->ends_with_script ? "script" : "forever");
    if (setup->time_origin_s != 0) {
        text_buffer_print(out, "time-origin %s\n", text_from_number(setup->time_origin_s).text);
    }
}

static bool setups_match(const Setup *a, const Setup *b)
{
    TextBuffer texts[2] = {{0}};
    write_machine(&a->config, &texts[0]);
    write_machine(&b->config, &texts[1]);
    const bool match = strcmp(text_of(&texts[0]), text_of(&texts[1])) == 0 &&
                       config_changes_equal(&a->overrides, &b->overrides);
    text_buffer_free(&texts[0]);
    text_buffer_free(&texts[1]);
    return match;
}

static bool compare_with_recording(Setup *setup, const Listing *header, Error *error)
{
    struct {
        MachineConfig config;
        Setup setup;
    } *plain = calloc(1, sizeof *plain);
    if (!plain) {
        return FAIL_NO_MEMORY(error);
    }
    const bool read = mode_parse("1920x1080", &plain->config.mode, error) &&
                      read_header(&plain->setup, header, setup->directory,
                                  &(Choices){.config = &plain->config}, error);
    setup->is_as_recorded = read && setups_match(setup, &plain->setup);
    setup_free(&plain->setup);
    free(plain);
    return read;
}

bool setup_read(Setup *setup, Program *program, const Choices *choices, Error *error)
{
    Bookmark bookmark = {.track = TRACK_HEADER};
    Listing *header = NULL;
    setup->kept = (TextBuffer){0};
    bool valid = program->read(program, &bookmark, &header, error) &&
                 read_header(setup, header, program->directory, choices, error);
    if (valid && program->end_ps != NEVER_PS) {
        setup->duration_ps = MAX(program->end_ps, 1);
    }
    setup->is_as_recorded = true;
    valid = valid && (!setup->is_recording || compare_with_recording(setup, header, error));
    listing_release(header);
    return valid;
}

void setup_free(Setup *setup)
{
    text_buffer_free(&setup->kept);
}
