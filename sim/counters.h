/* What the machine counts, besides the bytes that memory counts for each client. */
#ifndef SIM_COUNTERS_H
#define SIM_COUNTERS_H

#include "sim/util/base.h"

/* X(name, meaning) */
#define COUNTERS(X)                                                               \
    X(dma_buffers, "DMA buffers that the scheduler retired")                      \
    X(dma_bytes, "Bytes that the miniport wrote into DMA buffers")                \
    X(gdi_commands, "GDI commands that it translated")                            \
    X(dma_bytes_saved_state,                                                      \
      "Bytes of state that those commands needed, and that was in force already") \
    X(dma_bytes_saved_fragments,                                                  \
      "Bytes saved by calling a cached fragment instead of repeating it")         \
    X(packets, "Packets that the command processor decoded")                      \
    X(preemptions, "Preemption requests that the command processor answered")     \
    X(faults, "Faults that the command processor raised")                         \
    X(interrupts, "Calls of the driver's interrupt routine")                      \
    X(blit_operations, "Operations that the blit engine ran")                     \
    X(blit_pixels, "Destination pixels of those operations")                      \
    X(blit_cycles, "Engine cycles that they took, waiting for memory included")   \
    X(depth_operations, "Copies and clears that the depth/stencil unit ran")      \
    X(depth_pixels, "Destination pixels of those")                                \
    X(depth_cycles, "Cycles that they took, waiting for memory included")         \
    X(compositions, "Frames that the compositor drew")                            \
    X(flips, "Flips that latched")

typedef struct Counters {
#define X(name, meaning) uint64_t name;
    COUNTERS(X)
#undef X
} Counters;

#endif
