#include "app/options.h"

#include <string.h>

#include "app/option_table.h"
#include "app/option_values.h"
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

static bool store_operand(Options *options, const char *text, bool takes_two, Error *error)
{
    const char **last =
        takes_two && options->operand ? &options->second_operand : &options->operand;
    if (*last) {
        return FAIL(error, "unexpected \"%.200s\" after \"%.200s\"; give only %s", text, *last,
                    takes_two ? "two" : "one");
    }
    *last = text;
    return true;
}

static bool store(Options *options, unsigned command, Argument argument, Error *error)
{
    if (argument.option) {
        options->given |= UINT64_C(1) << (argument.option - option_table);
        return option_store(argument.option, argument.value, options, error);
    }
    return !argument.value || store_operand(options, argument.value, command == FOR_COMPARE, error);
}

bool options_check_run(const RunDesc *desc, Error *error)
{
    ApplicationConfig application = DEFAULT_APPLICATION;
    config_apply(&application, &desc->change.application);
    if (application.buffers < MIN_FLIP_BUFFERS && application.path != PATH_COPY) {
        return FAIL(error, "the flip model needs at least %d buffers; raise --buffers",
                    MIN_FLIP_BUFFERS);
    }
    return application.damage_pct == 100 || !application.picture.format ||
           format_is_8888(application.picture.format) ||
           FAIL(error, "--damage needs a --format with four 8-bit channels");
}

bool options_check_input(const Options *options, bool is_capture, Error *error)
{
    for (const Option *option = option_table; option->name; option++) {
        if (options_has(options, option->name) && option->commands & (FOR_RUN | FOR_REPLAY) &&
            !option_applies(option, is_capture)) {
            return is_capture ? FAIL(error, "%s does not apply to a capture", option->name)
                              : FAIL(error,
                                     "%s does not apply here, as it is for a frame capture; to "
                                     "make one of this input, run it with --frames-csv",
                                     option->name);
        }
    }
    return true;
}

static bool reconcile_start(Options *options, Error *error)
{
    RunDesc *run = &options->run;
    if (options_has(options, "--start") && !run->measures_steady_state) {
        run->measures_steady_state = true;
        run->warm_up_ps = run->start_ps;
    }
    return run->duration_ps == 0 || run->start_ps < run->duration_ps ||
           FAIL(error,
                "--seconds counts from 0, so the run would end before --start; raise it above %g",
                from_ps(run->start_ps, PS_PER_S));
}

static bool reconcile(Options *options, Error *error)
{
    RunDesc *run = &options->run;
    const char *needs_pixels = options->outputs[OUTPUT_SCREENSHOT] ? "--screenshot"
                               : options->frames_directory         ? "--dump-frames"
                               : options->pixels                   ? "--pixels"
                                                                   : NULL;
    run->timing_only |= options->advise && !needs_pixels;
    options->headless |= run->timing_only || options->advise;
    if (options->advise) {
        options->offered_range = run->change.monitor.range;
        run->change.monitor.range = (RefreshRange){0};
    }
    if (run->timing_only && needs_pixels) {
        return FAIL(error, "%s needs pixels; use --headless in place of --timing-only",
                    needs_pixels);
    }
    /* A DRAM trace lists every run, so every run has to be served. */
    if (options->outputs[OUTPUT_MEM_TRACE] &&
        !settings_change_set(&run->change.settings, "memory.detail", "runs", error)) {
        return false;
    }
    /* An axis of a sweep may still change whatever would be refused. */
    if (options->axes[0]) {
        return true;
    }
    return options_check_run(run, error) &&
           setup_change_configure(&run->change, DEFAULT_SCREEN_SIZE, &options->config, error);
}

bool options_parse(Options *options, const char *command_name, unsigned command, char **arguments,
                   Error *error)
{
    *options = (Options){.arguments = arguments};
    for (Scanner scanner = {arguments, command_name, command, false}; *scanner.next;) {
        if (!scanner.only_operands &&
            (!strcmp(*scanner.next, "--help") || !strcmp(*scanner.next, "-h"))) {
            options->help = true;
            return true;
        }
        Argument argument;
        if (!scan(&scanner, &argument, error) || !store(options, command, argument, error)) {
            return false;
        }
        if (command == FOR_LAUNCH && options->operand) {
            options->program = scanner.next - 1;
            break;
        }
    }
    return reconcile_start(options, error) && reconcile(options, error);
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
