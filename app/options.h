/* A command line, parsed and checked. */
#ifndef APP_OPTIONS_H
#define APP_OPTIONS_H

#include <stdio.h>

#include "traces/scenario/setup.h"

/* Which commands take an option. */
enum {
    FOR_RUN = 1 << 0,
    FOR_REPLAY = 1 << 1,
    FOR_BENCH = 1 << 2,
    FOR_GOLDEN = 1 << 3,
    FOR_DUMP = 1 << 4,
    FOR_MEM = 1 << 5,
    FOR_ADAPTERS = 1 << 6,
    FOR_SWEEP = 1 << 7,
};

typedef enum OutputKind {
    OUTPUT_JSON,
    OUTPUT_FRAMES_CSV,
    OUTPUT_SCREENSHOT,
    OUTPUT_MEM_TRACE,
    OUTPUT_TRACE,
    OUTPUT_TIMELINE,
    OUTPUT_VCD,
    OUTPUT_CSV,
    OUTPUT_HTML,
    OUTPUT_COUNT
} OutputKind;

#define DEFAULT_SIZE "1920x1080"
#define DEFAULT_MODE DEFAULT_SIZE "@60"

enum {
    MAX_SETTINGS = 256,
    MAX_APPLICATION_OPTIONS = 32,
    MAX_AXES = 16,
    MAX_JOBS = 1024,
};

typedef struct Options {
    const char *operand; /* NULL if there is none */
    bool help;
    bool headless, timing_only;
    bool debug_layer, dma;
    bool as_recorded, closed_loop, advise;
    const char *process; /* NULL for all */
    uint64_t given;      /* a bit for each option; see options_has() */
    double seconds;      /* 0 if not given */
    const char *machine;
    const char *mode, *vrr, *edid; /* NULL if not given */
    const char *settings[MAX_SETTINGS + 1];
    ApplicationConfig application;
    const char *application_values[MAX_APPLICATION_OPTIONS]; /* as typed, by config_parameters */
    const char *frames_directory;
    double warm_up_s;
    bool is_quiet; /* a point of a study, which prints no summary */

    char **arguments; /* as they were given */
    const char *axes[MAX_AXES + 1];
    uint32_t jobs; /* 0 if not given */
    const char *shard, *chart;
    bool pixels;
    const char *outputs[OUTPUT_COUNT];

    MachineConfig config; /* all of the above that concerns the machine */
} Options;

/* `arguments` follow the command's name, and end with NULL. `command` is one of the FOR_ bits, or
 * 0. */
bool options_parse(Options *options, const char *command_name, unsigned command, char **arguments,
                   Error *error);

/* More of replay's options, on top of those parsed. They must outlive `options`. */
bool options_add(Options *options, char **arguments, Error *error);

/* Reads a program's header, with the options over it. Whatever the result, setup_free() follows. */
bool options_set_up(const Options *options, Program *program, Setup *setup, Error *error);

/* Those of a study's options that are for its points, each as --name or --name=value and a NUL. */
void options_for_points(const Options *options, TextBuffer *words);

/* Whether the user gave an option, such as "--sync". */
bool options_has(const Options *options, const char *name);
int options_count(const Options *options);
bool options_give_refresh_rate(const Options *options);

void options_print_help(FILE *out, unsigned command);

#endif
