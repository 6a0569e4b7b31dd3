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

void print_head(FILE *out, const Report *report)
{
    const HeadStatistics *head = &report->statistics->head;
    fprintf(out,
            "\ndisplay     %" PRIu64 " refreshes, %" PRIu64 " torn, %" PRIu64 " with an underrun",
            head->refreshes, head->torn_frames, head->underruns);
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

json_t *json_from_head(const Report *report)
{
    const HeadStatistics *head = &report->statistics->head;
    const Sim *sim = &report->machine->fabric.sim;
    const bool has_intervals = head->refreshes > 1;
    return json_pack("{so sI sI sI sI so s{so so} s{si so so} so}",
        "mode", json_from_mode(&report->machine->kernel.sources[0].mode),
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
        "first_underruns", json_from_underruns(head));
}
/* clang-format on */
