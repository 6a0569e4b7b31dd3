/* flipsim run and flipsim replay, which differ in their options and in what they expect to read. */
#include "app/session.h"
#include "workloads/scenario/file.h"

ExitStatus run_command(const Options *options, Error *error)
{
    Options completed = *options;
    completed.operand = options->operand ? options->operand : DEFAULT_SCENARIO;
    return session_run(&completed, INPUT_SCENARIO, error);
}

ExitStatus replay_command(const Options *options, Error *error)
{
    return options->operand
               ? session_run(options, INPUT_CAPTURE, error)
               : exit_status(FAIL(error, "replay needs a capture or a trace: flipsim replay FILE"));
}
