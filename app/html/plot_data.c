#include "app/html/plot_data.h"

#include <inttypes.h>
#include <math.h>

#include "sim/util/array.h"
#include "workloads/replay/evidence.h"

/* Times are whole ticks, so that most take two characters. plots.js has the same constant. */
#define TICK_PS (10 * PS_PER_US)
#define UNKNOWN_PS NEVER_PS

/* The lengths of time in a frame's row, in the order in which plots.js reads them. */
enum {
    SPAN_LATENCY,
    SPAN_CPU,
    SPAN_GPU,
    SPAN_IN_PRESENT,
    SPAN_FIRST_PART, /* a recorded frame's row ends here */
    SPAN_COUNT = SPAN_FIRST_PART + PART_COUNT
};

typedef struct PlottedFrame {
    uint64_t present_ticks;
    uint32_t spans[SPAN_COUNT]; /* ticks plus 1, or 0 if unknown */
    uint8_t fate, cause;
    bool is_generated;
} PlottedFrame;

/* Rows hold the change in number and in time since the row before. */
typedef struct RowWriter {
    FILE *out;
    const Hitch *hitches;
    size_t span_count;
    uint64_t number, present_ticks;
} RowWriter;

static uint64_t ticks_of(uint64_t time_ps)
{
    return (time_ps + TICK_PS / 2) / TICK_PS;
}

static uint32_t span_of(uint64_t length_ps)
{
    return length_ps == UNKNOWN_PS ? 0 : (uint32_t)MIN(ticks_of(length_ps) + 1, UINT32_MAX);
}

/* Both ends are rounded alike, so that the script gets the display time back to the nearest tick.
 */
static uint32_t latency_span(uint64_t present_ps, uint64_t displayed_ps)
{
    return span_of(earlier_by(ticks_of(displayed_ps) * TICK_PS, ticks_of(present_ps) * TICK_PS));
}

bool plotted_frames_add(PlottedFrames *plotted, const FrameRecord *record)
{
    PlottedFrame *frames = array_fill_to(plotted->frames, &plotted->count, &plotted->capacity,
                                         (size_t)record->number + 1, sizeof *frames);
    if (!frames) {
        return false;
    }
    plotted->frames = frames;
    PlottedFrame *frame = &frames[record->number];
    *frame = (PlottedFrame){ticks_of(record->present_ps), .fate = (uint8_t)record->fate,
                            (uint8_t)record->cause, record->is_generated};
    frame->spans[SPAN_CPU] = span_of(record->notes.cpu_ps);
    frame->spans[SPAN_IN_PRESENT] = span_of(record->notes.in_present_ps);
    if (record->gpu_done_ps != NEVER_PS) {
        frame->spans[SPAN_GPU] = span_of(earlier_by(record->gpu_done_ps, record->gpu_start_ps));
    }
    if (record->fate == FRAME_DISPLAYED) {
        frame->spans[SPAN_LATENCY] = latency_span(record->present_ps, record->displayed_ps);
        for (size_t part = 0; part < PART_COUNT; part++) {
            frame->spans[SPAN_FIRST_PART + part] = span_of(record->parts_ps[part]);
        }
    }
    return true;
}

static uint64_t simulated_ps(const ReplayResult *replay, size_t stream, uint64_t recorded_ps)
{
    return (uint64_t)MAX((int64_t)recorded_ps + replay->log.streams[stream].offset_ps, 0);
}

/* It has only what the file says. Its CPU time is all of the time outside Present, waits too. */
static PlottedFrame recorded_frame(const ReplayResult *replay, size_t stream, size_t number)
{
    const CaptureStream *rows = played_stream(replay->fitted, stream);
    const CaptureFrame *row = &rows->frames[number];
    const CaptureOutcome outcome = rows->outcomes[number];
    const uint64_t present_ps = simulated_ps(replay, stream, row->present_ps);
    PlottedFrame frame = {ticks_of(present_ps), .fate = (uint8_t)outcome.fate,
                          .is_generated = row->is_generated};
    if (outcome_has_time(outcome)) {
        frame.spans[SPAN_LATENCY] =
            latency_span(present_ps, simulated_ps(replay, stream, outcome.displayed_ps));
    }
    if (number > 0 && !frame_is_paced(rows, number)) {
        frame.spans[SPAN_CPU] = span_of(earlier_by(row->present_ps, returned_ps(row - 1)));
    }
    frame.spans[SPAN_GPU] = span_of(row->gpu_busy_ps > 0 ? row->gpu_busy_ps : UNKNOWN_PS);
    frame.spans[SPAN_IN_PRESENT] =
        span_of(replay->fitted->capture->has_in_present ? row->in_present_ps : UNKNOWN_PS);
    return frame;
}

/* Base 64 digits with five bits of the number each, lowest first. The sixth says that more follow.
 */
static void write_number(FILE *out, uint64_t number)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    for (; number >= 32; number /= 32) {
        fputc(digits[32 + number % 32], out);
    }
    fputc(digits[number], out);
}

static bool is_plotted(const Hitch *hitches, uint64_t number)
{
    bool is_near_hitch = false;
    for (const Hitch *hitch = hitches; hitch < hitches + WORST_HITCHES; hitch++) {
        is_near_hitch |=
            MAX(number, hitch->number) - MIN(number, hitch->number) <= FRAMES_AROUND_HITCH;
    }
    return number < MAX_FRAMES_PLOTTED || is_near_hitch;
}

