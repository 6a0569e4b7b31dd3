/* The graphics kernel of one adapter: it owns the miniport, and handles interrupts and DPCs. */
#ifndef DRIVER_KERNEL_KERNEL_H
#define DRIVER_KERNEL_KERNEL_H

#include "driver/kernel/context.h"
#include "driver/kernel/flip_queue.h"

typedef struct Kernel {
    Sim *sim;
    AdapterInfo adapter;
    Miniport miniport;
    Range miniport_storage;
    VideoMemory memory;
    Scheduler scheduler;
    FlipQueue source;

    Timer dpc;
    uint64_t presents;
    bool next_allocation_fails; /* an application's: an injected fault */
} Kernel;

/* Starts the adapter and sets the mode. Whatever the result, kernel_fini() follows. */
Status kernel_init(Kernel *kernel, Fabric *fabric, const VideoTiming *mode, RefreshRange range);
void kernel_fini(Kernel *kernel);

/* D3DKMTQueryAdapterInfo with KMTQAITYPE_DIRECTFLIP_SUPPORT. */
bool kernel_supports_direct_flip(const Kernel *kernel);

#endif
