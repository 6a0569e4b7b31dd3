#include "app/report/head_report.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "app/report/diagnosis.h"
#include "app/report/link_report.h"
#include "sim/util/text.h"

enum {
    UNDERRUNS_PRINTED = 3
};

static size_t underruns_kept(const HeadStatistics *head)
{
    return (size_t)MIN(head->underruns, COUNT_OF(head->first_underruns));
}

static void print_underrun(FILE *out, const ScanoutRecord *scanout)
{
    const FifoRecord *fifo = &scanout->fifo;
    fprintf(out, "  underrun  in refresh %" PRIu64 ", at line %u of plane %u: ", scanout->refresh,
            fifo->line, fifo->plane);
    static const char *const causes[][2] = {
        {"latency", "the FIFO does not cover memory's latency"},
        {"refresh", "a DRAM refresh held the memory"},
        {"sleep", "DRAM took longer to wake than the FIFO lasts"},
        {"stall", "a stall held the memory for longer than the fetch was ahead"},
        {"core clock", "the display's core clock is too slow for this line"},
    };
    for (size_t i = 0; i < COUNT_OF(causes); i++) {
        if (strcmp(fifo->blamed, causes[i][0]) == 0) {
            fprintf(out, "%s\n", causes[i][1]);
            return;
        }
    }
    fprintf(out, "%s held the memory\n", fifo->blamed);
}

static void print_fifo(FILE *out, const MonitorState *monitor, const Settings *settings)
{
    const HeadStatistics *head = monitor->head;
    const uint32_t fifo_bytes = settings->display_fifo_bytes;
    const TimingAxis lines = monitor->mode.vertical;
    const double lead_us = 1e6 / timing_refresh_hz(&monitor->mode) *
                           MIN(timing_blank(lines), settings->display_prefetch_lines) /
                           timing_total(lines);
    const FifoAdvice *advice = &head->advice;
    fprintf(out, "  FIFO      least margin %.2f us with %u bytes; about %u %s\n",
            from_ps(head->least_margin_ps, PS_PER_US), fifo_bytes, advice->bytes,
            advice->bytes <= fifo_bytes ? "would have sufficed"
                                        : "are needed if a stall comes mid-frame");
    fprintf(out,
            "            = %u for latency + %u for waits + %u for the worst stall + %u for sleep + "
            "%u for a burst\n",
            advice->latency_bytes, advice->wait_bytes, advice->stall_bytes, advice->sleep_bytes,
            advice->burst_bytes);
    if (settings->memory_stall_us + settings->memory_latency_ns / 1000 > lead_us) {
        fprintf(out,
                "            no FIFO covers a stall at the top of the picture, as the fetch starts "
                "at most %.0f us before it\n",
                lead_us);
    }
}

static json_t *json_from_cadence(const Cadence *cadence)
{
    json_t *object = json_object();
    for (uint32_t hold = 0; hold <= LONGEST_HOLD; hold++) {
        if (cadence->held[hold] > 0) {
            char key[12];
            snprintf(key, sizeof key, "%u", hold);
            object = json_with_member(object, key, json_integer((json_int_t)cadence->held[hold]));
        }
    }
    return object;
}

static void print_cadences(FILE *out, const RunResult *result, size_t monitor)
{
    for (size_t i = 0; i < result->stream_count; i++) {
        const StreamStatistics *stream = &result->streams[i];
        /* A stream's diagnosis has its cadence on its own monitor. */
        if (stream->cadence[monitor].frames > 0 && stream->info->output != monitor) {
            fputs("  cadence   ", out);
            text_print(out, stream->info->application);
            fputs(": ", out);
            print_cadence(out, &stream->cadence[monitor]);
        }
    }
}

static void print_head(FILE *out, const RunResult *result, const MonitorState *monitor)
{
    const HeadStatistics *head = monitor->head;
    fprintf(out, "%" PRIu64 " refresh%s, %" PRIu64 " torn, %" PRIu64 " with an underrun",
            head->refreshes, head->refreshes == 1 ? "" : "es", head->torn_frames, head->underruns);
    if (head->self_refreshes > 0) {
        fprintf(out, ", %" PRIu64 " by the panel itself", head->self_refreshes);
    }
    if (head->last.pixels) {
        fprintf(out, ", CRC-32 %08x", head->last.running_crc32);
    }
    fputc('\n', out);
    fputs("  link      ", out);
    print_link(out, &result->settings, &monitor->input, &monitor->mode);
    if (head->longest_interval_ps > head->shortest_interval_ps + PS_PER_US) {
        fprintf(out, "  rate      from %.1f to %.1f Hz\n",
                1 / from_ps(head->longest_interval_ps, PS_PER_S),
                1 / from_ps(head->shortest_interval_ps, PS_PER_S));
    }
    for (size_t i = 0; i < MIN(underruns_kept(head), UNDERRUNS_PRINTED); i++) {
        print_underrun(out, &head->first_underruns[i]);
    }
    if (head->underruns > 0 && strcmp(head->first_underruns[0].fifo.blamed, "core clock") == 0) {
        const VideoTiming *mode = &monitor->mode;
        fprintf(out, "  core      an unscaled plane needs display.core_clock_mhz of %.0f\n",
                ceil(1e-6 * (double)mode->pixel_clock_hz * mode->horizontal.active /
                     timing_total(mode->horizontal) / result->settings.display_pixels_per_clock));
    }
    if (head_knows_margin(head)) {
        print_fifo(out, monitor, &result->settings);
    }
}

