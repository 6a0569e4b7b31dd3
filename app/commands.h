/* The subcommands. Each returns the exit status, and sets the error unless that is EXIT_DONE. */
#ifndef APP_COMMANDS_H
#define APP_COMMANDS_H

#include "app/options.h"

typedef enum ExitStatus {
    EXIT_DONE = 0,
    EXIT_MISMATCH = 1, /* an expectation did not hold */
    EXIT_BAD_INPUT = 2,
    EXIT_INTERRUPTED = 128, /* main() adds the number of the signal */
} ExitStatus;

static inline ExitStatus exit_status(bool done)
{
    return done ? EXIT_DONE : EXIT_BAD_INPUT;
}

typedef struct Command {
    const char *name;
    const char *operand;
    const char *meaning;
    unsigned options;
    ExitStatus (*run)(const Options *options, Error *error);
} Command;

/* The table ends with an entry that has no name. */
extern const Command commands[];

ExitStatus run_command(const Options *options, Error *error);
ExitStatus replay_command(const Options *options, Error *error);
ExitStatus launch_command(const Options *options, Error *error);
ExitStatus compare_command(const Options *options, Error *error);
ExitStatus bench_command(const Options *options, Error *error);
ExitStatus sweep_command(const Options *options, Error *error);
ExitStatus conform_command(const Options *options, Error *error);
ExitStatus golden_command(const Options *options, Error *error);
ExitStatus dump_command(const Options *options, Error *error);
ExitStatus mem_command(const Options *options, Error *error);
ExitStatus adapters_command(const Options *options, Error *error);
ExitStatus reference_command(const Options *options, Error *error);

#endif
