#include "app/session.h"

#include <unistd.h>

#include "app/debug_layer.h"
#include "app/export/frame_dump.h"
#include "app/export/timeline.h"
#include "app/export/vcd.h"
#include "app/host_time.h"
#include "app/html/run_page.h"
#include "app/outputs.h"
#include "app/progress.h"
#include "app/report/frames_csv.h"
#include "app/report/mem_trace.h"
#include "app/report/steady.h"
#include "app/report/verdict.h"
#include "app/signals.h"
#include "app/viewer/viewer.h"
#include "traces/scenario/file.h"
#include "traces/trace/reader.h"
#include "traces/trace/recorder.h"

#define LOOK_INTERVAL_PS (10 * PS_PER_MS)

typedef struct Session {
    const Options *options;
    const SessionInput *input;
    Outputs outputs;
    Viewer *viewer;
    Machine *machine;
    Script *script;
    Recorder *recorder;
    Statistics statistics;
    Steady steady;
    RunPage *page;
    FramesCsv frames_csv;
    MemTrace mem_trace;
    FrameDump frame_dump;
    Timeline *timeline;
    Vcd *vcd;
    DebugLayer debug_layer;
    Progress progress;
    bool is_stopping;
} Session;

Program *program_open(const char *name_or_path, Error *error)
{
    const bool is_trace = !sample_find(name_or_path) && trace_is_at(name_or_path);
    Program *program =
        is_trace ? trace_open(name_or_path, error) : scenario_open(name_or_path, error);
    if (program && program->is_cut_short) {
        fputs("flipsim: warning: ", stderr);
        print_safely(stderr, name_or_path);
        fprintf(stderr, " was cut short; it is whole up to %.3f s\n",
                from_ps(program->end_ps, PS_PER_S));
    }
    return program;
}

static void open_viewer(Session *session)
{
    Error why_not;
    if (session->options->headless) {
        return;
    }
    session->viewer = viewer_open(session->input->program->name, session->machine,
                                  &session->statistics, &why_not);
    if (session->viewer) {
        fputs("flipsim: press h in the window for its keys, and q to quit\n", stderr);
    } else if (session->options->seconds == 0 && session->input->setup->duration_ps > 0) {
        fprintf(stderr, "flipsim: %s; running headless to the end of the input\n", why_not.text);
    } else {
        fprintf(stderr, "flipsim: %s; running headless for %g simulated seconds\n", why_not.text,
                session->options->seconds > 0 ? session->options->seconds
                                              : from_ps(DEFAULT_DURATION_PS, PS_PER_S));
    }
}

static uint64_t look_in(void *context)
{
    Session *session = context;
    uint64_t next_ps = machine_sim(session->machine)->now_ps + LOOK_INTERVAL_PS;
    if (session->is_stopping) {
        return NEVER_PS;
    }
    if (session->viewer) {
        session->is_stopping = !viewer_look(session->viewer, session->script, &next_ps);
    } else {
        progress_show(&session->progress, "%.1f s simulated; Ctrl-C stops and reports",
                      from_ps(machine_sim(session->machine)->now_ps, PS_PER_S));
    }
    if (signals_ask_to_stop()) {
        progress_erase(&session->progress);
        fputs("flipsim: interrupted; the results cover the run so far\n", stderr);
        session->is_stopping = true;
    }
    session->is_stopping |=
        signals_pipe_is_broken() || (session->recorder && session->recorder->writer.failure);
    if (session->is_stopping) {
        script_interrupt(session->script);
    }
    return next_ps;
}

/* A run that fails still leaves a whole trace, which fails in the same way. */
static bool simulate(Session *session, Error *error)
{
    Sim *sim = machine_sim(session->machine);
    sim->pacer = (Pacer){look_in, session};
    sim_pause_soon(sim);
    const bool done = script_run(session->script, error) &&
                      (!session->recorder || !session->script->ended_by_itself ||
                       events_record_the_rest(&session->script->events, error));
    progress_erase(&session->progress);
    if (session->recorder) {
        recorder_finish(session->recorder, session->script->ended_by_itself);
    }
    return done &&
           (!session->recorder ||
            recorder_check(session->recorder, session->options->outputs[OUTPUT_TRACE], error));
}

static bool close_exports(Session *session)
{
    const bool closed = timeline_close(session->timeline);
    vcd_close(session->vcd);
    session->timeline = NULL;
    session->vcd = NULL;
    return closed;
}

static bool write_outputs(Session *session, double host_s, Error *error)
{
    const Script *script = session->script;
    const Report report = {
        .input = session->input->program->name,
        .assumptions = session->input->assumptions,
        .section = session->input->section,
        .context = session->input->context,
        .machine_name = session->input->setup->machine_name,
        .machine = session->machine,
        .statistics = &session->statistics,
        .depth = script->depth.planned_count > 0 ? &script->depth : NULL,
        .verdict = &script->witness.verdict,
        .steady = &session->steady,
        .host_s = host_s,
    };
    FILE *json = outputs_stream(&session->outputs, OUTPUT_JSON);
    FILE *screenshot = outputs_stream(&session->outputs, OUTPUT_SCREENSHOT);
    for (uint32_t i = 0; i < session->machine->desktop.output_count; i++) {
        flip_queue_poll(session->machine->desktop.outputs[i].compositor.display);
    }
    frames_csv_finish(&session->frames_csv);
    frames_csv_detach(&session->frames_csv);
    if (!(close_exports(session) || FAIL_NO_MEMORY(error)) ||
        !statistics_finish(&session->statistics, error) || !steady_check(&session->steady, error) ||
        (report.section && !report.section->finish(report.context, &report, error)) ||
        (json && !report_write_json(&report, json, error)) ||
        (screenshot && !report_write_screenshot(&report, screenshot, error)) ||
        (session->page && !run_page_write(session->page, &report,
                                          outputs_stream(&session->outputs, OUTPUT_HTML), error)) ||
        !outputs_commit(&session->outputs, error)) {
        return false;
    }
    if (!session->options->dma && !session->options->is_quiet) {
        report_print_summary(&report, outputs_summary_stream(&session->outputs));
    }
    return true;
}

