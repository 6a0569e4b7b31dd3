#include "app/html/run_page.h"

#include <inttypes.h>
#include <stdlib.h>

#include "analysis/limit.h"
#include "analysis/live.h"
#include "app/html/chart.h"
#include "app/html/replay_page.h"
#include "app/html/series.h"
#include "sim/util/text.h"

enum {
    MAX_STREAMS_FOLLOWED = 64,
    MAX_STREAMS_CHARTED = 8, /* those with the most frames */
};

typedef struct StreamSeries {
    uint64_t presented_ps, displayed_ps; /* the last; 0 before the first */
    Series between_presents, between_displays, parts[PART_COUNT];
} StreamSeries;

struct RunPage {
    Run *run;
    Probe probe;
    StreamSeries *streams[MAX_STREAMS_FOLLOWED];
    Series traffic[CLIENT_COUNT];
    uint64_t sampled_ps, sampled_bytes[CLIENT_COUNT];
    double values[MAX_SERIES][SERIES_BINS];
};

static void add_interval(Series *series, uint64_t *last_ps, uint64_t time_ps)
{
    if (*last_ps > 0 && time_ps >= *last_ps) {
        series_add(series, time_ps, from_ps(time_ps - *last_ps, PS_PER_MS));
    }
    *last_ps = time_ps;
}

static void on_frame(RunPage *page, const FrameRecord *frame)
{
    StreamSeries **slot = &page->streams[frame->stream->index];
    StreamSeries *stream = *slot ? *slot : (*slot = calloc(1, sizeof **slot));
    if (!stream) {
        run_fail(page->run, &(Error){NO_MEMORY_TEXT});
    } else if (frame->fate == FRAME_PENDING) {
        add_interval(&stream->between_presents, &stream->presented_ps, frame->present_ps);
    } else if (frame->fate == FRAME_DISPLAYED) {
        add_interval(&stream->between_displays, &stream->displayed_ps, frame->displayed_ps);
        for (size_t part = 0; part < PART_COUNT; part++) {
            series_add(&stream->parts[part], frame->displayed_ps,
                       from_ps(frame->parts_ps[part], PS_PER_MS));
        }
    }
}

static void on_traffic(RunPage *page, uint64_t now_ps)
{
    for (size_t client = 0; client < CLIENT_COUNT; client++) {
        uint64_t total_bytes = 0;
        for (uint32_t card = 0; card < run_card_count(page->run); card++) {
            total_bytes += run_traffic(page->run, card).client_bytes[client];
        }
        series_add(
            &page->traffic[client], now_ps,
            gigabytes_per_s(total_bytes - page->sampled_bytes[client], now_ps - page->sampled_ps));
        page->sampled_bytes[client] = total_bytes;
    }
    page->sampled_ps = now_ps;
}

static void receive(void *context, const ProbeEvent *event)
{
    const bool is_frame =
        event->type == PROBE_FRAME_PRESENTED || event->type == PROBE_FRAME_RETIRED;
    if (is_frame && event->frame->stream->index < MAX_STREAMS_FOLLOWED) {
        on_frame(context, event->frame);
    } else if (event->type == PROBE_SCANOUT && event->monitor == 0) {
        on_traffic(context, event->time_ps);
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
        for (size_t i = 0; i < MAX_STREAMS_FOLLOWED; i++) {
            free(page->streams[i]);
        }
        free(page);
    }
}

