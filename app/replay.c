/* flipsim replay */
#include "app/commands.h"
#include "app/session.h"
#include "traces/capture_player.h"

#define PHASE_ASSUMPTION "a vertical blank at the first Present, and no frames queued before it"

static Workload *start(Machine *machine, const Options *options, const void *capture, Error *error)
{
    const ApplicationConfig *what_if = &options->application;
    const ReplayConfig config = {
        what_if->path, what_if->tearing ? VSYNC_ALWAYS_TEAR : VSYNC_AS_RECORDED, what_if->picture};
    return capture_player_start(machine, capture, config, error);
}

ExitStatus replay_command(const Options *options, Error *error)
{
    if (!options->operand) {
        return exit_status(FAIL(error, "replay needs a capture: flipsim replay FILE"));
    }
    Capture capture;
    if (!capture_read_file(&capture, options->operand, error)) {
        return EXIT_BAD_INPUT;
    }
    for (size_t i = 0; i < capture.warning_count; i++) {
        fprintf(stderr, "flipsim: warning: %s\n", capture.warnings[i].text);
    }
    const SessionInput input = {
        .name = options->operand,
        .file = options->operand,
        .ends_by_itself = true,
        .assumption = options->mode ? PHASE_ASSUMPTION
                                    : DEFAULT_MODE
                          " (give the real monitor with --mode), " PHASE_ASSUMPTION,
        .start = start,
        .source = &capture,
    };
    const bool done = session_run(options, &input, error);
    capture_free(&capture);
    return exit_status(done);
}