static void write_row(RowWriter *writer, uint64_t number, const PlottedFrame *frame)
{
    if (!is_plotted(writer->hitches, number)) {
        return;
    }
    const uint64_t present_ticks = MAX(frame->present_ticks, writer->present_ticks);
    write_number(writer->out, number - writer->number);
    write_number(writer->out, present_ticks - writer->present_ticks);
    write_number(writer->out,
                 4U * frame->cause + 2U * frame->is_generated + (frame->fate == FRAME_DROPPED));
    for (size_t i = 0; i < writer->span_count; i++) {
        write_number(writer->out, frame->spans[i]);
    }
    writer->number = number;
    writer->present_ticks = present_ticks;
}

/* A run that was cut short shows the recording only as far as it got, in frames or in time. */
static void write_recorded(FILE *out, const RunResult *result, size_t stream)
{
    const ReplayResult *replay = &result->replay;
    RowWriter writer = {out, result->streams[stream].hitches, .span_count = SPAN_FIRST_PART};
    fprintf(out, "isPaired: %s, recorded: \"", replay->closed_loop ? "false" : "true");
    for (size_t i = 0; i < played_stream(replay->fitted, stream)->frame_count; i++) {
        const PlottedFrame frame = recorded_frame(replay, stream, i);
        if (i < result->streams[stream].presented ||
            frame.present_ticks <= ticks_of(result->simulated_ps)) {
            write_row(&writer, i, &frame);
        }
    }
    fputs("\",\n", out);
}

static void write_words(FILE *out, const char *key, const Label *labels, size_t count)
{
    fprintf(out, "%s: [", key);
    for (size_t i = 0; i < count; i++) {
        fprintf(out, "\"%s\", ", labels[i].words);
    }
    fputs("],\n", out);
}

void plots_write_frames(FILE *out, const PlottedFrames *plotted, const RunResult *result,
                        size_t stream)
{
    RowWriter writer = {out, result->streams[stream].hitches, .span_count = SPAN_COUNT};
    fprintf(out, "<script>plotFrames({originS: %.6f,\n", result->time_origin_s);
    write_words(out, "parts", latency_parts, PART_COUNT);
    write_words(out, "causes", frame_causes, CAUSE_COUNT);
    if (result->replay.fitted) {
        write_recorded(out, result, stream);
    }
    fputs("simulated: \"", out);
    for (size_t i = 0; i < plotted->count; i++) {
        PlottedFrame frame = plotted->frames[i];
        /* Each frame of a generated group repeats the CPU time that came before the first. */
        if (i > 0 && plotted->frames[i - 1].is_generated) {
            frame.spans[SPAN_CPU] = span_of(UNKNOWN_PS);
        }
        if (frame.fate != FRAME_PENDING) {
            write_row(&writer, i, &frame);
        }
    }
    fputs("\"})</script>\n", out);
}

void plotted_traffic_add(PlottedTraffic *plotted, const Run *run)
{
    if (plotted->count == MAX_TRAFFIC_SAMPLES) {
        plotted->count /= 2;
        plotted->halvings++;
        for (size_t i = 0; i < plotted->count; i++) {
            plotted->samples[i] = plotted->samples[2 * i + 1];
        }
    }
    if (++plotted->refreshes % (UINT64_C(1) << plotted->halvings) != 0) {
        return;
    }
    TrafficSample *sample = &plotted->samples[plotted->count++];
    *sample = (TrafficSample){.time_ps = run_now_ps(run)};
    for (uint32_t card = 0; card < run_card_count(run); card++) {
        const TrafficTotals totals = run_traffic(run, card);
        for (size_t client = 0; client < CLIENT_COUNT; client++) {
            sample->totals.client_bytes[client] += totals.client_bytes[client];
        }
    }
}

void plots_write_traffic(FILE *out, const PlottedTraffic *plotted, const RunResult *result)
{
    TrafficSample last = {0};
    fprintf(out, "<script>plotTraffic({originS: %.6f, clients: [", result->time_origin_s);
    for (size_t client = 0; client < CLIENT_COUNT; client++) {
        fprintf(out, "\"%s\", ", memory_clients[client].name);
    }
    fputs("],\nsamples: [", out);
    for (size_t i = 0; i < plotted->count; last = plotted->samples[i++]) {
        const TrafficSample *sample = &plotted->samples[i];
        fprintf(out, "[%" PRIu64, ticks_of(sample->time_ps));
        for (size_t client = 0; client < CLIENT_COUNT; client++) {
            const uint64_t bytes =
                sample->totals.client_bytes[client] - last.totals.client_bytes[client];
            const double gb_s = gigabytes_per_s(bytes, sample->time_ps - last.time_ps);
            fprintf(out, ",%.4g", round(gb_s * 1e4) / 1e4);
        }
        fputs("],", out);
    }
    fputs("]})</script>\n", out);
}

void plots_write_script(FILE *out)
{
    static const unsigned char script[] = {
#include "plots.inc"
    };
    fputs("<script>\n", out);
    fwrite(script, 1, sizeof script, out);
    fputs("</script>\n<noscript><p>The charts against time need JavaScript.</p></noscript>\n", out);
}
