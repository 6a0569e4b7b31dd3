#include "analysis/dram_trace.h"

#include "sim/memory/dram.h"
#include "sim/util/text_file.h"
#include "traces/memory_trace.h"

#define LONGEST_TRACE_NS 86400e9

/* A request holds up those behind it until it is accepted, whichever channel they are for. */
static bool offer_requests(Dram *dram, MemoryTrace *trace, DramTraceResult *result, Error *error)
{
    uint64_t next_ps = 0;
    MemoryRequest request;
    TraceStep step;
    while ((step = memory_trace_next(trace, &request, error)) == TRACE_REQUEST) {
        const uint64_t address = request.address - request.address % DRAM_BURST_BYTES;
        const uint64_t due_ps =
            to_ps((double)request.cycle * result->settings->dram_tck_ns, PS_PER_NS);
        const RunTiming timing =
            dram_serve(dram, address, DRAM_BURST_BYTES, request.write, MAX(due_ps, next_ps));
        next_ps = dram_channel(dram, address)->accept_ps;
        result->end_ps = MAX(result->end_ps, timing.done_ps);
        if (!request.write) {
            const uint64_t accepted_ps = next_ps - dram->device.cycle_ps;
            const double latency_ns = from_ps(timing.done_ps - accepted_ps, PS_PER_NS);
            result->read_latency_sum_ns += latency_ns;
            result->read_latency_max_ns = MAX(result->read_latency_max_ns, latency_ns);
        }
    }
    const uint64_t flushed_ps = dram_flush(dram, next_ps);
    result->end_ps = MAX(result->end_ps, flushed_ps);
    return step == TRACE_END;
}

static void add_report(DramReport *total, const DramReport *part)
{
    total->read_bursts += part->read_bursts;
    total->write_bursts += part->write_bursts;
    total->row_hit_bursts += part->row_hit_bursts;
    total->activates += part->activates;
    total->refreshes += part->refreshes;
    total->bytes += part->bytes;
    total->bus_busy_ps += part->bus_busy_ps;
    total->activate_pj += part->activate_pj;
    total->burst_pj += part->burst_pj;
    total->refresh_pj += part->refresh_pj;
    total->background_pj += part->background_pj;
}

static bool simulate(TextReader *text, const char *name, DramTraceResult *result, Error *error)
{
    const Settings *settings = result->settings;
    Dram dram;
    if (!settings_check(settings, error) || !dram_init(&dram, settings, error)) {
        return false;
    }
    MemoryTrace trace = {.text = text,
                         .name = name,
                         .most_cycle = (uint64_t)(LONGEST_TRACE_NS / settings->dram_tck_ns)};
    const bool done = offer_requests(&dram, &trace, result, error);
    for (uint32_t i = 0; i < settings->dram_channels; i++) {
        result->channels[i] = dram_report(&dram, i, result->end_ps);
        add_report(&result->total, &result->channels[i]);
    }
    dram_fini(&dram);
    return done;
}

bool dram_trace_run(const char *path, const Settings *settings, DramTraceResult *result,
                    Error *error)
{
    *result = (DramTraceResult){.settings = settings};
    TextReader *text = text_reader_open(path, UINT64_MAX);
    if (!text) {
        return FAIL_NO_MEMORY(error);
    }
    const bool done = simulate(text, input_name(path), result, error);
    text_reader_close(text);
    return done;
}
