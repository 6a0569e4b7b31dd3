/* The report for people. */
#include <inttypes.h>

#include "app/report/depth.h"
#include "app/report/head_report.h"
#include "app/report/launch_report.h"
#include "app/report/memory_report.h"
#include "app/report/power_report.h"
#include "app/report/replay_report.h"
#include "app/report/steady.h"
#include "app/report/stream_report.h"
#include "app/report/verdict.h"
#include "sim/util/text.h"

void notes_print(FILE *out, const char *label, const Notes *notes)
{
    for (size_t i = 0; i < notes->count; i++) {
        fprintf(out, "%s: %s\n", label, notes->lines[i].text);
    }
}

static void print_gdi(FILE *out, const Counters *counters)
{
    const uint64_t saved_bytes =
        counters->dma_bytes_saved_state + counters->dma_bytes_saved_fragments;
    if (counters->gdi_commands > 0) {
        fprintf(out,
                "GDI         %" PRIu64 " commands; DMA buffers held %" PRIu64
                " bytes, %.1f%% fewer for reuse\n"
                "            (%" PRIu64 " bytes saved on engine state, %" PRIu64
                " on repeated commands)\n",
                counters->gdi_commands, counters->dma_bytes,
                100.0 * (double)saved_bytes / (double)MAX(counters->dma_bytes + saved_bytes, 1),
                counters->dma_bytes_saved_state, counters->dma_bytes_saved_fragments);
    }
}

static void print_kernel(FILE *out, const Counters *counters, const Settings *settings)
{
    if (counters->evictions > 0) {
        fprintf(out,
                "paging      %" PRIu64
                " evictions from %u MiB of video memory; %.1f MB in, %.1f MB out; %" PRIu64
                " buffer splits\n",
                counters->evictions, settings->memory_video_mib,
                (double)counters->paged_in_bytes / 1e6, (double)counters->paged_out_bytes / 1e6,
                counters->split_buffers);
    }
    if (counters->preemptions + counters->lost_interrupts > 0) {
        fprintf(out, "scheduler   preemptions: %" PRIu64 "; lost interrupts: %" PRIu64 "\n",
                counters->preemptions, counters->lost_interrupts);
    }
    if (counters->engine_resets + counters->adapter_resets + counters->devices_removed > 0) {
        fprintf(out,
                "recovery    timeouts: %" PRIu64 "; engine resets: %" PRIu64
                "; adapter resets: %" PRIu64 "; devices removed: %" PRIu64 "%s\n",
                counters->timeouts, counters->engine_resets, counters->adapter_resets,
                counters->devices_removed, counters->bug_checks ? "; stopped by a bug check" : "");
    }
}

static void print_compression(FILE *out, const Settings *settings)
{
    if (settings->driver_compression > 1) {
        fprintf(out, "compression %g to 1 in swap chains' RGB buffers, which the display %s\n",
                settings->driver_compression,
                settings->display_scans_compressed ? "scans as they are" : "needs resolved");
    }
}

static void print_replayable_stream(FILE *out, const RunResult *result, size_t index)
{
    print_stream(out, result, index);
    print_replayed_stream(out, &result->replay, index);
}

/* The streams come first, and of a capture's the busiest, then the advice and the doubts about
 * both. */
static void print_answer(FILE *out, const Report *report)
{
    const RunResult *result = report->result;
    const size_t first = result->replay.fitted ? busiest_played_stream(result->replay.fitted) : 0;
    if (first < result->stream_count) {
        print_replayable_stream(out, result, first);
    }
    for (size_t i = 0; i < result->stream_count; i++) {
        if (i != first) {
            print_replayable_stream(out, result, i);
        }
    }
    print_advice(out, report);
    fputs(result->cautions.count + result->assumptions.count > 0 ? "\n" : "", out);
    notes_print(out, "caution", &result->cautions);
    notes_print(out, "assumed", &result->assumptions);
}

void report_print_summary(const Report *report, FILE *out)
{
    const RunResult *result = report->result;
    const VideoTiming *mode = &result->monitors[0].mode;
    text_print(out, result->input_name);
    fputs(" on ", out);
    text_print(out, result->machine_name);
    fprintf(out, ", %ux%u at %s%.6g Hz: %.3f s simulated in %.2f s%s\n", mode->horizontal.active,
            mode->vertical.active, result->replay.guesses_rate ? "a guessed " : "",
            timing_refresh_hz(mode), from_ps(result->simulated_ps, PS_PER_S), report->host_s,
            result->is_interrupted ? ", and then interrupted" : "");
    print_launch(out, report);
    print_answer(out, report);
    print_heads(out, result);
    print_compression(out, &result->settings);
    print_gdi(out, &result->cards[0].counters);
    print_kernel(out, &result->cards[0].counters, &result->settings);
    report_print_depth(result, out);
    print_memory_report(out, result, &result->cards[0]);
    for (uint32_t i = 1; i < result->card_count; i++) {
        fprintf(out, "\ncard %u\n", i);
        print_kernel(out, &result->cards[i].counters, &result->settings);
        print_memory_report(out, result, &result->cards[i]);
    }
    print_power(out, &result->power, &result->settings);
    print_steady(out, &result->steady);
    print_verdict(out, &result->verdict);
}
