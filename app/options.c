#include "app/options.h"

#include <string.h>

#include "app/edid_option.h"
#include "app/monitor_option.h"
#include "board/machine_files.h"
#include "display/modes.h"
#include "sim/util/text.h"

typedef enum OptionKind {
    VALUE_FLAG,
    VALUE_TEXT,
    VALUE_REAL,
    VALUE_APPLICATION, /* one of config_parameters, which has its type and its help */
    VALUE_INJECTION,
    VALUE_MONITOR,
    VALUE_SETTING,
} OptionKind;

typedef struct Option {
    const char *name;
    const char *value_name;
    unsigned commands;
    OptionKind type;
    size_t offset;
    double least, most;
    const char *help;
} Option;

enum {
    FOR_SESSIONS = FOR_RUN | FOR_REPLAY,
    FOR_REPORTS = FOR_SESSIONS | FOR_BENCH,
    FOR_TIMED = FOR_REPORTS | FOR_DUMP,
    FOR_ALL = FOR_TIMED | FOR_GOLDEN,
    FOR_APP = FOR_SESSIONS | FOR_BENCH,
};

#define AT(member) offsetof(Options, member)

/* clang-format off */
static const Option table[] = {
    {"--headless", NULL, FOR_ALL | FOR_MEM | FOR_ADAPTERS, VALUE_FLAG, AT(headless), 0, 0,
     "Open no window"},
    {"--timing-only", NULL, FOR_REPORTS, VALUE_FLAG, AT(timing_only), 0, 0,
     "Skip the pixels: the same times and counters, sooner; implies --headless"},
    {"--seconds", "S", FOR_TIMED, VALUE_REAL, AT(seconds), 1e-6, 86400,
     "Simulated time (default: what the input says; else 5, or until the window closes)"},
    {"--machine", "NAME|FILE", FOR_ALL | FOR_MEM | FOR_ADAPTERS, VALUE_TEXT, AT(machine), 0, 0,
     "The hardware: " DEFAULT_MACHINE " (default), laptop, handheld, or an INI file"},
    {"--set", "SECTION.KEY=VALUE", FOR_ALL | FOR_MEM | FOR_ADAPTERS, VALUE_SETTING, 0, 0, 0,
     "Change a setting; see `flipsim reference settings`"},
    {"--mode", "WxH@HZ", FOR_TIMED | FOR_ADAPTERS, VALUE_TEXT, AT(mode), 0, 0,
     "The monitor (default " DEFAULT_MODE ")"},
    {"--vrr", "LOW-HIGH", FOR_TIMED | FOR_ADAPTERS, VALUE_TEXT, AT(vrr), 0, 0,
     "Variable refresh, in Hz; the mode runs at HIGH unless it gives a rate"},
    {"--monitor", "WxH@HZ[+X+Y]", FOR_RUN | FOR_ADAPTERS, VALUE_MONITOR, AT(config), 0, 0,
     "One more monitor, to the right unless placed; /card1 after it adds a card; repeatable"},
    {"--edid", "FILE", FOR_TIMED | FOR_ADAPTERS, VALUE_TEXT, AT(edid), 0, 0,
     "A real monitor, from its EDID in binary or hex; --mode then picks one of its modes"},
    {"--path", "PATH", FOR_SESSIONS | FOR_DUMP, .type = VALUE_APPLICATION},
    {"--format", "NAME", FOR_SESSIONS | FOR_DUMP, .type = VALUE_APPLICATION},
    {"--present-format", "NAME", FOR_SESSIONS | FOR_DUMP, .type = VALUE_APPLICATION},
    {"--render-size", "WxH", FOR_SESSIONS | FOR_DUMP, .type = VALUE_APPLICATION},
    {"--scale-late", NULL, FOR_SESSIONS | FOR_DUMP, .type = VALUE_APPLICATION},
    {"--window", "WxH", FOR_RUN, .type = VALUE_APPLICATION},
    {"--damage", "PERCENT", FOR_RUN, .type = VALUE_APPLICATION},
    {"--rotate", "DEGREES", FOR_SESSIONS | FOR_DUMP, .type = VALUE_APPLICATION},
    {"--fps", "N", FOR_APP, .type = VALUE_APPLICATION},
    {"--cpu-ms", "T", FOR_APP, .type = VALUE_APPLICATION},
    {"--gpu-ms", "T", FOR_APP, .type = VALUE_APPLICATION},
    {"--hitch-ms", "T", FOR_RUN, .type = VALUE_APPLICATION},
    {"--catch-up", NULL, FOR_RUN, .type = VALUE_APPLICATION},
    {"--inject", "KIND@SECONDS", FOR_RUN, VALUE_INJECTION, AT(config.faults), 0, 0,
     "Bring on a fault: hang, wedge, corrupt, lost-interrupt or allocation; may be repeated"},
    {"--sync", "N", FOR_SESSIONS, .type = VALUE_APPLICATION},
    {"--tearing", NULL, FOR_SESSIONS, .type = VALUE_APPLICATION},
    {"--buffers", "N", FOR_APP, .type = VALUE_APPLICATION},
    {"--frame-latency", "N", FOR_APP, .type = VALUE_APPLICATION},
    {"--process", "NAME|ID", FOR_REPLAY | FOR_DUMP, VALUE_TEXT, AT(process), 0, 0,
     "Replay only this process"},
    {"--closed-loop", NULL, FOR_REPLAY, VALUE_FLAG, AT(closed_loop), 0, 0,
     "Let the application find its own pace, as any change of setting above does"},
    {"--as-recorded", NULL, FOR_REPLAY, VALUE_FLAG, AT(as_recorded), 0, 0,
     "Keep the recorded times even under another path, sync interval or monitor"},
    {"--advise", NULL, FOR_REPLAY, VALUE_FLAG, AT(advise), 0, 0,
     "Try the sensible settings, and rank them; implies --headless"},
    {"--debug-layer", NULL, FOR_SESSIONS | FOR_GOLDEN, VALUE_FLAG, AT(debug_layer), 0, 0,
     "Log each GDI command's opcode and size, and explain each refusal"},
    {"--dma", NULL, FOR_DUMP, VALUE_FLAG, AT(dma), 0, 0,
     "Print commands, packets and patch entries, field by field"},
    {"--json", "FILE", FOR_REPORTS | FOR_MEM | FOR_ADAPTERS, VALUE_TEXT, AT(outputs[OUTPUT_JSON]), 0, 0,
     "Write the results as JSON; - is stdout"},
    {"--frames-csv", "FILE", FOR_SESSIONS, VALUE_TEXT, AT(outputs[OUTPUT_FRAMES_CSV]), 0, 0,
     "Write a row a frame, in PresentMon's 1.x columns"},
    {"--screenshot", "FILE", FOR_SESSIONS, VALUE_TEXT, AT(outputs[OUTPUT_SCREENSHOT]), 0, 0,
     "Write the last whole refresh as a PNG"},
    {"--dump-frames", "DIR", FOR_SESSIONS, VALUE_TEXT, AT(frames_directory), 0, 0,
     "Write each refresh as a PNG"},
    {"--record", "FILE", FOR_SESSIONS, VALUE_TEXT, AT(outputs[OUTPUT_TRACE]), 0, 0,
     "Write a trace that `flipsim replay` runs again, keys and all"},
    {"--timeline", "FILE", FOR_SESSIONS, VALUE_TEXT, AT(outputs[OUTPUT_TIMELINE]), 0, 0,
     "Write a Chrome trace, for Perfetto"},
    {"--vcd", "FILE", FOR_SESSIONS, VALUE_TEXT, AT(outputs[OUTPUT_VCD]), 0, 0,
     "Write vsync, engine, interrupt and FIFO waveforms, for GTKWave"},
    {"--mem-trace", "FILE", FOR_SESSIONS, VALUE_TEXT, AT(outputs[OUTPUT_MEM_TRACE]), 0, 0,
     "Write the DRAM traffic as a DRAMsim3 trace: about 370 kB for each MB moved"},
};
/* clang-format on */

