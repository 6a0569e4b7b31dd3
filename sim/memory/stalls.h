/*
 * Times at which DRAM serves nobody, as while its clock changes and it is trained again.
 *
 * Modelled: stalls that recur or are asked for, and that may wait for a head's vertical blank. One
 * waits no longer than until the next is due.
 * Approximated: every stall is as long as the worst, and the clock is the same afterwards.
 */
#ifndef SIM_MEMORY_STALLS_H
#define SIM_MEMORY_STALLS_H

#include "sim/memory/memory.h"
#include "sim/registers.h"
#include "sim/stall_registers.h"

typedef struct Stalls {
    Memory *memory;
    RegisterBank registers;
    Timer next;
    bool is_waiting;
} Stalls;

void stalls_init(Stalls *stalls, Memory *memory, RegisterBus *bus);

/* A head calls this as its vertical blank begins. */
void stalls_note_blank(Stalls *stalls, uint32_t head);

#endif
