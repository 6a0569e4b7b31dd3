#include "app/debug_layer.h"

#include "sim/util/text.h"

/* While the driver makes only housekeeping calls, their counts are still printed this often. */
#define HOUSEKEEPING_LINE_PS (100 * PS_PER_MS)

static void print_prefix(uint64_t time_ps)
{
    fprintf(stderr, "flipsim: driver, at %.3f ms: ", from_ps(time_ps, PS_PER_MS));
}

static void flush_housekeeping(DebugLayer *layer)
{
    if (layer->housekeeping_since_ps == NEVER_PS) {
        return;
    }
    print_prefix(layer->housekeeping_since_ps);
    fputs("housekeeping:", stderr);
    for (Ddi ddi = 0; ddi < DDI_COUNT; ddi++) {
        if (layer->housekeeping[ddi] > 0) {
            fprintf(stderr, " %s*%u", ddi_info(ddi)->name, layer->housekeeping[ddi]);
            layer->housekeeping[ddi] = 0;
        }
    }
    fputc('\n', stderr);
    layer->housekeeping_since_ps = NEVER_PS;
}

static void count_housekeeping(DebugLayer *layer, const ProbeEvent *event)
{
    layer->housekeeping[event->miniport_call->ddi]++;
    layer->housekeeping_since_ps = MIN(layer->housekeeping_since_ps, event->time_ps);
    if (event->time_ps - layer->housekeeping_since_ps >= HOUSEKEEPING_LINE_PS) {
        flush_housekeeping(layer);
    }
}

static void print_line(DebugLayer *layer, const ProbeEvent *event)
{
    flush_housekeeping(layer);
    print_prefix(event->time_ps);
    if (event->type == PROBE_DRIVER_MESSAGE) {
        text_print(stderr, event->message);
    } else if (event->type == PROBE_GDI_COMMAND) {
        fputs("RenderKm: ", stderr);
        describe_gdi_command(stderr, event->gdi);
    } else {
        if (event->card > 0) {
            fprintf(stderr, "card %u: ", event->card);
        }
        describe_miniport_call(stderr, event->miniport_call);
    }
    fputc('\n', stderr);
}

static void receive(void *context, const ProbeEvent *event)
{
    DebugLayer *layer = context;
    const bool is_call = event->type == PROBE_MINIPORT_CALL && layer->logs_calls;
    if (is_call && ddi_info(event->miniport_call->ddi)->is_housekeeping) {
        count_housekeeping(layer, event);
    } else if (is_call || (event->type == PROBE_GDI_COMMAND && layer->logs_calls) ||
               (event->type == PROBE_DRIVER_MESSAGE && layer->prints_messages)) {
        print_line(layer, event);
    }
    if (layer->disassembles) {
        disassemble_event(stdout, layer->machine, event);
    }
}

void debug_layer_init(DebugLayer *layer, const Options *options, struct Machine *machine)
{
    *layer = (DebugLayer){
        .probe = {.receive = receive, .context = layer},
        .machine = machine,
        .prints_messages = true,
        .logs_calls = options->debug_layer,
        .disassembles = options->dma,
        .housekeeping_since_ps = NEVER_PS,
    };
    if (layer->logs_calls) {
        request_miniport_calls(machine);
    }
}
