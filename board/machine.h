/* A whole machine: the one place that creates the blocks, wires them and boots the driver. */
#ifndef BOARD_MACHINE_H
#define BOARD_MACHINE_H

#include "board/injection.h"
#include "display/head.h"
#include "dmaengine/command_processor.h"
#include "driver/compositor/virtual_desktop.h"
#include "sim/memory/background.h"
#include "sim/monitor_info.h"

typedef struct MonitorConfig {
    VideoTiming mode;
    RefreshRange refresh_range;
    MonitorInfo monitor; /* with no modes, a generic one */
    uint32_t card;       /* from 0, with no gaps. All cards have the same settings */
    bool placed;         /* if not, it stands to the right of the one before */
    Point position;
} MonitorConfig;

typedef struct MachineConfig {
    Settings settings;
    VideoTiming mode;
    RefreshRange refresh_range;
    MonitorInfo monitor; /* with no modes, a generic one */
    bool timing_only;
    InjectionPlan faults;
    MonitorConfig more_monitors[MAX_OUTPUTS - 1];
    uint32_t more_monitor_count;
} MachineConfig;

#define CARD_BLOCKS                     \
    Fabric fabric;                      \
    Background background;              \
    Gpu gpu;                            \
    CopyEngine copier;                  \
    CommandProcessor nodes[NODE_COUNT]; \
    Head heads[MAX_HEADS];              \
    Kernel kernel;

typedef struct Card {
    CARD_BLOCKS
} Card;

typedef struct Machine {
    /* Most machines have one card, so its blocks also go by their own names. */
    union {
        Card first_card;
        struct {
            CARD_BLOCKS
        };
    };
    Card *cards[MAX_CARDS];
    uint32_t card_count;
    VirtualDesktop desktop;
    Injector injector;
} Machine;

/* The machine is at time 0, the start of a vertical blank. NULL on failure. */
Machine *machine_create(const MachineConfig *config, Error *error);

/* After its windows, swap chains, devices and allocations are gone. Takes NULL. */
void machine_destroy(Machine *machine);

/* At time 0, once the probes that want them are attached: turns on the detailed events. */
void machine_emit_detail(Machine *machine);

/* Read and written, on all cards. */
uint64_t machine_client_bytes(const Machine *machine, MemoryClient client);

/* From time 0 until now, likewise. */
double machine_dram_energy_mj(const Machine *machine);

/* Whether two machines would give the same run. */
bool machine_configs_are_equivalent(const MachineConfig *a, const MachineConfig *b);

static inline Head *machine_head(const Machine *machine, uint32_t output)
{
    const Output *chosen = &machine->desktop.outputs[output];
    return &machine->cards[chosen->card]->heads[chosen->head];
}

static inline Sim *machine_sim(Machine *machine)
{
    return &machine->fabric.sim;
}

/* The first monitor's. */
static inline Compositor *machine_compositor(Machine *machine)
{
    return &machine->desktop.outputs[0].compositor;
}

#endif