static void write_chart(RunPage *page, FILE *out, const char *title, Series *const *series,
                        const char *const *names, size_t count, bool is_stacked)
{
    const uint64_t end_ps = run_now_ps(page->run);
    LineChart chart = {title,
                       "simulated seconds",
                       count,
                       series_bin_count(end_ps),
                       names,
                       .x_step = series_bin_s(end_ps),
                       .is_stacked = is_stacked};
    for (size_t i = 0; i < count; i++) {
        chart.values[i] = series_read(series[i], end_ps, !is_stacked, page->values[i]);
    }
    chart_lines(out, &chart);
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

static void write_stream(RunPage *page, const Report *report, size_t index, FILE *out)
{
    const StreamStatistics *stream = &report->result->streams[index];
    StreamSeries *series = page->streams[index];
    Series *parts[PART_COUNT];
    const char *part_names[PART_COUNT];
    page_element(out, "h2", "%.200s, process %u, swap chain 0x%" PRIx64, stream->info->application,
                 stream->info->process_id, stream->info->swap_chain_address);
    page_element(out, "p",
                 "%" PRIu64 " frames displayed at %.1f fps, and %" PRIu64
                 " dropped. From Present to display they took %.2f ms on average, and %.2f ms at "
                 "the 99th percentile. %s",
                 stream->displayed, stream->displayed_fps, stream->dropped, stream->latency.mean_ms,
                 stream->latency.p99_ms,
                 stream->displayed > 0
                     ? stream_limit(stream, result_period_ps(report->result, index)).sentence
                     : "");
    write_chart(page, out, "Frame times in ms, the longest at each moment",
                (Series *[]){&series->between_displays, &series->between_presents},
                (const char *[]){"between displays", "between Presents"}, 2, false);
    for (size_t part = 0; part < PART_COUNT; part++) {
        parts[part] = &series->parts[part];
        part_names[part] = latency_parts[part].words;
    }
    write_chart(page, out, "Latency in ms from a frame's start to its display, by cause", parts,
                part_names, PART_COUNT, true);
    write_causes(out, stream);
}

static void write_streams(RunPage *page, const Report *report, FILE *out)
{
    const StreamStatistics *streams = report->result->streams;
    const size_t count = MIN(report->result->stream_count, MAX_STREAMS_FOLLOWED);
    for (size_t i = 0; i < count; i++) {
        size_t busier = 0;
        for (size_t other = 0; other < count; other++) {
            busier += streams[other].presented > streams[i].presented ||
                      (streams[other].presented == streams[i].presented && other < i);
        }
        if (page->streams[i] && busier < MAX_STREAMS_CHARTED) {
            write_stream(page, report, i, out);
        }
    }
}

static bool write_summary(const Report *report, FILE *out)
{
    char *text = NULL;
    size_t length_bytes = 0;
    FILE *summary = open_memstream(&text, &length_bytes);
    if (summary) {
        report_print_summary(report, summary);
    }
    const bool written = summary && fclose(summary) == 0;
    if (written) {
        text_remove_folders(text, report->result->input_name);
        text_remove_folders(text, report->result->machine_name);
    }
    fputs("<h2>The whole report</h2>\n<pre>", out);
    page_text(out, written ? text : "");
    fputs("</pre>\n", out);
    free(text);
    return written;
}

bool run_page_write(RunPage *page, const Report *report, FILE *out, Error *error)
{
    const VideoTiming *mode = &report->result->monitors[0].mode;
    Series *traffic[CLIENT_COUNT];
    const char *clients[CLIENT_COUNT];
    page_begin(out, text_file_name(report->result->input_name));
    page_element(out, "p", "%.3f simulated seconds on %s, at %ux%u and %.6g Hz.",
                 from_ps(run_now_ps(page->run), PS_PER_S),
                 text_file_name(report->result->machine_name), mode->horizontal.active,
                 mode->vertical.active, timing_refresh_hz(mode));
    bool written =
        !report->result->replay.fitted || replay_write_html(&report->result->replay, out);
    write_streams(page, report, out);
    for (size_t client = 0; client < CLIENT_COUNT; client++) {
        traffic[client] = &page->traffic[client];
        clients[client] = memory_clients[client].name;
    }
    page_element(out, "h2", "Memory");
    write_chart(page, out, "Traffic in GB/s, by client", traffic, clients, CLIENT_COUNT, true);
    written &= write_summary(report, out);
    page_end(out);
    return written || FAIL_NO_MEMORY(error);
}
