#include "analysis/runner.h"

#include <stdlib.h>

#include "analysis/capture_notes.h"
#include "analysis/live.h"
#include "analysis/run_state.h"
#include "analysis/trials.h"
#include "analysis/warnings.h"
#include "api/recorder.h"
#include "board/machine_files.h"
#include "sim/util/array.h"
#include "workloads/scenario/script.h"
#include "workloads/scenario/trace.h"

/*
 * The host simulates even the busiest millisecond in well under a second, so polling this often
 * stops a run promptly.
 */
#define POLL_INTERVAL_PS PS_PER_MS

static bool is_capture(const Run *run)
{
    return run->input->kind == INPUT_CAPTURE;
}

static Run *allocate(const Input *input, const RunDesc *desc, RunControl control, Error *error)
{
    Run *run = calloc(1, sizeof *run);
    if (!run) {
        error_set(error, NO_MEMORY_TEXT);
        return NULL;
    }
    run->input = input;
    run->desc = *desc;
    run->control = control;
    run->activity = "the run";
    if (is_capture(run) ? replay_plan(&run->plan, &input->fitted, desc, error)
                        : setup_read(&run->setup, input->program, &desc->change, error)) {
        return run;
    }
    run_destroy(run);
    return NULL;
}

static bool prepare_player(Run *run, Error *error)
{
    const FittedCapture *fitted = &run->input->fitted;
    const char *machine_name = run->desc.change.machine_name;
    RunResult *result = &run->result;
    result->replay = (ReplayResult){
        fitted, run->plan.config.closed_loop, run->plan.config.changes_settings,
        .guesses_rate = !fitted->displays.fits[0].knows_rate && !run->plan.has_new_monitor &&
                        !monitor_request_gives_rate(&run->desc.change.monitor)};
    player_set_up(fitted, &run->plan.machine, machine_name ? machine_name : DEFAULT_MACHINE,
                  &run->setup);
    run->player =
        player_create(fitted, &run->plan.config, &run->plan.machine, run->input->name, error);
    if (run->player) {
        capture_describe(run);
    }
    return run->player && frame_log_init(&result->replay.log, fitted, error);
}

/* Builds the run's machine. On failure it destroys the run and returns NULL. */
static Run *build_machine(Run *run, Error *error)
{
    const bool is_planned = !is_capture(run) || prepare_player(run, error);
    run->setup.config.timing_only = run->desc.timing_only;
    run->machine = is_planned ? machine_create(&run->setup.config, error) : NULL;
    if (!run->machine) {
        run_destroy(run);
        return NULL;
    }
    run->machine->probes.pictures_from_ps = run->desc.start_ps;
    run->result.warnings = run->input->warnings;
    review_setup(&run->desc, &run->setup, &run->result);
    statistics_attach(&run->statistics, &run->machine->sim, &run->machine->streams);
    if (is_capture(run)) {
        probe_attach(&run->machine->probes, &run->result.replay.log.probe);
    }
    if (run->desc.measures_steady_state) {
        steady_attach(&run->steady, run->machine, run->desc.warm_up_ps);
    }
    return run;
}

Run *run_create_beside(const Run *base, const RunDesc *desc, RunControl control, Error *error)
{
    Run *run = allocate(base->input, desc, control, error);
    if (!run) {
        return NULL;
    }
    run->activity = "a baseline";
    run->plan.config.blit_ps = base->plan.config.blit_ps;
    return build_machine(run, error);
}

Run *run_create_again(const Run *original, uint64_t pictures_from_ps, Error *error)
{
    Run *run = run_create_beside(original, &original->desc, original->control, error);
    if (run) {
        run->original = original;
        run->machine->probes.pictures_from_ps = pictures_from_ps;
    }
    return run;
}

/* Creates and executes a run with the recording's own times. Returns NULL on failure. */
static Run *run_as_recorded(const Run *base, Error *error)
{
    RunDesc desc;
    replay_describe_unchanged(&base->desc, &base->plan, &desc);
    Run *run = run_create_beside(base, &desc, base->control, error);
    if (run && !run_execute(run, (Pacer){0}, error)) {
        run_destroy(run);
        return NULL;
    }
    return run;
}

/*
 * A recorded frame's GPU time includes a copy and a composition, which the simulated machine would
 * otherwise add a second time.
 */
static void calibrate_from(Run *run, const RunResult *as_recorded)
{
    const Counters *counters = &as_recorded->cards[0].counters;
    const Rect screen = timing_screen(&as_recorded->monitors[0].mode);
    const double screens = (double)counters->blit_pixels / screen.right / screen.bottom;
    run->plan.config.blit_ps =
        screens > 0 ? (uint64_t)((double)counters->engines[ENGINE_BLIT].busy_ps / screens) : 0;
    run->recorded_gb_s = as_recorded->replay.predicted[0].traffic_gb_s;
    run->is_calibrated = true;
}

