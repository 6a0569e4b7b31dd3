#include "app/session.h"

#include <signal.h>
#include <unistd.h>

#include "app/commands.h"
#include "app/debug_layer.h"
#include "app/host_time.h"
#include "app/outputs.h"
#include "app/report/frames_csv.h"
#include "app/report/mem_trace.h"
#include "app/report/report.h"
#include "app/viewer.h"

#define PROGRESS_INTERVAL_S 1.0

typedef struct Session {
    const Options *options;
    const SessionInput *input;
    Outputs outputs;
    Viewer *viewer;
    Machine *machine;
    Workload *workload;
    Statistics statistics;
    FramesCsv frames_csv;
    MemTrace mem_trace;
    DebugLayer debug_layer;
    uint64_t refreshes_seen;
    double progress_s;
    bool progress_shown;
} Session;

/* Signals are held and polled, so that an interrupted run still writes whole outputs. */
static void hold_signals(void)
{
    sigset_t held;
    sigemptyset(&held);
    sigaddset(&held, SIGINT);
    sigaddset(&held, SIGTERM);
    sigaddset(&held, SIGHUP);
    sigaddset(&held, SIGPIPE);
    sigprocmask(SIG_BLOCK, &held, NULL);
}

static bool is_pending(int signal_number)
{
    sigset_t pending;
    sigpending(&pending);
    return sigismember(&pending, signal_number);
}

static uint64_t end_ps(const Session *session)
{
    if (session->options->seconds > 0) {
        return to_ps(session->options->seconds, PS_PER_S);
    }
    return session->viewer || session->input->ends_by_itself ? NEVER_PS
                                                             : to_ps(DEFAULT_SECONDS, PS_PER_S);
}

static void open_viewer(Session *session)
{
    Error why_not;
    if (session->options->headless) {
        return;
    }
    session->viewer = viewer_open(session->input->name, &session->machine->desktop, &why_not);
    if (session->viewer) {
        fputs("flipsim: keys: " VIEWER_KEYS "\n", stderr);
    } else if (end_ps(session) == NEVER_PS) {
        fprintf(stderr, "flipsim: %s; running headless to the end of the input\n", why_not.text);
    } else {
        fprintf(stderr, "flipsim: %s; running headless for %g simulated seconds\n", why_not.text,
                from_ps(end_ps(session), PS_PER_S));
    }
}

static bool refresh_ended(void *context)
{
    const Session *session = context;
    return session->statistics.refreshes != session->refreshes_seen || session->workload->finished;
}

static void show_progress(Session *session)
{
    const double now_s = host_time_s();
    if (now_s - session->progress_s > PROGRESS_INTERVAL_S && isatty(STDERR_FILENO)) {
        fprintf(stderr, ERASE_LINE "%.1f s simulated; Ctrl-C stops and reports",
                from_ps(machine_sim(session->machine)->now_ps, PS_PER_S));
        session->progress_s = now_s;
        session->progress_shown = true;
    }
}

static bool simulate(Session *session, Error *error)
{
    Sim *sim = machine_sim(session->machine);
    const uint64_t until_ps = end_ps(session);
    while (sim->now_ps < until_ps && !session->workload->finished) {
        if (is_pending(SIGPIPE)) {
            break;
        }
        if (is_pending(SIGINT) || is_pending(SIGTERM) || is_pending(SIGHUP)) {
            fputs("flipsim: interrupted; the results cover the run so far\n", stderr);
            break;
        }
        const ViewerWish wish =
            session->viewer ? viewer_poll(session->viewer, session->workload) : VIEWER_ADVANCE;
        if (wish == VIEWER_QUIT) {
            break;
        }
        if (wish == VIEWER_ADVANCE) {
            session->refreshes_seen = session->statistics.refreshes;
            if (!sim_run_until(sim, (Condition){refresh_ended, session}, until_ps, error)) {
                return false;
            }
        }
        if (session->viewer) {
            viewer_show(session->viewer, &session->statistics, sim->now_ps);
        } else {
            show_progress(session);
        }
    }
    if (session->progress_shown) {
        fputs(ERASE_LINE, stderr);
    }
    return true;
}

static bool write_outputs(Session *session, double host_s, Error *error)
{
    const Report report = {
        .input = session->input->name,
        .assumptions = session->input->assumptions,
        .section = session->input->section,
        .context = session->input->context,
        .machine_name = session->options->machine,
        .machine = session->machine,
        .statistics = &session->statistics,
        .depth = session->workload->depth,
        .host_s = host_s,
    };
    FILE *json = outputs_stream(&session->outputs, OUTPUT_JSON);
    FILE *screenshot = outputs_stream(&session->outputs, OUTPUT_SCREENSHOT);
    for (uint32_t i = 0; i < session->machine->desktop.output_count; i++) {
        flip_queue_poll(session->machine->desktop.outputs[i].compositor.display);
    }
    statistics_finish(&session->statistics);
    frames_csv_finish(&session->frames_csv);
    if ((report.section && !report.section->finish(report.context, &report, error)) ||
        (json && !report_write_json(&report, json, error)) ||
        (screenshot && !report_write_screenshot(&report, screenshot, error)) ||
        !outputs_commit(&session->outputs, error)) {
        return false;
    }
    if (!session->options->dma) {
        report_print_summary(&report, outputs_summary_stream(&session->outputs));
    }
    return true;
}

static bool start(Session *session, Error *error)
{
    session->machine = machine_create(&session->options->config, error);
    if (!session->machine) {
        return false;
    }
    Sim *sim = machine_sim(session->machine);
    debug_layer_init(&session->debug_layer, session->options, session->machine);
    sim_attach_probe(sim, &session->debug_layer.probe);
    statistics_attach(&session->statistics, sim);
    FILE *traffic = outputs_stream(&session->outputs, OUTPUT_MEM_TRACE);
    if (traffic) {
        mem_trace_attach(&session->mem_trace, &session->machine->fabric.memory, traffic);
    }
    session->workload =
        session->input->start(session->machine, session->options, session->input->context, error);
    if (!session->workload || !statistics_expect(&session->statistics, session->workload, error)) {
        return false;
    }
    FILE *frames = outputs_stream(&session->outputs, OUTPUT_FRAMES_CSV);
    return !frames ||
           frames_csv_attach(&session->frames_csv, sim, session->workload, frames, error);
}

static void tear_down(Session *session)
{
    probe_detach(&session->mem_trace.probe);
    frames_csv_detach(&session->frames_csv);
    statistics_detach(&session->statistics);
    if (session->workload) {
        session->workload->destroy(session->workload);
    }
    machine_destroy(session->machine);
    viewer_close(session->viewer);
    outputs_discard(&session->outputs);
}

bool session_run(const Options *options, const SessionInput *input, Error *error)
{
    Session session = {.options = options, .input = input, .progress_s = host_time_s()};
    hold_signals();
    bool done =
        outputs_open(&session.outputs, options, input->file, error) && start(&session, error);
    if (done) {
        open_viewer(&session);
        const double started_s = host_time_s();
        done =
            simulate(&session, error) && write_outputs(&session, host_time_s() - started_s, error);
    }
    tear_down(&session);
    return done;
}
