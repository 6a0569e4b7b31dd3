#include "app/report/memory_report.h"

#include "app/report/json.h"
#include "app/report/report.h"

static const char *const engine_names[ENGINE_COUNT] = {
#define X(id, name, meaning) name,
    ENGINES(X)
#undef X
};

static double share_pct(uint64_t part, uint64_t whole)
{
    return whole > 0 ? 100.0 * (double)part / (double)whole : 0;
}

static double mean_wait_ns(const ClientTraffic *traffic)
{
    return from_ps(traffic->wait_ps, PS_PER_NS) / (double)MAX(traffic->runs, 1);
}

static double client_gb_s(const Memory *memory, const ClientTraffic *traffic)
{
    return gigabytes_per_s(traffic_bytes(traffic), memory->sim->now_ps);
}

typedef struct ChannelFigures {
    uint64_t bytes;
    double utilisation_pct, row_hit_pct;
    double activate_mj, burst_mj, refresh_mj, background_mj, total_mj;
} ChannelFigures;

static ChannelFigures channel_figures(const Memory *memory, uint32_t channel)
{
    const DramReport report = dram_report(&memory->dram, channel, memory->sim->now_ps);
    const uint64_t bursts = report.read_bursts + report.write_bursts;
    const double mj_per_pj = 1e-9;
    return (ChannelFigures){
        .bytes = bursts * DRAM_BURST_BYTES,
        .utilisation_pct = share_pct(report.bus_busy_ps, memory->sim->now_ps),
        .row_hit_pct = share_pct(report.row_hit_bursts, bursts),
        .activate_mj = report.activate_pj * mj_per_pj,
        .burst_mj = report.burst_pj * mj_per_pj,
        .refresh_mj = report.refresh_pj * mj_per_pj,
        .background_mj = report.background_pj * mj_per_pj,
        .total_mj = dram_energy_pj(&report) * mj_per_pj,
    };
}

double memory_energy_mj(const Memory *memory)
{
    double total_mj = 0;
    for (uint32_t channel = 0; channel < memory->sim->settings.dram_channels; channel++) {
        total_mj += channel_figures(memory, channel).total_mj;
    }
    return total_mj;
}

/* clang-format off */
static json_t *json_from_client(const Memory *memory, const ClientTraffic *traffic)
{
    return json_pack("{sI sI sf sf sf}",
        "read_bytes", (json_int_t)traffic->read_bytes,
        "write_bytes", (json_int_t)traffic->write_bytes,
        "gb_s", client_gb_s(memory, traffic),
        "mean_wait_ns", mean_wait_ns(traffic),
        "worst_wait_ns", from_ps(traffic->worst_wait_ps, PS_PER_NS));
}

static json_t *json_from_channel(ChannelFigures channel)
{
    return json_pack("{sI sf sf s{sf sf sf sf sf}}",
        "bytes", (json_int_t)channel.bytes,
        "utilisation_pct", channel.utilisation_pct,
        "row_hit_pct", channel.row_hit_pct,
        "energy_mj",
            "total", channel.total_mj,
            "activate", channel.activate_mj,
            "burst", channel.burst_mj,
            "refresh", channel.refresh_mj,
            "background", channel.background_mj);
}

json_t *json_from_memory(const Memory *memory)
{
    json_t *clients = json_object();
    for (size_t client = 0; client < CLIENT_COUNT; client++) {
        clients = json_with_member(clients, memory_clients[client].name,
                                   json_from_client(memory, &memory->traffic[client]));
    }
    json_t *channels = json_array();
    for (uint32_t channel = 0; channel < memory->sim->settings.dram_channels; channel++) {
        channels = json_with_item(channels, json_from_channel(channel_figures(memory, channel)));
    }
    return json_pack("{sI sf sf sI sf so so}",
        "total_bytes", (json_int_t)memory_total_bytes(memory),
        "total_gb_s", gigabytes_per_s(memory_total_bytes(memory), memory->sim->now_ps),
        "dram_peak_gb_s", dram_peak_gb_s(&memory->sim->settings),
        "link_bytes", (json_int_t)memory->link_bytes,
        "energy_mj", memory_energy_mj(memory),
        "clients", clients,
        "channels", channels);
}

json_t *json_from_engines(const Sim *sim)
{
    json_t *engines = json_object();
    for (size_t engine = 0; engine < ENGINE_COUNT; engine++) {
        const EngineTime *time = &sim->counters.engines[engine];
        engines = json_with_member(engines, engine_names[engine], json_pack("{sf sf}",
            "busy_pct", share_pct(time->busy_ps, sim->now_ps),
            "stalled_pct", share_pct(time->stalled_ps, sim->now_ps)));
    }
    return engines;
}
/* clang-format on */

static void print_bytes(FILE *out, const Memory *memory, const char *name,
                        const ClientTraffic *traffic)
{
    fprintf(out, "  %-12s %11.1f %11.1f %8.3f", name, (double)traffic->read_bytes / 1e6,
            (double)traffic->write_bytes / 1e6, client_gb_s(memory, traffic));
}

static void print_clients(FILE *out, const Memory *memory)
{
    ClientTraffic total = {0};
    fprintf(out, "\n%-14s %11s %11s %8s %13s %14s\n", "memory client", "read MB", "written MB",
            "GB/s", "mean wait ns", "worst wait ns");
    for (size_t client = 0; client < CLIENT_COUNT; client++) {
        const ClientTraffic *traffic = &memory->traffic[client];
        if (traffic->runs > 0) {
            print_bytes(out, memory, memory_clients[client].name, traffic);
            fprintf(out, " %13.0f %14.0f\n", mean_wait_ns(traffic),
                    from_ps(traffic->worst_wait_ps, PS_PER_NS));
        }
        total.read_bytes += traffic->read_bytes;
        total.write_bytes += traffic->write_bytes;
    }
    print_bytes(out, memory, "total", &total);
    fprintf(out, "   of DRAM's %.1f at peak\n", dram_peak_gb_s(&memory->sim->settings));
}

static void print_channels(FILE *out, const Memory *memory)
{
    const double seconds = from_ps(MAX(memory->sim->now_ps, 1), PS_PER_S);
    fprintf(out, "\n%-14s %11s %11s %8s   %s\n", "DRAM channel", "bus used", "row hits", "mW",
            "activate, burst, refresh, background");
    for (uint32_t channel = 0; channel < memory->sim->settings.dram_channels; channel++) {
        const ChannelFigures figures = channel_figures(memory, channel);
        fprintf(out, "  %-12u %10.1f%% %10.1f%% %8.1f   %.1f, %.1f, %.1f, %.1f\n", channel,
                figures.utilisation_pct, figures.row_hit_pct, figures.total_mj / seconds,
                figures.activate_mj / seconds, figures.burst_mj / seconds,
                figures.refresh_mj / seconds, figures.background_mj / seconds);
    }
}

static void print_engines(FILE *out, const Sim *sim)
{
    fprintf(out, "\n%-14s %11s %20s\n", "engine", "busy", "stalled on memory");
    for (size_t engine = 0; engine < ENGINE_COUNT; engine++) {
        const EngineTime *time = &sim->counters.engines[engine];
        if (time->busy_ps > 0) {
            fprintf(out, "  %-12s %10.1f%% %19.1f%%\n", engine_names[engine],
                    share_pct(time->busy_ps, sim->now_ps),
                    share_pct(time->stalled_ps, sim->now_ps));
        }
    }
}

void print_memory_report(FILE *out, const Memory *memory)
{
    print_clients(out, memory);
    print_channels(out, memory);
    print_engines(out, memory->sim);
}
