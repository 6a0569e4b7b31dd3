/*
 * A card's interconnect: memory, the register bus and the interrupt line. The driver reaches the
 * hardware only through these.
 */
#ifndef SIM_FABRIC_H
#define SIM_FABRIC_H

#include "sim/interrupts.h"
#include "sim/memory/stalls.h"

typedef struct Fabric {
    Sim sim;
    Counters counters;
    Memory memory;
    RegisterBus bus;
    Interrupts interrupts;
    Stalls stalls;
} Fabric;

/*
 * The fabric takes its time, probes and settings from `host`, and must not be moved afterwards.
 * After a failure it needs no fabric_fini().
 */
bool fabric_init(Fabric *fabric, const Sim *host, uint32_t card, Error *error);
void fabric_fini(Fabric *fabric);

/* Adds the counter of a name, or "total_bytes", to a sum. False if there is none. */
bool fabric_add_counter(const Fabric *fabric, const char *name, uint64_t *sum);

#endif