_Static_assert(COUNT_OF(table) <= 64, "Options.given has a bit for each");

/* NULL unless it is one of the application's. */
static const Parameter *parameter_of(const Option *option)
{
    const Parameter *parameter = config_parameters;
    while (parameter->name && strcmp(parameter->name, option->name + strlen("--")) != 0) {
        parameter++;
    }
    return option->type == VALUE_APPLICATION ? parameter : NULL;
}

typedef struct Argument {
    const Option *option; /* NULL for an operand */
    const char *value;
} Argument;

typedef struct Scanner {
    char **next;
    const char *command_name;
    unsigned command;
    bool only_operands;
} Scanner;

static bool find_option(const Scanner *scanner, const char *name, const Option **found,
                        Error *error)
{
    Suggestion suggestion = {.typed = name};
    for (*found = table; *found < table + COUNT_OF(table); ++*found) {
        const bool applies = (*found)->commands & scanner->command;
        if (strcmp(name, (*found)->name) == 0) {
            return applies ||
                   FAIL(error, "%s does not apply to %s; `flipsim %s --help` lists what does", name,
                        scanner->command_name, scanner->command_name);
        }
        if (applies) {
            suggestion_offer(&suggestion, (*found)->name);
        }
    }
    if (suggestion.best) {
        return FAIL(error, "unknown option %s; did you mean %s?", name, suggestion.best);
    }
    return FAIL(error, "unknown option %s; `flipsim %s --help` lists them", name,
                scanner->command_name);
}