static bool calibrate(Run *run, Error *error)
{
    Run *as_recorded = run_as_recorded(run, error);
    const bool done =
        as_recorded && (!as_recorded->result.is_interrupted ||
                        FAIL(error, "interrupted before the replay itself; nothing was written"));
    if (done) {
        calibrate_from(run, &as_recorded->result);
    }
    run_destroy(as_recorded);
    return done;
}

Run *run_create(const Input *input, const RunDesc *desc, RunControl control, Error *error)
{
    Run *run = allocate(input, desc, control, error);
    if (run && run->plan.config.closed_loop && !calibrate(run, error)) {
        run_destroy(run);
        return NULL;
    }
    return run ? build_machine(run, error) : NULL;
}

void run_destroy(Run *run)
{
    if (!run) {
        return;
    }
    ReplayResult *replay = &run->result.replay;
    recorder_destroy(run->recorder);
    probe_detach(&replay->log.probe);
    steady_detach(&run->steady);
    statistics_detach(&run->statistics);
    script_destroy(run->script);
    machine_destroy(run->machine);
    program_destroy(run->player);
    frame_log_free(&replay->log);
    free(replay->predicted);
    free(replay->recorded);
    free(replay->unchanged);
    free(replay->forecasts);
    free(run->posted);
    free(run);
}

const Setup *run_setup(const Run *run)
{
    return &run->setup;
}

const RunResult *run_result(const Run *run)
{
    return &run->result;
}

bool run_record(Run *run, FILE *out)
{
    run->recorder = setup_record(&run->setup, run->machine, out);
    return run->recorder != NULL;
}

bool run_check_recording(const Run *run, const char *name, Error *error)
{
    return !run->recorder || recorder_check(run->recorder, name, error);
}

double run_host_origin_s(const Run *run)
{
    const Program *program = run->input->program;
    return program && program->live && !run->original ? launch_state(program).origin_s : 0;
}

void run_stop(Run *run)
{
    run->result.is_stopped = true;
    script_interrupt(run->script);
}

LiveSettings run_live_settings(const Run *run)
{
    const Script *script = run->script;
    return (LiveSettings){script_config(script),
                          (script->overrides.given & CONFIG_BIT(sync_interval)) != 0,
                          script->popup != NULL};
}

void run_post(Run *run, const MachineEvent *event)
{
    PostedEvent *posted =
        array_reserve(run->posted, &run->posted_capacity, run->posted_count + 1, sizeof *posted);
    if (!posted) {
        timebase_fail(&run->machine->time, &(Error){NO_MEMORY_TEXT});
        return;
    }
    run->posted = posted;
    posted[run->posted_count++] = (PostedEvent){run->machine->time.now_ps, *event};
    events_post(&run->script->events, event);
}

/* Posts the original's events that are due, and returns when the next one is. */
static uint64_t repost(Run *run)
{
    for (; run->original && run->reposted_count < run->original->posted_count;
         run->reposted_count++) {
        const PostedEvent *posted = &run->original->posted[run->reposted_count];
        if (posted->time_ps > run->machine->time.now_ps) {
            return posted->time_ps;
        }
        events_post(&run->script->events, &posted->event);
    }
    return NEVER_PS;
}

static bool is_interrupted(Run *run)
{
    run->result.is_interrupted |=
        run_control_stops(run->control, run->activity, run->machine->time.now_ps);
    return run->result.is_interrupted;
}

static uint64_t poll_run(void *context)
{
    Run *run = context;
    if (run->detail_from_ps > 0) {
        run_emit_detail(run, run->detail_from_ps);
    }
    const uint64_t repost_ps = repost(run);
    const uint64_t next_ps = run->viewer.pause ? run->viewer.pause(run->viewer.context)
                                               : run->machine->time.now_ps + POLL_INTERVAL_PS;
    if (is_interrupted(run)) {
        run_stop(run);
    }
    return MIN(next_ps, repost_ps);
}

static void poll_between_statements(void *context)
{
    Run *run = context;
    if (is_interrupted(run)) {
        run_stop(run);
        run->machine->time.ended = true;
    }
}

/* The present instant is run to its end, as it will be in a replay. */
static void poll_between_live_statements(void *context)
{
    if (is_interrupted(context)) {
        run_stop(context);
    }
}

