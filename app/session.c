#include "app/session.h"

#include <signal.h>
#include <unistd.h>

#include "analysis/advice.h"
#include "analysis/what_if.h"
#include "app/debug_layer.h"
#include "app/export/frame_dump.h"
#include "app/export/timeline.h"
#include "app/export/vcd.h"
#include "app/html/run_page.h"
#include "app/outputs.h"
#include "app/progress.h"
#include "app/report/desktop_picture.h"
#include "app/report/frames_csv.h"
#include "app/report/launch_report.h"
#include "app/report/mem_trace.h"
#include "app/report/packets_csv.h"
#include "app/report/verdict.h"
#include "app/signals.h"
#include "app/viewer/viewer.h"
#include "sim/util/host_time.h"

#define POLL_INTERVAL_S 0.01
#define SILENCE_S 10
#define INTERRUPTED_TEXT "interrupted; the results cover the run so far"

typedef struct Session {
    const Options *options;
    Input *input;
    Outputs outputs;
    Run *run;
    Advice advice;
    size_t warnings_told;

    Viewer *viewer;
    RunPage *page;
    FramesCsv frames_csv;
    Probe packets_csv;
    MemTrace mem_trace;
    FrameDump frame_dump;
    Timeline *timeline;
    Vcd *vcd;
    DebugLayer debug_layer;

    Progress progress;
    double started_s, polled_s;
    bool is_stopping, has_told_of_silence, has_given_up;
} Session;

static bool check_recording(const Session *session, Error *error)
{
    return run_check_recording(session->run, session->options->outputs[OUTPUT_TRACE], error);
}

static bool is_launch(const Session *session)
{
    return session->input->program && session->input->program->live;
}

/*
 * No simulated time passes before a program's first frame, or without a swap chain, or between its
 * frames under --cpu-ms. So the run's duration alone might never end it.
 */
static bool gives_up_on_program(Session *session, double now_s)
{
    if (!is_launch(session) || !session->run) {
        return false;
    }
    const LaunchState launch = launch_state(session->input->program);
    const uint64_t asked_ps = session->options->run.duration_ps;
    const uint64_t duration_ps = asked_ps ? asked_ps : run_setup(session->run)->duration_ps;
    const double waited_s = launch.present_count ? launch.stalled_s : now_s - session->started_s;
    const bool is_silent = waited_s >= SILENCE_S;
    if (is_silent && !session->has_told_of_silence) {
        progress_erase(&session->progress);
        fputs(launch.present_count
                  ? "flipsim: the program has stopped presenting; simulated time waits for it\n"
                  : "flipsim: the program has not presented a frame yet; launch sees only Vulkan\n",
              stderr);
    }
    session->has_told_of_silence = is_silent;
    session->has_given_up =
        duration_ps != NEVER_PS && waited_s > SILENCE_S + from_ps(duration_ps, PS_PER_S);
    return session->has_given_up;
}

static bool should_stop(void *context, const char *activity, uint64_t simulated_ps)
{
    Session *session = context;
    const double now_s = host_time_s();
    if (session->is_stopping || now_s - session->polled_s < POLL_INTERVAL_S) {
        return session->is_stopping;
    }
    session->polled_s = now_s;
    session->is_stopping = signals_stop_request() || signals_pipe_is_broken() ||
                           gives_up_on_program(session, now_s) ||
                           (session->run && !check_recording(session, &(Error){""}));
    if (!session->viewer) {
        progress_show(&session->progress, "%s: %.1f s simulated; Ctrl-C stops and reports",
                      activity, from_ps(simulated_ps, PS_PER_S));
    }
    return session->is_stopping;
}

static uint64_t poll_viewer(void *context)
{
    Session *session = context;
    uint64_t next_ps = NEVER_PS;
    if (!run_result(session->run)->is_stopped && !viewer_poll(session->viewer, &next_ps)) {
        run_stop(session->run);
    }
    return next_ps;
}

static void open_viewer(Session *session)
{
    Run *run = session->run;
    const uint64_t asked_ps = session->options->run.duration_ps;
    const uint64_t start_ps = session->options->run.start_ps;
    Error why_not;
    if (session->options->headless) {
        return;
    }
    session->viewer = viewer_open(session->input->name, run, start_ps, &why_not);
    if (session->viewer) {
        fputs("flipsim: press h in the window for its keys, and q to quit\n", stderr);
    } else if (asked_ps == 0 && run_setup(run)->duration_ps > 0) {
        fprintf(stderr, "flipsim: %s; running headless to the end of the input\n", why_not.text);
    } else {
        fprintf(stderr, "flipsim: %s; running headless for %g simulated seconds\n", why_not.text,
                from_ps(asked_ps > 0 ? asked_ps : start_ps + DEFAULT_DURATION_PS, PS_PER_S));
    }
}

