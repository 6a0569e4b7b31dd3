#include "analysis/steady.h"

#include <math.h>

#include "board/energy.h"

static void start(void *context)
{
    SteadyMeter *meter = context;
    for (size_t client = 0; client < CLIENT_COUNT; client++) {
        meter->bytes_before[client] = machine_client_bytes(meter->machine, (MemoryClient)client);
    }
    meter->energy_before = machine_energy(meter->machine);
    probe_attach(&meter->machine->probes, &meter->probe);
}

static void receive(void *context, const ProbeEvent *event)
{
    SteadyMeter *meter = context;
    if (event->type == PROBE_FRAME_RETIRED && event->frame->fate == FRAME_DISPLAYED &&
        event->frame->displayed_ps > meter->from_ps) {
        meter->displayed++;
        meter->displayed_by_mode[event->frame->mode]++;
        meter->latency_sum_ps += event->frame->displayed_ps - event->frame->present_ps;
    }
}

void steady_attach(SteadyMeter *meter, Machine *machine, uint64_t from_ps)
{
    *meter = (SteadyMeter){machine, {.receive = receive, .context = meter}, .from_ps = from_ps};
    timer_init(&meter->start, &machine->sim, start, meter);
    timer_arm(&meter->start, from_ps);
}

void steady_detach(SteadyMeter *meter)
{
    timer_cancel(&meter->start);
    probe_detach(&meter->probe);
}

static const char *commonest_path(const SteadyMeter *meter)
{
    PresentMode commonest = 0;
    for (PresentMode mode = 0; mode < PRESENT_MODE_COUNT; mode++) {
        commonest =
            meter->displayed_by_mode[mode] > meter->displayed_by_mode[commonest] ? mode : commonest;
    }
    return meter->displayed > 0 ? present_mode_info(commonest)->path : NULL;
}

SteadyState steady_read(const SteadyMeter *meter)
{
    const uint64_t now_ps = meter->machine ? meter->machine->time.now_ps : 0;
    if (now_ps <= meter->from_ps) {
        return (SteadyState){0};
    }
    const uint64_t span_ps = now_ps - meter->from_ps;
    const double displayed = (double)meter->displayed;
    SteadyState state = {from_ps(meter->from_ps, PS_PER_S), from_ps(span_ps, PS_PER_S),
                         .path_taken = commonest_path(meter)};
    for (MemoryClient client = 0; client < CLIENT_COUNT; client++) {
        state.client_gb_s[client] = gigabytes_per_s(
            machine_client_bytes(meter->machine, client) - meter->bytes_before[client], span_ps);
        state.gb_s += state.client_gb_s[client];
    }
    const Energy energy = machine_energy(meter->machine);
    state.power = power_between(&meter->energy_before, &energy,
                                meter->machine->sim.settings.power_battery_wh);
    state.displayed_fps = displayed / state.measured_s;
    state.latency_ms = displayed > 0 ? from_ps(meter->latency_sum_ps, PS_PER_MS) / displayed : NAN;
    return state;
}