void print_heads(FILE *out, const RunResult *result)
{
    if (result->monitor_count == 1) {
        fputs("\ndisplay     ", out);
        print_head(out, result, &result->monitors[0]);
        return;
    }
    for (uint32_t i = 0; i < result->monitor_count; i++) {
        const MonitorState *monitor = &result->monitors[i];
        const VideoTiming *mode = &monitor->mode;
        fprintf(out, "\nmonitor %u   %ux%u@%.6g%+d%+d/card%u: ", i + 1, mode->horizontal.active,
                mode->vertical.active, timing_refresh_hz(mode), monitor->position.x,
                monitor->position.y, monitor->card);
        print_head(out, result, monitor);
        print_cadences(out, result, (size_t)(monitor - result->monitors));
    }
}

/* clang-format off */
static json_t *json_from_underruns(const HeadStatistics *head)
{
    json_t *underruns = json_array();
    for (size_t i = 0; i < underruns_kept(head); i++) {
        const ScanoutRecord *scanout = &head->first_underruns[i];
        underruns = json_with_item(underruns, json_pack("{sI si si ss}",
            "refresh", (json_int_t)scanout->refresh,
            "line", (int)scanout->fifo.line,
            "plane", (int)scanout->fifo.plane,
            "held_by", scanout->fifo.blamed));
    }
    return underruns;
}

static json_t *json_from_advice(const FifoAdvice *advice)
{
    return json_pack("{si si si si si}",
        "latency", (int)advice->latency_bytes,
        "waits", (int)advice->wait_bytes,
        "stall", (int)advice->stall_bytes,
        "sleep", (int)advice->sleep_bytes,
        "burst", (int)advice->burst_bytes);
}

static json_t *json_from_cadences(const RunResult *result, size_t monitor)
{
    json_t *cadences = json_array();
    for (size_t i = 0; i < result->stream_count; i++) {
        const Cadence *cadence = &result->streams[i].cadence[monitor];
        if (cadence->frames > 0) {
            cadences = json_with_item(cadences, json_pack("{sI sI so}",
                "stream", (json_int_t)i,
                "frames", (json_int_t)cadence->frames,
                "refreshes_held", json_from_cadence(cadence)));
        }
    }
    return cadences;
}

static json_t *json_from_head(const RunResult *result, const MonitorState *monitor)
{
    const HeadStatistics *head = monitor->head;
    const bool has_intervals = head->refreshes > 1;
    return json_pack("{so so si s{si si} sI sI sI sI so s{so so} s{si so so so} so so}",
        "mode", json_from_mode(&monitor->mode),
        "link", json_from_link(&result->settings, &monitor->input, &monitor->mode),
        "card", (int)monitor->card,
        "position", "x", (int)monitor->position.x, "y", (int)monitor->position.y,
        "refreshes", (json_int_t)head->refreshes,
        "self_refreshes", (json_int_t)head->self_refreshes,
        "torn_frames", (json_int_t)head->torn_frames,
        "underruns", (json_int_t)head->underruns,
        "crc32", result->has_pixels && !head->last.is_skipped ? json_sprintf("%08x", head->last.running_crc32) : json_null(),
        "refresh_interval_ms",
            "least", json_real_if(has_intervals, from_ps(head->shortest_interval_ps, PS_PER_MS)),
            "most", json_real_if(has_intervals, from_ps(head->longest_interval_ps, PS_PER_MS)),
        "fifo",
            "bytes", (int)result->settings.display_fifo_bytes,
            "least_margin_ns", json_real_if(head_knows_margin(head), from_ps(head->least_margin_ps, PS_PER_NS)),
            "recommended_bytes", head_knows_margin(head) ? json_integer(head->advice.bytes) : json_null(),
            "recommended_parts_bytes", head_knows_margin(head) ? json_from_advice(&head->advice) : json_null(),
        "first_underruns", json_from_underruns(head),
        "cadence", json_from_cadences(result, (size_t)(monitor - result->monitors)));
}
/* clang-format on */

json_t *json_from_heads(const RunResult *result)
{
    json_t *heads = json_array();
    for (uint32_t i = 0; i < result->monitor_count; i++) {
        heads = json_with_item(heads, json_from_head(result, &result->monitors[i]));
    }
    return heads;
}
