/* The subcommands. Each returns false for bad input or usage, which is exit status 2. */
#ifndef APP_COMMANDS_H
#define APP_COMMANDS_H

#include "app/options.h"

/* For `run` with no window and no --seconds, and for each point of `bench`. */
#define DEFAULT_SECONDS 5.0

bool run_command(const Options *options, Error *error);
bool replay_command(const Options *options, Error *error);
bool bench_command(const Options *options, Error *error);
bool reference_command(const Options *options, Error *error);

#endif
