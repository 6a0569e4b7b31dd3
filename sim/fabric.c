#include "sim/fabric.h"

bool fabric_init(Fabric *fabric, const Sim *host, uint32_t card, Error *error)
{
    fabric->counters = (Counters){0};
    fabric->sim = *host;
    fabric->sim.card = card;
    fabric->sim.counters = &fabric->counters;
    if (!settings_check(&host->settings, error) ||
        !memory_init(&fabric->memory, &fabric->sim, error)) {
        return false;
    }
    register_bus_init(&fabric->bus);
    interrupts_init(&fabric->interrupts, &fabric->sim, &fabric->bus);
    return true;
}

void fabric_fini(Fabric *fabric)
{
    memory_fini(&fabric->memory);
}
