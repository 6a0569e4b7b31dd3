#include "app/report/mem_trace.h"

#include <inttypes.h>

/*
 * All bursts of a DRAM run are stamped with the cycle of its grant; a reader of the trace issues
 * them in turn.
 */
static void receive(void *context, const ProbeEvent *event)
{
    const MemTrace *trace = context;
    if (event->type != PROBE_DRAM_RUN) {
        return;
    }
    const DramRunRecord *run = event->dram_run;
    char rest[48];
    snprintf(rest, sizeof rest, " %s %" PRIu64 "\n", run->write ? "WRITE" : "READ",
             (uint64_t)((double)run->grant_ps / trace->tck_ps));
    for (uint64_t address = run->address - run->address % DRAM_BURST_BYTES;
         address < run->address + run->bytes; address += DRAM_BURST_BYTES) {
        fprintf(trace->out, "0x%" PRIX64 "%s", address, rest);
    }
}

void mem_trace_attach(MemTrace *trace, Run *run, FILE *out)
{
    *trace = (MemTrace){{.receive = receive, .context = trace},
                        out,
                        run_setup(run)->config.settings.dram_tck_ns * PS_PER_NS};
    run_attach(run, &trace->probe);
    run_emit_dram_runs(run);
}
