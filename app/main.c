#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "app/commands.h"
#include "app/signals.h"
#include "app/viewer/viewer.h"
#include "flipsim/version.h"
#include "sim/util/text.h"
#include "workloads/scenario/file.h"

const Command commands[] = {
    {"run", "[SCENARIO]", "Run a scenario: a file, or a built-in one", FOR_RUN, run_command},
    {"replay", "FILE", "Replay a trace or a frame capture, or ask what another setting would do",
     FOR_REPLAY, replay_command},
    {"launch", "-- PROGRAM", "Run a Vulkan program, with its arguments, on the simulated display",
     FOR_LAUNCH, launch_command},
    {"compare", "A B", "Put two captures or runs side by side, and check a what-if on A against B",
     FOR_COMPARE, compare_command},
    {"bench", "[INPUT]",
     "Measure what each path saves, for built-in workloads or for your own input", FOR_BENCH,
     bench_command},
    {"sweep", "INPUT", "Run one input over a grid of options and settings", FOR_SWEEP,
     sweep_command},
    {"conform", "[PATTERN]", "Test a miniport, with every case or those whose names match",
     FOR_CONFORM, conform_command},
    {"golden", "FILE", "Run pixel vectors through the driver", FOR_GOLDEN, golden_command},
    {"dump", "INPUT", "Print a trace as a scenario; with --dma, disassemble what any input submits",
     FOR_DUMP, dump_command},
    {"mem", "FILE", "Run a DRAMsim3 request trace through the DRAM; - is stdin", FOR_MEM,
     mem_command},
    {"adapters", "", "List the adapters, their monitors and modes", FOR_ADAPTERS, adapters_command},
    {"reference", "TOPIC",
     "Print the statements, settings, packets, formats, registers, counters or man page", 0,
     reference_command},
    {0},
};

static void print_usage(void)
{
    puts("flipsim simulates a GPU, its display engine and a WDDM-style driver.\n\n"
         "usage: flipsim COMMAND [OPTIONS]\n");
    for (size_t i = 0; commands[i].name; i++) {
        printf("  %-9s %-11s %s\n", commands[i].name, commands[i].operand, commands[i].meaning);
    }
    puts("\n`flipsim COMMAND --help` lists a command's options, and --version prints the version.");
}

static void print_command_help(const Command *command)
{
    printf("usage: flipsim %s %s%s\n%s.\n", command->name, command->options ? "[OPTIONS] " : "",
           command->operand, command->meaning);
    if (command->options) {
        puts("\nOptions:");
        options_print_help(stdout, command->options);
    }
    if (command->options & FOR_COMPARE) {
        puts("\nA and B are captures, scenarios or traces, and each is shown as it is. --machine, "
             "--set,\n--seconds, --process and the size in --mode apply to both. The other "
             "settings, and a rate\nin --mode, are a what-if: they add a prediction for A, which "
             "is checked against B.");
    }
    if (command->options & FOR_RUN) {
        size_t count = 0;
        const Sample *samples = sample_table(&count);
        puts("\nBuilt-in scenarios (default " DEFAULT_SCENARIO
             "); `flipsim dump NAME` prints one:");
        for (size_t i = 0; i < count; i++) {
            const char *meaning = samples[i].text + strlen("# ");
            printf("  %-13s %.*s\n", samples[i].name, (int)strcspn(meaning, "\n"), meaning);
        }
    }
    if (command->options & (FOR_RUN | FOR_REPLAY | FOR_LAUNCH)) {
        puts("\nKeys:");
        viewer_print_keys(stdout);
    }
}

static ExitStatus invoke(const Command *command, char **arguments, Error *error)
{
    Options options;
    if (!options_parse(&options, command->name, command->options, arguments, error)) {
        return EXIT_BAD_INPUT;
    }
    if (options.help) {
        print_command_help(command);
        return EXIT_DONE;
    }
    if (options.operand && !*command->operand) {
        return exit_status(FAIL(error, "unexpected \"%.200s\"; %s takes only options",
                                options.operand, command->name));
    }
    return command->run(&options, error);
}

static ExitStatus dispatch(char **arguments, Error *error)
{
    const char *name = arguments[0];
    if (!name) {
        return exit_status(
            FAIL(error, "no command; try `flipsim run` for the demo, or `flipsim --help`"));
    }
    if (!strcmp(name, "--help") || !strcmp(name, "-h") || !strcmp(name, "help")) {
        print_usage();
        return EXIT_DONE;
    }
    if (!strcmp(name, "--version")) {
        puts("flipsim " FS_VERSION);
        return EXIT_DONE;
    }
    Suggestion suggestion = {.typed = name};
    for (size_t i = 0; commands[i].name; i++) {
        if (!strcmp(name, commands[i].name)) {
            return invoke(&commands[i], arguments + 1, error);
        }
        suggestion_offer(&suggestion, commands[i].name);
    }
    if (suggestion.best) {
        return exit_status(
            FAIL(error, "unknown command \"%.60s\"; did you mean %s?", name, suggestion.best));
    }
    return exit_status(FAIL(error, "unknown command \"%.60s\"; `flipsim --help` lists them", name));
}

/*
 * Wraps stdout so that a pager that has stopped reading cannot keep the command from being
 * interrupted.
 */
static FILE *guard_stdout(void)
{
    struct stat status;
    const bool is_pipe = fstat(STDOUT_FILENO, &status) == 0 && S_ISFIFO(status.st_mode);
    FILE *stream = is_pipe ? signals_open_pipe(STDOUT_FILENO) : NULL;
    return stream ? stream : stdout;
}

int main(int argc, char **argv)
{
    Error error;
    FILE *const standard = stdout;
    stdout = guard_stdout();
    ExitStatus status = dispatch(argv + (argc > 0), &error);
    /* A reader that has seen enough, such as head(1), is no failure. */
    if (status != EXIT_BAD_INPUT && (fflush(stdout) != 0 || ferror(stdout)) && errno != EPIPE) {
        status = exit_status(FAIL(&error, "cannot write to stdout: %s", strerror(errno)));
    }
    if (stdout != standard) {
        fclose(stdout);
        stdout = standard;
    }
    if (status != EXIT_DONE) {
        fprintf(stderr, "flipsim: %s\n", error.text);
    }
    const int request = signals_stop_request();
    return request && status != EXIT_DONE ? EXIT_INTERRUPTED + request : (int)status;
}
