/*
 * The interrupt controller: sticky status bits behind an enable mask, on one level-triggered line.
 * The processor's response is modelled as a fixed latency.
 */
#ifndef SIM_INTERRUPTS_H
#define SIM_INTERRUPTS_H

#include "sim/control_registers.h"
#include "sim/monitor_info.h"
#include "sim/registers.h"
#include "sim/sim.h"

typedef struct Interrupts {
    RegisterBank registers;
    Timer delivery;
    uint32_t pending;
    uint32_t lost_sources;
    uint64_t lost_until_ps;
    Callback handler; /* the interrupt service routine, which clears what it handles; or none */
    Sim *sim;
} Interrupts;

void interrupts_init(Interrupts *interrupts, Sim *sim, RegisterBus *bus);
void interrupts_raise(Interrupts *interrupts, uint32_t status_bits);

#endif
