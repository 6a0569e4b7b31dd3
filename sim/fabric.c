#include "sim/fabric.h"

bool fabric_init(Fabric *fabric, const Settings *settings, bool has_pixels, Error *error)
{
    if (!settings_check(settings, error) || !sim_init(&fabric->sim, settings, has_pixels, error)) {
        return false;
    }
    if (!memory_init(&fabric->memory, &fabric->sim, error)) {
        sim_fini(&fabric->sim);
        return false;
    }
    register_bus_init(&fabric->bus);
    interrupts_init(&fabric->interrupts, &fabric->sim, &fabric->bus);
    return true;
}

void fabric_fini(Fabric *fabric)
{
    memory_fini(&fabric->memory);
    sim_fini(&fabric->sim);
}
