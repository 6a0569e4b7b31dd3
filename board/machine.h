/* A whole computer: cards, a kernel for each, their monitors, and the time that they share. */
#ifndef BOARD_MACHINE_H
#define BOARD_MACHINE_H

#include "board/card.h"
#include "board/injection.h"
#include "board/machine_config.h"
#include "board/miniport_library.h"
#include "driver/compositor/virtual_desktop.h"
#include "driver/verifier/verifier.h"
#include "sim/stream_table.h"

typedef struct Machine {
    Timebase time;
    ProbeBus probes;
    StreamTable streams;
    Sim sim; /* for its applications */

    Card *cards[MAX_CARDS];
    Kernel *kernels[MAX_CARDS];
    uint32_t card_count;
    MiniportLibrary library;        /* all zeros with the built-in miniport */
    Verifier *verifiers[MAX_CARDS]; /* NULL where the miniport is trusted */
    VirtualDesktop desktop;
    Injector injector; /* for card 0 */
} Machine;

/* The machine is at time 0, the start of a vertical blank. NULL on failure. */
Machine *machine_create(const MachineConfig *config, Error *error);

/* Its windows, swap chains, devices and allocations must be gone already. Takes NULL. */
void machine_destroy(Machine *machine);

/* Turns on the detailed events. Call it once the probes that want them are attached. */
void machine_emit_detail(Machine *machine);

/* Call this before reading traffic, energy or a refresh in progress from its cards. */
void machine_catch_up(const Machine *machine);

/* The bytes that a client has read and written, on all cards. */
uint64_t machine_client_bytes(const Machine *machine, MemoryClient client);

static inline Head *machine_head(const Machine *machine, uint32_t output)
{
    const Output *chosen = &machine->desktop.outputs[output];
    return &machine->cards[chosen->card]->heads[chosen->head];
}

#endif
