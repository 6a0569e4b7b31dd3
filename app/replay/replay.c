/* flipsim replay */
#include "app/replay/replay.h"

#include <stdlib.h>

#include "app/session.h"
#include "app/signals.h"
#include "traces/scenario/file.h"
#include "traces/trace/reader.h"

static bool measure_recorded(Replay *replay, double traffic_gb_s, double seconds, Error *error)
{
    FrameLog log;
    if (frame_log_init(&log, &replay->open.recording, error)) {
        frame_log_take_recorded(&log, seconds);
        replay->recorded = pacing_measure(&log, traffic_gb_s);
    }
    frame_log_free(&log);
    return replay->recorded || FAIL_NO_MEMORY(error);
}

/* A closed loop is judged against the recording, by a run that changes nothing else. */
static bool run_baselines(Replay *replay, const Options *options, Error *error)
{
    const Recording *recording = &replay->open.recording;
    Trial as_recorded = {0};
    TrialWatch watch = {progress_start(), "a baseline"};
    signals_hold();
    bool done =
        trial_unchanged(&as_recorded, recording, options, false, error) &&
        trial_run(&as_recorded, recording, options->seconds, &watch, error) &&
        measure_recorded(replay, as_recorded.pacings[0].traffic_gb_s, options->seconds, error) &&
        trial_unchanged(&replay->unchanged, recording, options, true, error) &&
        recording_closed_loop_cautions(recording, &replay->asked.config, &replay->cautions, error);
    replay->unchanged.config.blit_ps = replay->asked.config.blit_ps = as_recorded.blit_ps;
    trial_free(&as_recorded);
    if (done && (replay->asked.config.changes_settings || options->advise)) {
        done = trial_run(&replay->unchanged, recording, options->seconds, &watch, error);
    }
    done = done && (!options->advise || advice_find(&replay->advice, recording, options,
                                                    &replay->unchanged, &watch, error));
    progress_erase(&watch.progress);
    return done;
}

static void describe(Replay *replay, const Options *options)
{
    const Recording *recording = &replay->open.recording;
    const CaptureStream *busiest = played_stream(recording, recording_busiest(recording));
    if (!options->mode && !options->edid) {
        notes_add(&replay->assumptions,
                  "a screen of " DEFAULT_SIZE " (give the real one with --mode)");
    }
    recording_describe(recording, &replay->assumptions, &replay->cautions);
    if (options->vrr && options->application.path == PATH_AUTO &&
        recorded_route(&busiest->frames[busiest->frame_count - 1]) == ROUTE_COMPOSED) {
        notes_add(&replay->cautions,
                  "a composed window does not use variable refresh; add --path direct");
    }
}

static bool prepare(Replay *replay, const Options *options, Error *error)
{
    const Recording *recording = &replay->open.recording;
    if (!recording_open(&replay->open, options, error) ||
        !trial_from_options(&replay->asked, recording, options, error)) {
        return false;
    }
    if (options->advise && replay->asked.config.changes_settings) {
        return FAIL(error, "--advise chooses the settings to try; leave out the what-if options");
    }
    describe(replay, options);
    if ((replay->asked.config.closed_loop || options->advise) && !options->dma &&
        !run_baselines(replay, options, error)) {
        return false;
    }
    return frame_log_init(&replay->log, recording, error);
}

static ExitStatus run(Replay *replay, const Options *options, Error *error)
{
    const Recording *recording = &replay->open.recording;
    Setup setup;
    Program *player = player_create(recording, &replay->asked.config, &replay->asked.machine.mode,
                                    options->operand, error);
    player_set_up(recording, &replay->asked.machine, options->machine, &setup);
    const SessionInput input = {
        player,          &setup, options->operand, &replay->assumptions, &replay->log.probe,
        &replay_section, replay};
    const ExitStatus status = player ? session_run(options, &input, error) : EXIT_BAD_INPUT;
    program_destroy(player);
    return status;
}

static ExitStatus replay_trace(const Options *options, Error *error)
{
    static const char *const for_captures[] = {"--process", "--closed-loop", "--as-recorded",
                                               "--advise"};
    for (size_t i = 0; i < COUNT_OF(for_captures); i++) {
        if (options_has(options, for_captures[i])) {
            return exit_status(FAIL(
                error,
                "%s is for a frame capture; to make one of a trace, replay it with --frames-csv",
                for_captures[i]));
        }
    }
    return run_command(options, error);
}

ExitStatus replay_command(const Options *options, Error *error)
{
    if (!options->operand) {
        return exit_status(FAIL(error, "replay needs a capture or a trace: flipsim replay FILE"));
    }
    if (trace_is_at(options->operand) || scenario_is_at(options->operand)) {
        return replay_trace(options, error);
    }
    Replay *replay = calloc(1, sizeof *replay);
    if (!replay) {
        return exit_status(FAIL_NO_MEMORY(error));
    }
    const ExitStatus status =
        prepare(replay, options, error) ? run(replay, options, error) : EXIT_BAD_INPUT;
    frame_log_free(&replay->log);
    trial_free(&replay->asked);
    trial_free(&replay->unchanged);
    free(replay->recorded);
    recording_close(&replay->open);
    free(replay);
    return status;
}
