/* The subcommands. Each returns the exit status, and sets the error unless that is EXIT_DONE. */
#ifndef APP_COMMANDS_H
#define APP_COMMANDS_H

#include "app/options.h"

/* For `run` with no window and no --seconds, and for each point of `bench`. */
#define DEFAULT_SECONDS 5.0

typedef enum ExitStatus {
    EXIT_DONE = 0,
    EXIT_MISMATCH = 1, /* an expectation did not hold */
    EXIT_BAD_INPUT = 2,
} ExitStatus;

static inline ExitStatus exit_status(bool done)
{
    return done ? EXIT_DONE : EXIT_BAD_INPUT;
}

ExitStatus run_command(const Options *options, Error *error);
ExitStatus replay_command(const Options *options, Error *error);
ExitStatus bench_command(const Options *options, Error *error);
ExitStatus golden_command(const Options *options, Error *error);
ExitStatus dump_command(const Options *options, Error *error);
ExitStatus mem_command(const Options *options, Error *error);
ExitStatus adapters_command(const Options *options, Error *error);
ExitStatus reference_command(const Options *options, Error *error);

#endif
