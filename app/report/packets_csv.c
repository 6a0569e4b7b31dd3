#include "app/report/packets_csv.h"

#include "app/report/csv.h"
#include "sim/node.h"

static void write_time(FILE *out, uint64_t time_ps)
{
    fputc(',', out);
    if (time_ps != NEVER_PS) {
        fprintf(out, "%.3f", from_ps(time_ps, PS_PER_US));
    }
}

static void receive(void *context, const ProbeEvent *event)
{
    FILE *out = context;
    if (event->type != PROBE_DMA_ENDED) {
        return;
    }
    const DmaEndRecord *buffer = event->dma_end;
    csv_write_text(out, buffer->process_name);
    fputs(buffer->node == NODE_COPY ? ",copy" : ",graphics", out);
    write_time(out, buffer->history.queued_ps);
    write_time(out, buffer->history.started_ps);
    write_time(out, buffer->history.completed_ps);
    fprintf(out, ",%u", buffer->history.preemptions);
    write_time(out, buffer->history.submitted_ps);
    fprintf(out, ",%u,%u\n", buffer->bytes, event->card);
}

void packets_csv_attach(Probe *probe, Run *run, FILE *out)
{
    fputs("process,node,queued_us,started_us,completed_us,preemptions,submitted_us,bytes,card\n",
          out);
    *probe = (Probe){.receive = receive, .context = out};
    run_attach(run, probe);
}
