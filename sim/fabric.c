#include "sim/fabric.h"

static bool connect(Fabric *fabric, Error *error)
{
    if (!memory_init(&fabric->memory, &fabric->sim, error)) {
        sim_fini(&fabric->sim);
        return false;
    }
    register_bus_init(&fabric->bus);
    interrupts_init(&fabric->interrupts, &fabric->sim, &fabric->bus);
    return true;
}

bool fabric_init(Fabric *fabric, const Settings *settings, bool has_pixels, Error *error)
{
    return settings_check(settings, error) && sim_init(&fabric->sim, settings, has_pixels, error) &&
           connect(fabric, error);
}

bool fabric_init_beside(Fabric *fabric, Fabric *first, Error *error)
{
    sim_init_follower(&fabric->sim, &first->sim);
    return connect(fabric, error);
}

void fabric_fini(Fabric *fabric)
{
    memory_fini(&fabric->memory);
    sim_fini(&fabric->sim);
}
