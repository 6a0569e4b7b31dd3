#include "app/options.h"

#include <string.h>

#include "app/edid_option.h"
#include "app/monitor_option.h"
#include "app/option_table.h"
#include "board/machine_files.h"
#include "display/modes.h"
#include "sim/util/text.h"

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
    for (*found = option_table; (*found)->name; ++*found) {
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

static bool store_in_list(const char **list, size_t most, const char *value, Error *error)
{
    size_t count = 0;
    while (list[count]) {
        count++;
    }
    if (count == most) {
        return FAIL(error, "give at most %zu of these", most);
    }
    list[count] = value;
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
        return store_application(options, option_parameter(option), value, error);
    case VALUE_INJECTION:
        return injection_plan_add(member, value, error);
    case VALUE_MONITOR:
        return monitor_option_add(member, value, error);
    case VALUE_SETTING:
        return store_in_list(options->settings, MAX_SETTINGS, value, error);
    case VALUE_AXIS:
        return store_in_list(options->axes, MAX_AXES, value, error);
    case VALUE_COUNT:
        return type_count.parse(&(Parameter){.least = option->least, .most = option->most}, value,
                                NULL, member, error);
    }
    return true;
}

static bool store(Options *options, Argument argument, Error *error)
{
    if (argument.option) {
        options->given |= UINT64_C(1) << (argument.option - option_table);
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
    *options = (Options){
        .machine = DEFAULT_MACHINE, .application = DEFAULT_APPLICATION, .arguments = arguments};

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

void options_for_points(const Options *options, TextBuffer *words)
{
    Argument argument;
    Error unused;
    for (Scanner scanner = {options->arguments, "", FOR_SWEEP | FOR_BENCH, false};
         *scanner.next && scan(&scanner, &argument, &unused);) {
        const Option *option = argument.option;
        if (option && option_is_for_points(option)) {
            text_buffer_print(words, option->value_name ? "%s=%s" : "%s", option->name,
                              argument.value);
            text_buffer_add(words, "", 1);
        }
    }
}

bool options_has(const Options *options, const char *name)
{
    for (size_t i = 0; option_table[i].name; i++) {
        if (strcmp(option_table[i].name, name) == 0) {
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
    for (const Option *option = option_table; option->name; option++) {
        if (option->commands & command) {
            char usage[48];
            snprintf(usage, sizeof usage, "%s %s", option->name,
                     option->value_name ? option->value_name : "");
            fprintf(out, "  %-24s %s\n", usage, option_help(option));
        }
    }
}
