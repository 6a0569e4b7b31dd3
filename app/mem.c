/* flipsim mem: a request trace through the DRAM model alone. */
#include <inttypes.h>

#include "analysis/dram_trace.h"
#include "app/commands.h"
#include "app/outputs.h"
#include "app/report/json.h"
#include "sim/util/host_time.h"

static uint64_t requests_of(const DramReport *report)
{
    return report->read_bursts + report->write_bursts;
}

static double bytes_of(const DramReport *report)
{
    return (double)report->bytes;
}

static double gb_s_of(const DramReport *report, const DramTraceResult *result)
{
    return bytes_of(report) / from_ps(result->end_ps, PS_PER_NS);
}

static double row_hit_pct_of(const DramReport *report)
{
    return 100.0 * (double)report->row_hit_bursts / (double)MAX(requests_of(report), 1);
}

static double utilisation_pct_of(const DramReport *report, const DramTraceResult *result)
{
    return 100.0 * (double)report->bus_busy_ps / (double)result->end_ps;
}

static json_t *json_from_channel(const DramReport *report, const DramTraceResult *result)
{
    /* clang-format off */
    return json_pack("{sI sI sf sf sf sI sI sf}",
        "reads", (json_int_t)report->read_bursts,
        "writes", (json_int_t)report->write_bursts,
        "gb_s", gb_s_of(report, result),
        "utilisation_pct", utilisation_pct_of(report, result),
        "row_hit_pct", row_hit_pct_of(report),
        "activates", (json_int_t)report->activates,
        "refreshes", (json_int_t)report->refreshes,
        "energy_pj", dram_energy_pj(report));
    /* clang-format on */
}

static json_t *json_from_result(const DramTraceResult *result, double host_s)
{
    const DramReport *total = &result->total;
    json_t *channels = json_array();
    for (uint32_t i = 0; i < result->settings->dram_channels; i++) {
        channels = json_with_item(channels, json_from_channel(&result->channels[i], result));
    }
    json_t *latency =
        total->read_bursts == 0
            ? json_pack("{sn sn}", "mean", "max")
            : json_pack("{sf sf}", "mean", result->read_latency_sum_ns / (double)total->read_bursts,
                        "max", result->read_latency_max_ns);
    /* clang-format off */
    return json_pack("{si sf sf sI sI sI sf sf sf sf so s{sf sf sf sf} so}",
        "version", JSON_FORMAT_VERSION,
        "simulated_s", from_ps(result->end_ps, PS_PER_S),
        "host_s", host_s,
        "requests", (json_int_t)requests_of(total),
        "reads", (json_int_t)total->read_bursts,
        "writes", (json_int_t)total->write_bursts,
        "total_gb_s", gb_s_of(total, result),
        "peak_gb_s", dram_peak_gb_s(result->settings),
        "row_hit_pct", row_hit_pct_of(total),
        "energy_pj_per_byte", dram_energy_pj(total) / bytes_of(total),
        "read_latency_ns", latency,
        "energy_pj",
            "activate", total->activate_pj, "burst", total->burst_pj,
            "refresh", total->refresh_pj, "background", total->background_pj,
        "channels", channels);
    /* clang-format on */
}

static void print_summary(FILE *out, const DramTraceResult *result)
{
    const DramReport *total = &result->total;
    const double bytes = bytes_of(total);
    const double peak_gb_s = dram_peak_gb_s(result->settings);
    fprintf(out, "Requests      %" PRIu64 " (%" PRIu64 " reads, %" PRIu64 " writes) in %.3f us\n",
            requests_of(total), total->read_bursts, total->write_bursts,
            from_ps(result->end_ps, PS_PER_US));
    fprintf(out, "Bandwidth     %.2f GB/s, %.1f%% of the peak of %.2f\n", gb_s_of(total, result),
            100 * gb_s_of(total, result) / peak_gb_s, peak_gb_s);
    fprintf(out, "Row hits      %.1f%%\n", row_hit_pct_of(total));
    if (total->read_bursts > 0) {
        fprintf(out, "Read latency  mean %.1f ns, max %.1f ns, from acceptance to data\n",
                result->read_latency_sum_ns / (double)total->read_bursts,
                result->read_latency_max_ns);
    }
    fprintf(
        out,
        "Energy        %.1f pJ/byte: activate %.1f, burst %.1f, refresh %.1f, background %.1f\n",
        dram_energy_pj(total) / bytes, total->activate_pj / bytes, total->burst_pj / bytes,
        total->refresh_pj / bytes, total->background_pj / bytes);
    fprintf(out, "\n%7s %10s %8s %9s %9s %10s %10s %10s\n", "channel", "requests", "GB/s",
            "bus busy", "row hits", "activates", "refreshes", "energy uJ");
    for (uint32_t i = 0; i < result->settings->dram_channels; i++) {
        const DramReport *channel = &result->channels[i];
        fprintf(out, "%7u %10" PRIu64 " %8.2f %8.1f%% %8.1f%% %10" PRIu64 " %10" PRIu64 " %10.2f\n",
                i, requests_of(channel), gb_s_of(channel, result),
                utilisation_pct_of(channel, result), row_hit_pct_of(channel), channel->activates,
                channel->refreshes, dram_energy_pj(channel) / 1e6);
    }
}

static bool write_results(const Options *options, const DramTraceResult *result, double host_s,
                          Error *error)
{
    Outputs outputs;
    bool done = outputs_open(&outputs, options, NULL, error);
    FILE *json = outputs_stream(&outputs, OUTPUT_JSON);
    done = done && (!json || json_write_document(json_from_result(result, host_s), json, error)) &&
           outputs_commit(&outputs, error);
    if (done) {
        print_summary(outputs_summary_stream(&outputs), result);
    }
    outputs_discard(&outputs);
    return done;
}

ExitStatus mem_command(const Options *options, Error *error)
{
    if (!options->operand) {
        return exit_status(FAIL(error, "mem needs a trace: flipsim mem FILE, or - for stdin"));
    }
    /* The outputs are opened last, so that Ctrl-C during a long trace leaves nothing behind. */
    const double start_s = host_time_s();
    DramTraceResult result;
    return exit_status(
        dram_trace_run(options->operand, &options->config.settings, &result, error) &&
        write_results(options, &result, host_time_s() - start_s, error));
}
