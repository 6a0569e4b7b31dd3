/* The report for people. */
#include <inttypes.h>

#include "app/report/depth.h"
#include "app/report/report.h"

static void print_safely(FILE *out, const char *text)
{
    for (; *text; text++) {
        fputc((unsigned char)*text < ' ' || *text == '\x7f' ? '?' : *text, out);
    }
}

static void print_paths(FILE *out, const StreamStatistics *stream)
{
    const char *separator = "  path      ";
    for (PresentMode mode = 0; mode < PRESENT_MODE_COUNT; mode++) {
        const uint64_t frames = stream->displayed_by_mode[mode];
        if (frames > 0) {
            fprintf(out, "%s%s", separator, present_mode_info(mode)->path);
            if (frames < stream->displayed) {
                fprintf(out, " (%" PRIu64 " frames)", frames);
            }
            separator = ", ";
        }
    }
    fputc('\n', out);
    if (stream->refusal) {
        fprintf(out, "  composed  because %s\n", stream->refusal);
    }
    if (stream->composed_with_tearing_allowed > 0) {
        fputs("  tearing   was allowed, but a composed frame cannot tear\n", out);
    }
}

static void print_stream(FILE *out, const StreamStatistics *stream)
{
    const uint64_t undecided = stream->presented - stream->displayed - stream->dropped;
    fputc('\n', out);
    print_safely(out, *stream->info->application ? stream->info->application : "(no name)");
    fprintf(out, ", process %u, swap chain %#" PRIx64 "\n", stream->info->process_id,
            stream->info->swap_chain_address);
    fprintf(out,
            "  frames    %" PRIu64 " presented, %" PRIu64 " displayed (%.1f fps), %" PRIu64
            " dropped",
            stream->presented, stream->displayed, stream->displayed_fps, stream->dropped);
    if (stream->dropped > 0) {
        fprintf(out, " (%.1f%%)", 100.0 * (double)stream->dropped / (double)stream->presented);
    }
    if (undecided > 0) {
        fprintf(out, ", %" PRIu64 " still on the way", undecided);
    }
    fputc('\n', out);
    if (stream->displayed > 0) {
        fprintf(out, "  latency   %.2f ms mean, %.2f median, %.2f p99, from Present to display\n",
                stream->latency.mean_ms, stream->latency.p50_ms, stream->latency.p99_ms);
        print_paths(out, stream);
    }
    if (stream->late_frames > 0) {
        fprintf(out,
                "  warning   this machine could not keep up: %" PRIu64
                " frames finished later than "
                "recorded, by up to %.2f ms\n",
                stream->late_frames, from_ps(stream->worst_lateness_ps, PS_PER_MS));
    }
}

static void print_head(FILE *out, const HeadStatistics *head)
{
    fprintf(out,
            "\ndisplay     %" PRIu64 " refreshes, %" PRIu64 " torn, %" PRIu64 " with an underrun",
            head->refreshes, head->torn_frames, head->underruns);
    if (head->last.pixels) {
        fprintf(out, ", CRC-32 %08x", head->last.running_crc32);
    }
    fputc('\n', out);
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

static void print_traffic_row(FILE *out, const char *name, ClientTraffic traffic, uint64_t span_ps)
{
    fprintf(out, "  %-12s %11.1f %11.1f %8.3f\n", name, (double)traffic.read_bytes / 1e6,
            (double)traffic.write_bytes / 1e6,
            gigabytes_per_s(traffic.read_bytes + traffic.write_bytes, span_ps));
}

static void print_traffic(FILE *out, const Memory *memory, uint64_t span_ps)
{
    ClientTraffic total = {0};
    fprintf(out, "\n%-14s %11s %11s %8s\n", "memory traffic", "read MB", "written MB", "GB/s");
    for (size_t client = 0; client < CLIENT_COUNT; client++) {
        print_traffic_row(out, memory_clients[client].name, memory->traffic[client], span_ps);
        total.read_bytes += memory->traffic[client].read_bytes;
        total.write_bytes += memory->traffic[client].write_bytes;
    }
    print_traffic_row(out, "total", total, span_ps);
}

void report_print_summary(const Report *report, FILE *out)
{
    const Fabric *fabric = &report->machine->fabric;
    const VideoTiming *mode = &report->machine->kernel.source.mode;
    const double simulated_s = from_ps(fabric->sim.now_ps, PS_PER_S);
    print_safely(out, report->input);
    fputs(" on ", out);
    print_safely(out, report->machine_name);
    fprintf(out, ", %ux%u at %.6g Hz: %.3f s simulated in %.2f s\n", mode->horizontal.active,
            mode->vertical.active, timing_refresh_hz(mode), simulated_s, report->host_s);
    if (report->assumption) {
        fprintf(out, "assumed: %s\n", report->assumption);
    }
    for (size_t i = 0; i < report->statistics->stream_count; i++) {
        print_stream(out, &report->statistics->streams[i]);
    }
    print_head(out, &report->statistics->head);
    print_gdi(out, &fabric->sim.counters);
    report_print_depth(report, out);
    print_traffic(out, &fabric->memory, fabric->sim.now_ps);
}
