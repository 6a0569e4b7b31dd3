#include "app/html/run_page.h"

#include <inttypes.h>
#include <stdlib.h>

#include "app/html/chart.h"
#include "app/html/diagnosis_page.h"
#include "app/html/plot_data.h"
#include "sim/util/array.h"
#include "sim/util/text.h"

enum {
    MAX_STREAMS_SHOWN = 8 /* those with the most frames */
};

struct RunPage {
    Run *run;
    Probe probe;
    PlottedFrames *streams;
    size_t stream_count, stream_capacity;
    PlottedTraffic traffic;
};

static bool add_frame(RunPage *page, const FrameRecord *frame)
{
    PlottedFrames *streams =
        array_fill_to(page->streams, &page->stream_count, &page->stream_capacity,
                      (size_t)frame->stream->index + 1, sizeof *streams);
    page->streams = streams ? streams : page->streams;
    return streams && plotted_frames_add(&streams[frame->stream->index], frame);
}

static void receive(void *context, const ProbeEvent *event)
{
    RunPage *page = context;
    if (event->type == PROBE_FRAME_RETIRED && !add_frame(page, event->frame)) {
        run_fail(page->run, &(Error){NO_MEMORY_TEXT});
    } else if (event->type == PROBE_SCANOUT && event->monitor == 0) {
        plotted_traffic_add(&page->traffic, page->run);
    }
}

RunPage *run_page_attach(Run *run)
{
    RunPage *page = calloc(1, sizeof *page);
    if (page) {
        page->run = run;
        page->probe = (Probe){.receive = receive, .context = page};
        run_attach(run, &page->probe);
    }
    return page;
}

void run_page_detach(RunPage *page)
{
    if (page) {
        probe_detach(&page->probe);
        for (size_t i = 0; i < page->stream_count; i++) {
            free(page->streams[i].frames);
        }
        free(page->streams);
        free(page);
    }
}

static void write_causes(FILE *out, const StreamStatistics *stream)
{
    static const char *const names[] = {"late", "dropped"};
    Bar bars[CAUSE_COUNT] = {0};
    size_t count = 0;
    for (FrameCause cause = CAUSE_NONE + 1; cause < CAUSE_COUNT; cause++) {
        const uint64_t late = stream->late_by_cause[cause];
        const uint64_t dropped = stream->dropped_by_cause[cause];
        if (late + dropped > 0) {
            Bar *bar = &bars[count++];
            *bar = (Bar){.parts = {(double)late, (double)dropped}};
            text_append(bar->label, sizeof bar->label, "%s", frame_causes[cause].name);
            text_append(bar->note, sizeof bar->note, "%" PRIu64, late + dropped);
        }
    }
    if (count > 0) {
        chart_bars(out, &(BarChart){"Frames that were late or dropped, by cause", COUNT_OF(names),
                                    count, names, .bars = bars});
    }
}

static void write_charts(const RunPage *page, const RunResult *result, size_t index, FILE *out)
{
    if (index >= page->stream_count || page->streams[index].count == 0) {
        return;
    }
    diagnosis_write_hitches(out, result, index);
    if (page->streams[index].count > MAX_FRAMES_PLOTTED) {
        fprintf(
            out,
            "<p class=\"doubt\">The charts have the first %d of these %zu frames, and the %d on "
            "each side of the worst hitches. The figures above cover them all, and so does "
            "--frames-csv.</p>\n",
            MAX_FRAMES_PLOTTED, page->streams[index].count, FRAMES_AROUND_HITCH);
    }
    plots_write_frames(out, &page->streams[index], result, index);
    write_causes(out, &result->streams[index]);
}

/* The stream with that many busier ones. Of two with as many frames, the older comes first. */
static size_t stream_of_rank(const RunResult *result, size_t rank)
{
    const StreamStatistics *streams = result->streams;
    for (size_t i = 0;; i++) {
        size_t busier = 0;
        for (size_t other = 0; other < result->stream_count && busier <= rank; other++) {
            busier += streams[other].presented > streams[i].presented ||
                      (streams[other].presented == streams[i].presented && other < i);
        }
        if (busier == rank) {
            return i;
        }
    }
}

/* The notes concern every stream, but must be seen, so they go before the first one's charts. */
static bool write_streams(const RunPage *page, const Report *report, FILE *out)
{
    const RunResult *result = report->result;
    bool written = result->stream_count > 0 || diagnosis_write_notes(out, report);
    for (size_t rank = 0; rank < MIN(result->stream_count, MAX_STREAMS_SHOWN); rank++) {
        const size_t index = stream_of_rank(result, rank);
        written &= diagnosis_write_html(out, result, index) &&
                   (rank > 0 || diagnosis_write_notes(out, report));
        write_charts(page, result, index, out);
    }
    return written;
}

static bool write_summary(const Report *report, FILE *out)
{
    const char *const paths[] = {report->result->input_name, report->result->machine_name};
    Printout summary;
    if (printout_open(&summary)) {
        report_print_summary(report, summary.stream);
    }
    page_element(out, "h2", "The whole report");
    return printout_close(&summary, out, paths, COUNT_OF(paths));
}

bool run_page_write(RunPage *page, const Report *report, FILE *out, Error *error)
{
    const RunResult *result = report->result;
    const VideoTiming *mode = &result->monitors[0].mode;
    page_begin_with_script(out, text_file_name(result->input_name));
    page_element(out, "p", "%.3f simulated seconds on %s, at %ux%u and %s%.6g Hz%s.",
                 from_ps(run_now_ps(page->run), PS_PER_S), text_file_name(result->machine_name),
                 mode->horizontal.active, mode->vertical.active,
                 result->replay.guesses_rate ? "a guessed " : "", timing_refresh_hz(mode),
                 result->is_interrupted ? ", and then interrupted" : "");
    plots_write_script(out);
    bool written = write_streams(page, report, out);
    page_element(out, "h2", "Memory");
    plots_write_traffic(out, &page->traffic, result);
    written &= write_summary(report, out);
    page_end(out);
    return written || FAIL_NO_MEMORY(error);
}
