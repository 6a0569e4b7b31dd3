#include "analysis/live.h"

#include "analysis/run_state.h"
#include "board/energy.h"

void run_attach(Run *run, Probe *probe)
{
    probe_attach(&run->machine->probes, probe);
}

void run_emit_detail(Run *run, uint64_t from_ps)
{
    run->detail_from_ps = from_ps > run->machine->time.now_ps ? from_ps : 0;
    if (run->detail_from_ps == 0 && !run->machine->probes.wants_detail) {
        machine_emit_detail(run->machine);
    }
}

void run_emit_dram_runs(Run *run)
{
    run->machine->cards[0]->fabric.memory.emits_runs = true;
}

void run_fail(Run *run, const Error *error)
{
    timebase_fail(&run->machine->time, error);
}

void run_pause_soon(Run *run)
{
    timebase_pause_soon(&run->machine->time);
}

Machine *run_machine(Run *run)
{
    return run->machine;
}

uint64_t run_now_ps(const Run *run)
{
    return run->machine->time.now_ps;
}

uint32_t run_card_count(const Run *run)
{
    return run->machine->card_count;
}

uint32_t run_monitor_count(const Run *run)
{
    return run->machine->desktop.output_count;
}

MonitorState run_monitor(const Run *run, uint32_t monitor)
{
    const Output *output = &run->machine->desktop.outputs[monitor];
    const FlipQueue *display = output->compositor.display;
    return (MonitorState){.mode = display->mode,
                          .input = output->monitor.input,
                          .range = display->range,
                          .is_variable = display->refresh.variable,
                          .shortest_period_ps = display->refresh.shortest_ps,
                          .card = output->card,
                          .position = output->position,
                          .head = &run->statistics.heads[monitor]};
}

RefreshState run_refresh(const Run *run, uint32_t monitor)
{
    machine_catch_up(run->machine);
    Head *head = machine_head(run->machine, monitor);
    const Raster *raster = &head->raster;
    const Monitor *panel = &head->scan.monitor;
    const TimingAxis lines = raster->timing.vertical;
    const uint64_t now_ps = run_now_ps(run);
    RefreshState refresh = {head->refresh,
                            raster->timing,
                            raster->active_ps,
                            raster->end_ps,
                            .size = {panel->width, panel->height},
                            .pixels = panel->filling,
                            .lines_sent = scan_complete_lines(&head->scan)};
    if (head->running && now_ps >= raster->active_ps && now_ps < raster->end_ps) {
        refresh.lines_begun = MIN(raster_scan_line(raster, now_ps), lines.active - 1) + 1;
    }
    refresh.next_line_ps = now_ps < raster->end_ps
                               ? raster_line_ps(raster, timing_blank(lines) + refresh.lines_begun)
                               : now_ps + raster_line_ps(raster, 1) - raster->start_ps;
    return refresh;
}

TrafficTotals run_traffic(const Run *run, uint32_t card)
{
    machine_catch_up(run->machine);
    const ClientTraffic *traffic = run->machine->cards[card]->fabric.memory.traffic;
    TrafficTotals totals;
    for (size_t client = 0; client < CLIENT_COUNT; client++) {
        totals.client_bytes[client] = traffic_bytes(&traffic[client]);
    }
    return totals;
}

Energy run_energy(const Run *run)
{
    return machine_energy(run->machine);
}

const StreamTable *run_streams(const Run *run)
{
    return &run->machine->streams;
}

const Window *run_find_window(const Run *run, uint32_t first_stream)
{
    const VirtualDesktop *desktop = &run->machine->desktop;
    const Window *nearest = NULL;
    uint32_t least_distance = 0;
    for (uint32_t i = 0; i < desktop->output_count; i++) {
        LIST_FOR_EACH(Window, window, &desktop->outputs[i].compositor.windows, link) {
            const StreamInfo *stream = window->is_mirror ? NULL : window->chain->queue->desc.stream;
            /* The subtraction wraps, which puts the earlier streams after the later ones. */
            if (stream && (!nearest || stream->index - first_stream < least_distance)) {
                nearest = window;
                least_distance = stream->index - first_stream;
            }
        }
    }
    return nearest;
}

StreamState run_stream_from(const Run *run, uint32_t first_stream)
{
    const Window *window = run_find_window(run, first_stream);
    if (!window) {
        return (StreamState){0};
    }
    const PresentQueue *queue = window->chain->queue;
    return (StreamState){queue->desc.stream, window->path, window->chain->fullscreen,
                         queue->account.has_previous ? queue->account.previous : (FrameRecord){0}};
}
