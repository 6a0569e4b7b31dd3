/* What joins the blocks, and all that the driver has of the hardware. */
#ifndef SIM_FABRIC_H
#define SIM_FABRIC_H

#include "sim/interrupts.h"
#include "sim/memory/memory.h"

typedef struct Fabric {
    Sim sim;
    Memory memory;
    RegisterBus bus;
    Interrupts interrupts;
} Fabric;

/* The fabric must stay where it is from here on. On failure there is nothing to finish. */
bool fabric_init(Fabric *fabric, const Settings *settings, bool has_pixels, Error *error);

/* The same for a further card, which shares only the first one's time. */
bool fabric_init_beside(Fabric *fabric, Fabric *first, Error *error);
void fabric_fini(Fabric *fabric);

#endif