/* Reads "--name value", "--name=value", a flag or an operand. After "--" all are operands. */
static bool scan(Scanner *scanner, Argument *argument, Error *error)
{
    const char *text = *scanner->next++;
    *argument = (Argument){.value = text};
    if (scanner->only_operands || text[0] != '-' || text[1] == '\0') {
        return true;
    }
    if (strcmp(text, "--") == 0) {
        scanner->only_operands = true;
        argument->value = NULL;
        return true;
    }
    char name[64] = "";
    text_append(name, sizeof name, "%.*s", (int)strcspn(text, "="), text);
    if (!find_option(scanner, name, &argument->option, error)) {
        return false;
    }
    const char *equals = strchr(text, '=');
    if (!argument->option->value_name) {
        argument->value = "on";
        return !equals || FAIL(error, "%s takes no value", name);
    }
    const bool follows = !equals && *scanner->next && strncmp(*scanner->next, "--", 2) != 0;
    argument->value = follows ? *scanner->next++ : equals ? equals + 1 : "";
    return *argument->value ||
           FAIL(error, "%s needs a value: %s %s", name, name, argument->option->value_name);
}

static bool store_application(Options *options, const Parameter *parameter, const char *value,
                              Error *error)
{
    options->application_values[parameter - config_parameters] = value;
    return parameter->type->parse(parameter, value, NULL,
                                  (char *)&options->application + parameter->offset_bytes, error);
}

static bool store_setting(Options *options, const char *assignment, Error *error)
{
    size_t count = 0;
    while (options->settings[count]) {
        count++;
    }
    if (count == MAX_SETTINGS) {
        return FAIL(error, "give at most %d; put them in a machine file", MAX_SETTINGS);
    }
    options->settings[count] = assignment;
    return true;
}

static bool store_option(Options *options, const Option *option, const char *value, Error *error)
{
    void *member = (char *)options + option->offset;
    switch (option->type) {
    case VALUE_FLAG:
        *(bool *)member = true;
        break;
    case VALUE_TEXT:
        *(const char **)member = value;
        break;
    case VALUE_REAL:
        return type_real.parse(&(Parameter){.least = option->least, .most = option->most}, value,
                               NULL, member, error);
    case VALUE_APPLICATION:
        return store_application(options, parameter_of(option), value, error);
    case VALUE_INJECTION:
        return injection_plan_add(member, value, error);
    case VALUE_MONITOR:
        return monitor_option_add(member, value, error);
    case VALUE_SETTING:
        return store_setting(options, value, error);
    }
    return true;
}

static bool store(Options *options, Argument argument, Error *error)
{
    if (argument.option) {
        options->given |= UINT64_C(1) << (argument.option - table);
        const bool stored = store_option(options, argument.option, argument.value, error);
        if (!stored) {
            error_prefix(error, "%s %.60s: ", argument.option->name, argument.value);
        }
        return stored;
    }
    if (argument.value && options->operand) {
        return FAIL(error, "unexpected \"%.200s\" after \"%.200s\"; give only one", argument.value,
                    options->operand);
    }
    options->operand = argument.value ? argument.value : options->operand;
    return true;
}

static bool configure_monitor(Options *options, Error *error)
{
    MachineConfig *config = &options->config;
    const RefreshRange *range = &config->refresh_range;
    const char *mode = options->mode ? options->mode : DEFAULT_SIZE;
    if (options->edid && config->monitor.mode_count == 0) {
        return monitor_from_edid(options->edid, options->mode, options->vrr, config, error);
    }
    if (options->vrr && !refresh_range_parse(options->vrr, &config->refresh_range, error)) {
        error_prefix(error, "--vrr %.60s: ", options->vrr);
        return false;
    }
    if (options->edid) {
        return true; /* --advise keeps the mode, and may try a range that this monitor lacks */
    }
    if (!mode_parse_at(mode, options->vrr ? range->most_hz : MODE_DEFAULT_REFRESH_HZ, &config->mode,
                       error)) {
        error_prefix(error, "--mode %.60s: ", mode);
        return false;
    }
    return timing_refresh_hz(&config->mode) > range->least_hz ||
           FAIL(error, "--mode %.60s is below the range of --vrr %.60s; raise its rate", mode,
                options->vrr);
}