static void tell_warnings(Session *session)
{
    const Notes *warnings = &run_result(session->run)->warnings;
    progress_erase(&session->progress);
    while (session->warnings_told < warnings->count) {
        fprintf(stderr, "flipsim: warning: %s\n", warnings->lines[session->warnings_told++].text);
    }
}

static bool attach_listeners(Session *session, Error *error)
{
    Run *run = session->run;
    FILE *traffic = outputs_stream(&session->outputs, OUTPUT_MEM_TRACE);
    FILE *frames = outputs_stream(&session->outputs, OUTPUT_FRAMES_CSV);
    FILE *packets = outputs_stream(&session->outputs, OUTPUT_PACKETS_CSV);
    FILE *timeline = outputs_stream(&session->outputs, OUTPUT_TIMELINE);
    FILE *vcd = outputs_stream(&session->outputs, OUTPUT_VCD);
    FILE *html = outputs_stream(&session->outputs, OUTPUT_HTML);
    debug_layer_init(&session->debug_layer, session->options, run_machine(run));
    run_attach(run, &session->debug_layer.probe);
    if (traffic) {
        mem_trace_attach(&session->mem_trace, run, traffic);
    }
    if (frames) {
        frames_csv_attach(&session->frames_csv, run, frames);
    }
    if (packets) {
        packets_csv_attach(&session->packets_csv, run, packets);
    }
    session->timeline = timeline ? timeline_attach(run, timeline) : NULL;
    session->vcd = vcd ? vcd_attach(run, vcd) : NULL;
    session->page = html ? run_page_attach(run) : NULL;
    if ((html && !session->page) || (timeline && !session->timeline) || (vcd && !session->vcd)) {
        return FAIL_NO_MEMORY(error);
    }
    return !session->options->frames_directory ||
           frame_dump_attach(&session->frame_dump, run, session->options->frames_directory, error);
}

static bool start_recorder(Session *session, Error *error)
{
    FILE *trace = outputs_stream(&session->outputs, OUTPUT_TRACE);
    if (!trace) {
        return true;
    }
    if (isatty(fileno(trace))) {
        return FAIL(error, "--record: a trace is binary; give a file, or redirect stdout");
    }
    return (run_record(session->run, trace) || FAIL_NO_MEMORY(error)) &&
           check_recording(session, error) &&
           outputs_publish(&session->outputs, OUTPUT_TRACE, error);
}

static bool check_advice(const Session *session, Error *error)
{
    ReplayPlan plan;
    return !session->options->advise ||
           (replay_plan(&plan, &session->input->fitted, &session->options->run, error) &&
            (!plan.config.changes_settings ||
             FAIL(error, "--advise chooses the settings to try; leave out the what-if options")));
}

static Input *open_input(const Options *options, InputKind presumed, Error *error)
{
    const InputKind found = input_kind(options->operand);
    const bool is_presumed =
        found == INPUT_UNKNOWN || (found == INPUT_VECTORS && presumed == INPUT_CAPTURE);
    const InputKind kind = is_presumed ? presumed : found;
    return options_check_input(options, kind == INPUT_CAPTURE, error)
               ? input_open(options->operand, kind, options->allowed_folders, error)
               : NULL;
}

static bool start(Session *session, Error *error)
{
    const Options *options = session->options;
    if (!input_fit(session->input, &options->run, error) || !check_advice(session, error) ||
        !outputs_open(&session->outputs, options, &session->input->files, error)) {
        return false;
    }
    session->run = run_create(session->input, &options->run,
                              (RunControl){should_stop, session, options->jobs}, error);
    if (!session->run || !attach_listeners(session, error) || !start_recorder(session, error)) {
        return false;
    }
    tell_warnings(session);
    open_viewer(session);
    if (session->timeline || session->vcd) {
        run_emit_detail(session->run, 0);
    }
    return true;
}

static bool simulate(Session *session, double *host_s, Error *error)
{
    Run *run = session->run;
    const bool advises = session->options->advise;
    const Pacer viewer = {session->viewer ? poll_viewer : NULL, session};
    session->started_s = host_time_s();
    const bool done = run_execute(run, viewer, error) && check_recording(session, error);
    *host_s = host_time_s() - session->started_s;
    viewer_close(session->viewer);
    session->viewer = NULL;
    if (is_launch(session)) {
        launch_end(session->input->program);
    }
    if (!done || session->options->dma || !(advises || run_result(run)->replay.closed_loop)) {
        return done;
    }
    return run_compare(run, error) &&
           (!advises || advice_find(&session->advice, run, session->options->offered_range, error));
}

static bool close_exports(Session *session)
{
    const bool closed = timeline_close(session->timeline);
    vcd_close(session->vcd);
    session->timeline = NULL;
    session->vcd = NULL;
    return closed;
}

/* An interrupted run may have no whole refresh, which must not cost it its other outputs. */
static bool write_screenshot(Session *session, Error *error)
{
    const Run *run = session->run;
    FILE *out = outputs_stream(&session->outputs, OUTPUT_SCREENSHOT);
    if (!out || screenshot_write(run, out, error)) {
        return true;
    }
    if (run_result(run)->is_interrupted) {
        outputs_withdraw(&session->outputs, OUTPUT_SCREENSHOT, error);
    }
    return run_result(run)->is_interrupted;
}