/* A run that the user stopped early still has its results, wherever it had got to. */
static bool check_length(const Run *run, Error *error)
{
    const RunResult *result = &run->result;
    if (result->is_stopped) {
        return true;
    }
    if (run->desc.start_ps > 0 && result->simulated_ps <= run->desc.start_ps) {
        return FAIL(error,
                    "the input ended after %g s, so --start %g was not reached; give a lower time, "
                    "counted from the input's beginning",
                    from_ps(result->simulated_ps, PS_PER_S), from_ps(run->desc.start_ps, PS_PER_S));
    }
    return !run->desc.measures_steady_state || result->steady.measured_s > 0 ||
           FAIL(error, "the run ended within its --warm-up; lower that, or raise --seconds");
}

static bool take_result(Run *run, Error *error)
{
    RunResult *result = &run->result;
    const Script *script = run->script;
    for (uint32_t i = 0; i < run->machine->desktop.output_count; i++) {
        flip_queue_poll(run->machine->desktop.outputs[i].compositor.display);
    }
    if (!statistics_finish(&run->statistics, error)) {
        return false;
    }
    result_read_machine(result, run);
    result->input_name = script->program->name;
    result->machine_name = run->setup.machine_name;
    result->steady = steady_read(&run->steady);
    result->depth = script->depth.planned_count > 0 ? &script->depth : NULL;
    result->verdict = script->expectations.verdict;
    review_run(&run->desc, script, result);
    if (is_capture(run)) {
        result->replay.predicted =
            pacing_measure(&result->replay.log,
                           gigabytes_per_s(result->cards[0].total_bytes, result->simulated_ps));
    }
    return check_length(run, error) &&
           (!is_capture(run) || result->replay.predicted || FAIL_NO_MEMORY(error));
}

/* A run that fails still leaves a whole trace, which fails in the same way. */
bool run_execute(Run *run, Pacer viewer, Error *error)
{
    Sim *sim = &run->machine->sim;
    const ScriptDesc desc = {is_capture(run) ? run->player : run->input->program,
                             &run->setup,
                             run->desc.duration_ps,
                             viewer.pause != NULL,
                             run->recorder,
                             .after_statement = {poll_between_statements, run},
                             .after_live_statement = {poll_between_live_statements, run}};
    run->script = script_create(run->machine, &desc, error);
    if (!run->script) {
        return false;
    }
    run->viewer = viewer;
    sim->time->pacer = (Pacer){poll_run, run};
    timebase_pause_soon(sim->time);
    const bool done =
        script_run(run->script, error) && (!run->recorder || !run->script->ended_by_itself ||
                                           events_record_the_rest(&run->script->events, error));
    sim->time->pacer = (Pacer){0};
    if (run->recorder) {
        recorder_finish(run->recorder, run->script->ended_by_itself);
    }
    return done && take_result(run, error);
}

static bool measure_recorded(Run *run, Error *error)
{
    FrameLog log;
    if (frame_log_init(&log, &run->input->fitted, error)) {
        frame_log_take_recorded(&log, run->desc.duration_ps);
        run->result.replay.recorded = pacing_measure(&log, run->recorded_gb_s);
    }
    frame_log_free(&log);
    return run->result.replay.recorded || FAIL_NO_MEMORY(error);
}

/* Takes the pacing with nothing changed from a baseline trial, or without one from the run. */
static bool measure_unchanged(Run *run, Trial *baseline, Error *error)
{
    ReplayResult *replay = &run->result.replay;
    if (baseline) {
        replay->unchanged = baseline->predicted;
        baseline->predicted = NULL;
    } else {
        replay->unchanged = pacing_measure(&replay->log, replay->predicted[0].traffic_gb_s);
    }
    return replay->unchanged ? measure_recorded(run, error)
                             : run->result.is_interrupted || FAIL_NO_MEMORY(error);
}

bool run_compare(Run *run, Error *error)
{
    const ReplayResult *replay = &run->result.replay;
    if (run->result.is_interrupted) {
        return true;
    }
    if (!run->is_calibrated) {
        calibrate_from(run, &run->result);
    }
    Trial *trials = calloc(1 + MAX_FORECAST_CASES, sizeof *trials);
    if (!trials) {
        return FAIL_NO_MEMORY(error);
    }
    const bool needs_baseline = !replay->closed_loop || replay->changes_settings;
    if (needs_baseline) {
        replay_describe_unchanged(&run->desc, &run->plan, &trials->desc);
        trials->desc.closed_loop = true;
    }
    Trial *cases = trials + needs_baseline;
    const size_t case_count = forecast_list_cases(run, cases);
    const size_t count = needs_baseline + case_count;
    const bool done = trials_run(trials, count, run, "trials", error) &&
                      measure_unchanged(run, needs_baseline ? trials : NULL, error) &&
                      (run->result.is_interrupted || forecast_find(run, cases, case_count, error));
    trials_free(trials, count);
    return done;
}
