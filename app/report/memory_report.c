#include "app/report/memory_report.h"

#include "sim/settings/dram_presets.h"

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

static double client_gb_s(const RunResult *result, const ClientTraffic *traffic)
{
    return gigabytes_per_s(traffic_bytes(traffic), result->simulated_ps);
}

typedef struct ChannelFigures {
    uint64_t bytes;
    double utilisation_pct, row_hit_pct;
    double activate_mj, burst_mj, refresh_mj, background_mj, total_mj;
} ChannelFigures;

static ChannelFigures channel_figures(const RunResult *result, const CardResult *card,
                                      uint32_t channel)
{
    const DramReport report = card->channels[channel];
    const uint64_t bursts = report.read_bursts + report.write_bursts;
    const double mj_per_pj = 1e-9;
    return (ChannelFigures){
        .bytes = report.bytes,
        .utilisation_pct = share_pct(report.bus_busy_ps, result->simulated_ps),
        .row_hit_pct = share_pct(report.row_hit_bursts, bursts),
        .activate_mj = report.activate_pj * mj_per_pj,
        .burst_mj = report.burst_pj * mj_per_pj,
        .refresh_mj = report.refresh_pj * mj_per_pj,
        .background_mj = report.background_pj * mj_per_pj,
        .total_mj = dram_energy_pj(&report) * mj_per_pj,
    };
}

static double energy_mj(const RunResult *result, const CardResult *card)
{
    double total_mj = 0;
    for (uint32_t channel = 0; channel < result->settings.dram_channels; channel++) {
        total_mj += channel_figures(result, card, channel).total_mj;
    }
    return total_mj;
}

/* clang-format off */
static json_t *json_from_client(const RunResult *result, const ClientTraffic *traffic)
{
    return json_pack("{sI sI sf sf sf}",
        "read_bytes", (json_int_t)traffic->read_bytes,
        "write_bytes", (json_int_t)traffic->write_bytes,
        "gb_s", client_gb_s(result, traffic),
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

json_t *json_from_memory(const RunResult *result, const CardResult *card)
{
    json_t *clients = json_object();
    for (size_t client = 0; client < CLIENT_COUNT; client++) {
        clients = json_with_member(clients, memory_clients[client].name,
                                   json_from_client(result, &card->traffic[client]));
    }
    json_t *channels = json_array();
    for (uint32_t channel = 0; channel < result->settings.dram_channels; channel++) {
        channels = json_with_item(channels, json_from_channel(channel_figures(result, card, channel)));
    }
    return json_pack("{sI sf sf sb sI sf so so sf}",
        "total_bytes", (json_int_t)card->total_bytes,
        "total_gb_s", gigabytes_per_s(card->total_bytes, result->simulated_ps),
        "dram_peak_gb_s", result->dram_peak_gb_s,
        "dram_calibrated", dram_timing_is_calibrated(&result->settings),
        "link_bytes", (json_int_t)card->link_bytes,
        "energy_mj", energy_mj(result, card),
        "clients", clients,
        "channels", channels,
        "compression", result->settings.driver_compression);
}

json_t *json_from_engines(const RunResult *result, const CardResult *card)
{
    json_t *engines = json_object();
    for (size_t engine = 0; engine < ENGINE_COUNT; engine++) {
        const EngineTime *time = &card->counters.engines[engine];
        engines = json_with_member(engines, engine_names[engine], json_pack("{sf sf}",
            "busy_pct", share_pct(time->busy_ps, result->simulated_ps),
            "stalled_pct", share_pct(time->stalled_ps, result->simulated_ps)));
    }
    return engines;
}
/* clang-format on */

static void print_bytes(FILE *out, const RunResult *result, const char *name,
                        const ClientTraffic *traffic)
{
    fprintf(out, "  %-12s %11.1f %11.1f %8.3f", name, (double)traffic->read_bytes / 1e6,
            (double)traffic->write_bytes / 1e6, client_gb_s(result, traffic));
}

static void print_clients(FILE *out, const RunResult *result, const CardResult *card)
{
    ClientTraffic total = {0};
    fprintf(out, "\n%-14s %11s %11s %8s %13s %14s\n", "memory client", "read MB", "written MB",
            "GB/s", "mean wait ns", "worst wait ns");
    for (size_t client = 0; client < CLIENT_COUNT; client++) {
        const ClientTraffic *traffic = &card->traffic[client];
        if (traffic->runs > 0) {
            print_bytes(out, result, memory_clients[client].name, traffic);
            fprintf(out, " %13.0f %14.0f\n", mean_wait_ns(traffic),
                    from_ps(traffic->worst_wait_ps, PS_PER_NS));
        }
        total.read_bytes += traffic->read_bytes;
        total.write_bytes += traffic->write_bytes;
    }
    print_bytes(out, result, "total", &total);
    fprintf(out, "   of DRAM's %.1f at peak%s\n", result->dram_peak_gb_s,
            dram_timing_is_calibrated(&result->settings) ? "" : "; its timing is not calibrated");
}

static void print_channels(FILE *out, const RunResult *result, const CardResult *card)
{
    const double seconds = from_ps(MAX(result->simulated_ps, 1), PS_PER_S);
    fprintf(out, "\n%-14s %11s %11s %8s   %s\n", "DRAM channel", "bus used", "row hits", "mW",
            "activate, burst, refresh, background");
    for (uint32_t channel = 0; channel < result->settings.dram_channels; channel++) {
        const ChannelFigures figures = channel_figures(result, card, channel);
        fprintf(out, "  %-12u %10.1f%% %10.1f%% %8.1f   %.1f, %.1f, %.1f, %.1f\n", channel,
                figures.utilisation_pct, figures.row_hit_pct, figures.total_mj / seconds,
                figures.activate_mj / seconds, figures.burst_mj / seconds,
                figures.refresh_mj / seconds, figures.background_mj / seconds);
    }
}

static void print_engines(FILE *out, const RunResult *result, const CardResult *card)
{
    fprintf(out, "\n%-14s %11s %20s\n", "engine", "busy", "stalled on memory");
    for (size_t engine = 0; engine < ENGINE_COUNT; engine++) {
        const EngineTime *time = &card->counters.engines[engine];
        if (time->busy_ps > 0) {
            fprintf(out, "  %-12s %10.1f%% %19.1f%%\n", engine_names[engine],
                    share_pct(time->busy_ps, result->simulated_ps),
                    share_pct(time->stalled_ps, result->simulated_ps));
        }
    }
}

void print_memory_report(FILE *out, const RunResult *result, const CardResult *card)
{
    print_clients(out, result, card);
    print_channels(out, result, card);
    print_engines(out, result, card);
}
