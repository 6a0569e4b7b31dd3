/* What joins a card's blocks, and all that the driver has of the hardware. */
#ifndef SIM_FABRIC_H
#define SIM_FABRIC_H

#include "sim/interrupts.h"
#include "sim/memory/memory.h"

typedef struct Fabric {
    Sim sim;
    Counters counters;
    Memory memory;
    RegisterBus bus;
    Interrupts interrupts;
} Fabric;

/*
 * It takes its time, its probes and its settings from `host`, and must stay where it is from here
 * on. On failure there is nothing to finish.
 */
bool fabric_init(Fabric *fabric, const Sim *host, uint32_t card, Error *error);
void fabric_fini(Fabric *fabric);

#endif
