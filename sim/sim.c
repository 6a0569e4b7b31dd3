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
