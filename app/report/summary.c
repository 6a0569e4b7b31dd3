/* The report for people. */
#include <inttypes.h>

#include "app/report/depth.h"
#include "app/report/head_report.h"
#include "app/report/memory_report.h"
#include "app/report/steady.h"
#include "app/report/stream_report.h"
#include "app/report/verdict.h"

void print_safely(FILE *out, const char *text)
{
    for (; *text; text++) {
        fputc((unsigned char)*text < ' ' || *text == '\x7f' ? '?' : *text, out);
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

static void print_kernel(FILE *out, const Sim *sim)
{
    const Counters *counters = &sim->counters;
    if (counters->evictions > 0) {
        fprintf(out,
                "paging      %" PRIu64
                " evictions from %u MiB of video memory; %.1f MB in, %.1f MB out; %" PRIu64
                " buffer splits\n",
                counters->evictions, sim->settings.memory_video_mib,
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

void report_print_summary(const Report *report, FILE *out)
{
    const Fabric *fabric = &report->machine->fabric;
    const VideoTiming *mode = &report->machine->kernel.sources[0].mode;
    const double simulated_s = from_ps(fabric->sim.now_ps, PS_PER_S);
    print_safely(out, report->input);
    fputs(" on ", out);
    print_safely(out, report->machine_name);
    fprintf(out, ", %ux%u at %.6g Hz: %.3f s simulated in %.2f s\n", mode->horizontal.active,
            mode->vertical.active, timing_refresh_hz(mode), simulated_s, report->host_s);
    notes_print(out, "assumed", report->assumptions);
    for (size_t i = 0; i < report->statistics->stream_count; i++) {
        print_stream(out, &report->statistics->streams[i], report_period_ps(report, i));
        if (report->section) {
            report->section->print_stream(report->context, i, out);
        }
    }
    print_heads(out, report);
    print_gdi(out, &fabric->sim.counters);
    print_kernel(out, &fabric->sim);
    report_print_depth(report, out);
    print_memory_report(out, &fabric->memory);
    for (uint32_t i = 1; i < report->machine->card_count; i++) {
        fprintf(out, "\ncard %u\n", i);
        print_kernel(out, &report->machine->cards[i]->fabric.sim);
        print_memory_report(out, &report->machine->cards[i]->fabric.memory);
    }
    print_steady(out, report->steady);
    print_verdict(out, report->verdict);
    if (report->section) {
        report->section->print_end(report->context, out);
    }
}