static bool write_outputs(Session *session, double host_s, Error *error)
{
    const LaunchState launch =
        is_launch(session) ? launch_state(session->input->program) : (LaunchState){0};
    const Report report = {run_result(session->run), &session->advice, host_s,
                           is_launch(session) ? &launch : NULL};
    FILE *json = outputs_stream(&session->outputs, OUTPUT_JSON);
    FILE *html = outputs_stream(&session->outputs, OUTPUT_HTML);
    progress_erase(&session->progress);
    frames_csv_finish(&session->frames_csv);
    frames_csv_detach(&session->frames_csv);
    if (!(close_exports(session) || FAIL_NO_MEMORY(error)) ||
        (json && !report_write_json(&report, json, error)) || !write_screenshot(session, error) ||
        (html && !run_page_write(session->page, &report, html, error)) ||
        !outputs_commit(&session->outputs, error)) {
        return false;
    }
    if (!session->options->dma) {
        report_print_summary(&report, outputs_summary_stream(&session->outputs));
    }
    tell_warnings(session);
    return true;
}

/*
 * Whether an interruption cost the run part of what was asked for, such as checks or advice, and
 * did not merely shorten it.
 */
static bool is_incomplete(const Session *session)
{
    const RunResult *result = run_result(session->run);
    const bool compares_crcs =
        run_setup(session->run)->is_recording && result->verdict.is_binding && result->has_pixels;
    return result->verdict.unreached > 0 || compares_crcs || session->options->advise ||
           result->replay.closed_loop;
}

/* Like closing the window, Ctrl-C is a normal way to end a run early. */
static ExitStatus conclude(const Session *session, Error *error)
{
    const Run *run = session->run;
    const int request = run_result(run)->is_interrupted ? signals_stop_request() : 0;
    const bool held = verdict_conclude(&run_result(run)->verdict, error);
    if (request && (request != SIGINT || is_incomplete(session) || !held)) {
        if (!held) {
            fprintf(stderr, "flipsim: %s\n", error->text);
        }
        error_set(error, INTERRUPTED_TEXT);
        return EXIT_INTERRUPTED;
    }
    if (request) {
        fputs("flipsim: " INTERRUPTED_TEXT "\n", stderr);
    }
    if (held && run_result(run)->is_stopped && run_result(run)->verdict.unreached > 0) {
        error_set(error, "the run was ended before all its expectations had been checked");
        return EXIT_MISMATCH;
    }
    return held ? EXIT_DONE : EXIT_MISMATCH;
}

/* Without a frame there is nothing to report. With Ctrl-C, the program got the signal too. */
static bool check_program(const Session *session, bool is_reported, Error *error)
{
    if (!is_launch(session)) {
        return true;
    }
    const LaunchState launch = launch_state(session->input->program);
    if (is_reported && session->has_given_up) {
        return FAIL(error,
                    "%.200s presented nothing for %.0f s, and was ended; the results cover the run "
                    "until then",
                    session->input->name, launch.stalled_s);
    }
    return (launch.present_count > 0 && (!is_reported || signals_stop_request())) ||
           launch_went_well(&launch, session->input->name, error);
}

static void tear_down(Session *session)
{
    progress_erase(&session->progress);
    close_exports(session);
    probe_detach(&session->packets_csv);
    probe_detach(&session->mem_trace.probe);
    probe_detach(&session->frame_dump.probe);
    probe_detach(&session->debug_layer.probe);
    frames_csv_detach(&session->frames_csv);
    run_page_detach(session->page);
    viewer_close(session->viewer);
    run_destroy(session->run);
    outputs_discard(&session->outputs);
    input_close(session->input);
}

ExitStatus session_run_input(const Options *options, Input *input, Error *error)
{
    Session session = {.options = options,
                       .input = input,
                       .progress = progress_start(),
                       .started_s = host_time_s()};
    double host_s = 0;
    const bool done = start(&session, error) && simulate(&session, &host_s, error) &&
                      check_program(&session, false, error) &&
                      write_outputs(&session, host_s, error);
    ExitStatus status = done ? conclude(&session, error) : EXIT_BAD_INPUT;
    Error failure;
    if (done && status != EXIT_INTERRUPTED && !check_program(&session, true, &failure)) {
        if (status != EXIT_DONE) {
            fprintf(stderr, "flipsim: %s\n", error->text);
        }
        *error = failure;
        status = EXIT_MISMATCH;
    }
    tear_down(&session);
    return status;
}

ExitStatus session_run(const Options *options, InputKind presumed, Error *error)
{
    Input *input = open_input(options, presumed, error);
    return input ? session_run_input(options, input, error) : EXIT_BAD_INPUT;
}
