#include "sim/sim.h"

#include <stdlib.h>

void *sim_allocate(Sim *sim, size_t byte_count)
{
    void *block = calloc(1, byte_count);
    if (!block) {
        timebase_fail(sim->time, &(Error){NO_MEMORY_TEXT});
    }
    return block;
}

void sim_emit(Sim *sim, ProbeEvent event)
{
    event.time_ps = sim_now_ps(sim);
    event.card = sim->card;
    LIST_FOR_EACH(Probe, probe, &sim->probes->listeners, link) {
        probe->receive(probe->context, &event);
    }
}

void timer_init(Timer *timer, Sim *sim, void (*fire)(void *context), void *context)
{
    *timer = (Timer){.time = sim->time, sim->card, .fire = {fire, context}};
}

void count_engine_time(Sim *sim, Engine engine, uint64_t busy_ps, uint64_t own_ps)
{
    Counters *counters = sim->counters;
    const uint64_t now_ps = sim_now_ps(sim);
    const uint64_t until_ps = now_ps + to_ps(sim->settings.power_gpu_idle_us, PS_PER_US);
    counters->engines[engine].busy_ps += busy_ps;
    counters->engines[engine].stalled_ps += earlier_by(busy_ps, own_ps);
    counters->awake_ps += until_ps - MAX(earlier_by(now_ps, busy_ps), counters->awake_until_ps);
    counters->awake_until_ps = until_ps;
}