static bool configure_machine(Options *options, unsigned command, Error *error)
{
    MachineConfig *config = &options->config;
    config->timing_only = options->timing_only;
    bool valid = configure_monitor(options, error) &&
                 machine_load_settings(options->machine, &config->settings, error);
    /* A capture's own rows say which frames had a plane. */
    if (options->application.path == PATH_OVERLAY || command == FOR_REPLAY) {
        config->settings.driver_direct_flip = DIRECT_FLIP_FULL;
    }
    for (const char **setting = options->settings; valid && *setting; setting++) {
        valid = settings_assign(&config->settings, *setting, error);
    }
    return valid;
}

static bool reconcile(Options *options, Error *error)
{
    ApplicationConfig *application = &options->application;
    const char *picture = options->outputs[OUTPUT_SCREENSHOT] ? "--screenshot"
                          : options->frames_directory         ? "--dump-frames"
                                                              : NULL;
    options->timing_only |= options->advise && !picture;
    options->headless |= options->timing_only || options->advise;
    if (!options_has(options, "--sync")) {
        application->sync_interval = application->tearing ? 0 : DEFAULT_APPLICATION.sync_interval;
    }
    if (application->buffers < MIN_FLIP_BUFFERS && application->path != PATH_COPY) {
        return FAIL(error, "the flip model needs at least %d buffers; raise --buffers",
                    MIN_FLIP_BUFFERS);
    }
    if (application->damage_pct < 100 && application->picture.format &&
        !format_is_8888(application->picture.format)) {
        return FAIL(error, "--damage needs a --format with four 8-bit channels");
    }
    return !options->timing_only || !picture ||
           FAIL(error, "%s needs pixels; use --headless in place of --timing-only", picture);
}

bool options_parse(Options *options, const char *command_name, unsigned command, char **arguments,
                   Error *error)
{
    *options = (Options){.machine = DEFAULT_MACHINE, .application = DEFAULT_APPLICATION};

    for (Scanner scanner = {arguments, command_name, command, false}; *scanner.next;) {
        if (!scanner.only_operands &&
            (!strcmp(*scanner.next, "--help") || !strcmp(*scanner.next, "-h"))) {
            options->help = true;
            return true;
        }
        Argument argument;
        if (!scan(&scanner, &argument, error) || !store(options, argument, error)) {
            return false;
        }
    }
    return reconcile(options, error) && configure_machine(options, command, error);
}

bool options_add(Options *options, char **arguments, Error *error)
{
    for (Scanner scanner = {arguments, "replay", FOR_REPLAY, false}; *scanner.next;) {
        Argument argument;
        if (!scan(&scanner, &argument, error) || !store(options, argument, error)) {
            return false;
        }
    }
    return reconcile(options, error) && configure_monitor(options, error);
}

bool options_set_up(const Options *options, Program *program, Setup *setup, Error *error)
{
    TextBuffer text = {0};
    for (size_t i = 0; config_parameters[i].name; i++) {
        if (options->application_values[i]) {
            text_buffer_print(&text, "%s%s=%s", text.text ? " " : "", config_parameters[i].name,
                              options->application_values[i]);
        }
    }
    const Choices choices = {
        &options->config,     options->mode || options->edid,
        options->vrr != NULL, options_has(options, "--machine") ? options->machine : NULL,
        options->settings,    text_of(&text)};
    const bool valid =
        setup_read(setup, program, &choices, error) && (!text.failed || FAIL_NO_MEMORY(error));
    text_buffer_free(&text);
    return valid;
}

bool options_has(const Options *options, const char *name)
{
    for (size_t i = 0; i < COUNT_OF(table); i++) {
        if (strcmp(table[i].name, name) == 0) {
            return options->given >> i & 1;
        }
    }
    return false;
}

int options_count(const Options *options)
{
    return __builtin_popcountll(options->given);
}

bool options_give_refresh_rate(const Options *options)
{
    return options->edid || (options->mode && strchr(options->mode, '@'));
}

void options_print_help(FILE *out, unsigned command)
{
    for (const Option *option = table; option < table + COUNT_OF(table); option++) {
        if (option->commands & command) {
            char usage[48];
            snprintf(usage, sizeof usage, "%s %s", option->name,
                     option->value_name ? option->value_name : "");
            fprintf(out, "  %-24s %s\n", usage,
                    option->help ? option->help : parameter_of(option)->meaning);
        }
    }
}
