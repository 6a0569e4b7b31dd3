#include "app/report/head_report.h"

#include <inttypes.h>
#include <string.h>

#include "app/report/json.h"

enum {
    UNDERRUNS_PRINTED = 3
};

static size_t underruns_kept(const HeadStatistics *head)
{
    return (size_t)MIN(head->underruns, COUNT_OF(head->first_underruns));
}

/* After an underrun the waits say nothing of what a FIFO that kept up would have met. */
static bool knows_margin(const HeadStatistics *head)
{
    return head->underruns == 0 && head->least_margin_ps != NEVER_PS;
}

static void print_underrun(FILE *out, const ScanoutRecord *scanout)
{
    const FifoRecord *fifo = &scanout->fifo;
    fprintf(out, "  underrun  in refresh %" PRIu64 ", at line %u of plane %u: ", scanout->refresh,
            fifo->line, fifo->plane);
    if (strcmp(fifo->blamed, "latency") == 0) {
        fputs("the FIFO does not cover memory's latency\n", out);
    } else {
        fprintf(out, "%s held the memory\n",
                strcmp(fifo->blamed, "refresh") == 0 ? "a DRAM refresh" : fifo->blamed);
    }
}

static void print_cadences(FILE *out, const Statistics *statistics, uint32_t slot)
{
    for (size_t i = 0; i < statistics->stream_count; i++) {
        const StreamStatistics *stream = &statistics->streams[i];
        if (stream->cadence[slot].frames > 0) {
            fputs("  cadence   ", out);
            print_safely(out, stream->info->application);
            fputs(": ", out);
            print_cadence(out, &stream->cadence[slot]);
        }
    }
}

static void print_head(FILE *out, const Report *report, uint32_t slot)
{
    const HeadStatistics *head = &report->statistics->heads[slot];
    fprintf(out, "%" PRIu64 " refresh%s, %" PRIu64 " torn, %" PRIu64 " with an underrun",
            head->refreshes, head->refreshes == 1 ? "" : "es", head->torn_frames, head->underruns);
    if (head->self_refreshes > 0) {
        fprintf(out, ", %" PRIu64 " by the panel itself", head->self_refreshes);
    }
    if (head->last.pixels) {
        fprintf(out, ", CRC-32 %08x", head->last.running_crc32);
    }
    fputc('\n', out);
    if (head->longest_interval_ps > head->shortest_interval_ps + PS_PER_US) {
        fprintf(out, "  rate      from %.1f to %.1f Hz\n",
                1 / from_ps(head->longest_interval_ps, PS_PER_S),
                1 / from_ps(head->shortest_interval_ps, PS_PER_S));
    }
    for (size_t i = 0; i < MIN(underruns_kept(head), UNDERRUNS_PRINTED); i++) {
        print_underrun(out, &head->first_underruns[i]);
    }
    if (knows_margin(head)) {
        fprintf(out,
                "  FIFO      least margin %.2f us with %u bytes; about %u would have sufficed\n",
                from_ps(head->least_margin_ps, PS_PER_US),
                report->machine->fabric.sim.settings.display_fifo_bytes, head->needed_fifo_bytes);
    }
}

void print_heads(FILE *out, const Report *report)
{
    const VirtualDesktop *desktop = &report->machine->desktop;
    if (desktop->output_count == 1) {
        fputs("\ndisplay     ", out);
        print_head(out, report, 0);
        return;
    }
    for (uint32_t i = 0; i < desktop->output_count; i++) {
        const Output *output = &desktop->outputs[i];
        const VideoTiming *mode = &output->compositor.display->mode;
        fprintf(out, "\nmonitor %u   %ux%u@%.6g%+d%+d/card%u: ", i + 1, mode->horizontal.active,
                mode->vertical.active, timing_refresh_hz(mode), output->position.x,
                output->position.y, output->card);
        print_head(out, report, output_slot(output));
        print_cadences(out, report->statistics, output_slot(output));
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

static json_t *json_from_cadences(const Statistics *statistics, uint32_t slot)
{
    json_t *cadences = json_array();
    for (size_t i = 0; i < statistics->stream_count; i++) {
        const Cadence *cadence = &statistics->streams[i].cadence[slot];
        if (cadence->frames > 0) {
            cadences = json_with_item(cadences, json_pack("{sI sI so}",
                "stream", (json_int_t)i,
                "frames", (json_int_t)cadence->frames,
                "refreshes_held", json_from_cadence(cadence)));
        }
    }
    return cadences;
}

static json_t *json_from_head(const Report *report, const Output *output)
{
    const uint32_t slot = output_slot(output);
    const HeadStatistics *head = &report->statistics->heads[slot];
    const Sim *sim = &report->machine->fabric.sim;
    const bool has_intervals = head->refreshes > 1;
    return json_pack("{so si s{si si} sI sI sI sI so s{so so} s{si so so} so so}",
        "mode", json_from_mode(&output->compositor.display->mode),
        "card", (int)output->card,
        "position", "x", (int)output->position.x, "y", (int)output->position.y,
        "refreshes", (json_int_t)head->refreshes,
        "self_refreshes", (json_int_t)head->self_refreshes,
        "torn_frames", (json_int_t)head->torn_frames,
        "underruns", (json_int_t)head->underruns,
        "crc32", sim->has_pixels ? json_sprintf("%08x", head->last.running_crc32) : json_null(),
        "refresh_interval_ms",
            "least", json_real_if(has_intervals, from_ps(head->shortest_interval_ps, PS_PER_MS)),
            "most", json_real_if(has_intervals, from_ps(head->longest_interval_ps, PS_PER_MS)),
        "fifo",
            "bytes", (int)sim->settings.display_fifo_bytes,
            "least_margin_ns", json_real_if(knows_margin(head), from_ps(head->least_margin_ps, PS_PER_NS)),
            "recommended_bytes", knows_margin(head) ? json_integer(head->needed_fifo_bytes) : json_null(),
        "first_underruns", json_from_underruns(head),
        "cadence", json_from_cadences(report->statistics, slot));
}
/* clang-format on */

json_t *json_from_heads(const Report *report)
{
    json_t *heads = json_array();
    for (uint32_t i = 0; i < report->machine->desktop.output_count; i++) {
        heads = json_with_item(heads, json_from_head(report, &report->machine->desktop.outputs[i]));
    }
    return heads;
}
