/* The graphics kernel of one adapter: it owns the miniport, and handles interrupts and DPCs. */
#ifndef DRIVER_KERNEL_KERNEL_H
#define DRIVER_KERNEL_KERNEL_H

#include "driver/ddi/user_mode.h"
#include "driver/kernel/context.h"
#include "driver/kernel/flip_queue.h"
#include "sim/fabric.h"

enum {
    MAX_MINIPORT_BLOCKS = 16
};

/* A miniport, and what its AddDevice is given. */
typedef struct MiniportBinding {
    const MiniportDriver *driver;
    void *physical_device;
} MiniportBinding;

typedef struct Kernel {
    Sim *sim;
    RegisterBus *registers; /* for the miniport's callbacks alone */
    AdapterInfo adapter;
    Miniport miniport;
    Range miniport_blocks[MAX_MINIPORT_BLOCKS];
    uint32_t miniport_block_count;
    const UserModeDriver *user_mode; /* which the runtime loads for each device */
    VideoMemory memory;
    Scheduler scheduler;
    FlipQueue sources[MAX_HEADS];
    uint32_t source_count;

    Timer dpc;
    bool next_allocation_fails; /* an injected fault, for an application's next allocation */
} Kernel;

/* Starts the adapter. Whatever the result, kernel_fini() follows. */
Status kernel_init(Kernel *kernel, Fabric *fabric, MiniportBinding miniport,
                   const UserModeDriver *user_mode);
void kernel_fini(Kernel *kernel);

/* Adds a video present source, of at most MAX_HEADS, and sets its first mode. */
Status kernel_add_source(Kernel *kernel, const VideoTiming *mode, RefreshRange range);

/* D3DKMTQueryAdapterInfo with KMTQAITYPE_DIRECTFLIP_SUPPORT. */
bool kernel_supports_direct_flip(const Kernel *kernel);

#endif