static bool attach_listeners(Session *session, Error *error)
{
    Machine *machine = session->machine;
    Sim *sim = machine_sim(machine);
    FILE *traffic = outputs_stream(&session->outputs, OUTPUT_MEM_TRACE);
    FILE *frames = outputs_stream(&session->outputs, OUTPUT_FRAMES_CSV);
    FILE *timeline = outputs_stream(&session->outputs, OUTPUT_TIMELINE);
    FILE *vcd = outputs_stream(&session->outputs, OUTPUT_VCD);
    FILE *html = outputs_stream(&session->outputs, OUTPUT_HTML);
    debug_layer_init(&session->debug_layer, session->options, machine);
    sim_attach_probe(sim, &session->debug_layer.probe);
    statistics_attach(&session->statistics, sim);
    if (session->input->probe) {
        sim_attach_probe(sim, session->input->probe);
    }
    if (traffic) {
        mem_trace_attach(&session->mem_trace, &machine->fabric.memory, traffic);
    }
    if (frames) {
        frames_csv_attach(&session->frames_csv, sim, session->input->setup->time_origin_s, frames);
    }
    session->timeline = timeline ? timeline_attach(machine, timeline) : NULL;
    session->vcd = vcd ? vcd_attach(machine, vcd) : NULL;
    session->page = html ? run_page_attach(machine) : NULL;
    if (options_has(session->options, "--warm-up")) {
        steady_attach(&session->steady, machine, to_ps(session->options->warm_up_s, PS_PER_S));
    }
    if ((html && !session->page) || (timeline && !session->timeline) || (vcd && !session->vcd)) {
        return FAIL_NO_MEMORY(error);
    }
    return !session->options->frames_directory ||
           frame_dump_attach(&session->frame_dump, machine, session->options->frames_directory,
                             error);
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
    session->recorder = recorder_create(trace, session->machine, session->input->setup);
    return (session->recorder || FAIL_NO_MEMORY(error)) &&
           recorder_check(session->recorder, session->options->outputs[OUTPUT_TRACE], error) &&
           outputs_publish(&session->outputs, OUTPUT_TRACE, error);
}

static bool start(Session *session, Error *error)
{
    const SessionInput *input = session->input;
    session->machine = machine_create(&input->setup->config, error);
    if (!session->machine || !attach_listeners(session, error) || !start_recorder(session, error)) {
        return false;
    }
    open_viewer(session);
    if (session->viewer || session->timeline || session->vcd) {
        machine_emit_detail(session->machine);
    }
    const ScriptDesc desc = {input->program, input->setup,
                             to_ps(session->options->seconds, PS_PER_S), session->viewer != NULL,
                             .recorder = session->recorder};
    session->script = script_create(session->machine, &desc, error);
    return session->script != NULL;
}

static void warn_of_idle_options(const Session *session)
{
    const Script *script = session->script;
    const uint64_t paces = CONFIG_BIT(fps) | CONFIG_BIT(cpu_ms);
    const uint64_t written = program_is_scenario(script->program) ? script->declared & paces : 0;
    for (size_t i = 0; config_parameters[i].name; i++) {
        const char *name = config_parameters[i].name;
        if (script->heeded >> i & 1) {
            continue;
        }
        if (session->options->application_values[i] && script->setup->overrides.given >> i & 1) {
            fprintf(stderr,
                    "flipsim: warning: --%s had no effect, as no statement that was run uses it\n",
                    name);
        } else if (written >> i & 1) {
            fprintf(stderr, "flipsim: warning: %s= had no effect, as no `begin-frame` was run\n",
                    name);
        }
    }
}

static void tear_down(Session *session)
{
    close_exports(session);
    probe_detach(&session->mem_trace.probe);
    probe_detach(&session->frame_dump.probe);
    probe_detach(&session->debug_layer.probe);
    if (session->input->probe) {
        probe_detach(session->input->probe);
    }
    frames_csv_detach(&session->frames_csv);
    steady_detach(&session->steady);
    run_page_detach(session->page);
    statistics_detach(&session->statistics);
    recorder_destroy(session->recorder);
    viewer_close(session->viewer);
    script_destroy(session->script);
    machine_destroy(session->machine);
    outputs_discard(&session->outputs);
}

ExitStatus session_run(const Options *options, const SessionInput *input, Error *error)
{
    Session session = {.options = options, .input = input, .progress = progress_start()};
    ExitStatus status = EXIT_BAD_INPUT;
    signals_hold();
    if (outputs_spare_inputs(options, input->program, error) &&
        outputs_open(&session.outputs, options, input->file, error) && start(&session, error)) {
        const double started_s = host_time_s();
        if (simulate(&session, error) &&
            write_outputs(&session, host_time_s() - started_s, error)) {
            warn_of_idle_options(&session);
            status = verdict_conclude(&session.script->witness.verdict, error) ? EXIT_DONE
                                                                               : EXIT_MISMATCH;
        }
    }
    tear_down(&session);
    return status;
}
