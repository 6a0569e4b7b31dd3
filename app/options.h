/* A command line, parsed and checked. */
#ifndef APP_OPTIONS_H
#define APP_OPTIONS_H

#include <stdio.h>

#include "analysis/run_desc.h"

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
    FOR_COMPARE = 1 << 8,
    FOR_CONFORM = 1 << 9,
    FOR_LAUNCH = 1 << 10,
};

typedef enum OutputKind {
    OUTPUT_JSON,
    OUTPUT_FRAMES_CSV,
    OUTPUT_PACKETS_CSV,
    OUTPUT_SCREENSHOT,
    OUTPUT_MEM_TRACE,
    OUTPUT_TRACE,
    OUTPUT_TIMELINE,
    OUTPUT_VCD,
    OUTPUT_CSV,
    OUTPUT_HTML,
    OUTPUT_JUNIT,
    OUTPUT_COUNT
} OutputKind;

#define DEFAULT_MODE "1920x1080@60"

enum {
    MAX_AXES = 16,
    MAX_ALLOWED_FOLDERS = 16,
    MAX_JOBS = 1024,
};

typedef struct Options {
    RunDesc run;         /* all that concerns the simulation; the rest concerns the command */
    const char *operand; /* NULL if there is none */
    const char *second_operand; /* only `compare` takes one */
    char **arguments;           /* as they were given */
    char **program;             /* for `launch`, the operand and all that follows it */
    uint64_t given;             /* a bit for each option; see options_has() */
    bool help, headless, debug_layer, dma, advise, pixels, lists;
    const char *allowed_folders[MAX_ALLOWED_FOLDERS + 1];
    const char *outputs[OUTPUT_COUNT];
    const char *frames_directory, *pictures_directory;
    const char *axes[MAX_AXES + 1];
    uint32_t jobs, timeout_s; /* 0 if not given */
    const char *shard, *chart, *scene;
    RefreshRange offered_range; /* with --advise, --vrr says what the monitor can do */

    MachineConfig config; /* the machine that the options give by themselves */
} Options;

/* `arguments` follow the command's name, and end with NULL. `command` is a FOR_ bit, or 0. */
bool options_parse(Options *options, const char *command_name, unsigned command, char **arguments,
                   Error *error);

/* The rules that span several options. */
bool options_check_run(const RunDesc *desc, Error *error);

/* Refuses an option that only a capture takes, or only a scenario or a trace. */
bool options_check_input(const Options *options, bool is_capture, Error *error);

/* Whether the user gave an option, such as "--sync". */
bool options_has(const Options *options, const char *name);
int options_count(const Options *options);

void options_print_help(FILE *out, unsigned command);

#endif
