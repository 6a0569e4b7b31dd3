/* What the machine counts, besides the bytes that memory counts for each client. */
#ifndef SIM_COUNTERS_H
#define SIM_COUNTERS_H

#include "sim/util/base.h"

/* X(name, meaning) */
#define COUNTERS(X)                                                                             \
    X(dma_buffers, "DMA buffers that the scheduler retired, other than paging buffers")         \
    X(dma_bytes, "Bytes that the miniport wrote into DMA buffers")                              \
    X(gdi_commands, "GDI commands that the miniport translated")                                \
    X(dma_bytes_saved_state,                                                                    \
      "DMA bytes saved because the state that a GDI command needed was already set")            \
    X(dma_bytes_saved_fragments, "DMA bytes saved by calling cached packets for a GDI command") \
    X(packets, "Packets that the command processor decoded")                                    \
    X(preemptions, "Preemption requests that the command processor answered")                   \
    X(faults, "Faults that the command processor raised")                                       \
    X(timeouts, "Preemption requests that went unanswered for driver.tdr_delay_ms")             \
    X(engine_resets, "Resets of one node, after a fault or a timeout")                          \
    X(adapter_resets, "Resets of every node, which also empty video memory")                    \
    X(devices_removed, "Devices removed, as by a reset or for lack of memory")                  \
    X(bug_checks, "1 if there were too many adapter resets, and the GPU was stopped for good")  \
    X(lost_interrupts, "Completions that the scheduler found only by polling")                  \
    X(paging_buffers, "Paging buffers completed")                                               \
    X(evictions, "Allocations that had to leave their segment")                                 \
    X(paged_in_bytes, "Bytes transferred into video memory")                                    \
    X(paged_out_bytes, "Bytes transferred out of video memory")                                 \
    X(cleared_bytes, "Bytes of used video memory that were cleared for a new owner")            \
    X(split_buffers,                                                                            \
      "Times that a DMA buffer was split because its allocations did not fit together")         \
    X(renames, "Locks that were given a fresh instance of a busy allocation")                   \
    X(interrupts, "Calls of the driver's interrupt routine")                                    \
    X(underrun_interrupts, "Underrun interrupts handled, at most one a refresh")                \
    X(vsync_interrupts, "Vertical blank interrupts handled")                                    \
    X(blit_operations, "Operations that the blit engine ran")                                   \
    X(blit_pixels, "Destination pixels of the blit engine's operations")                        \
    X(blit_cycles, "Cycles that the blit engine took, waits for memory included")               \
    X(depth_operations, "Copies and clears that the depth/stencil unit ran")                    \
    X(depth_pixels, "Destination pixels of the depth/stencil unit's operations")                \
    X(depth_cycles, "Cycles that the depth/stencil unit took, waits for memory included")       \
    X(memory_stalls, "Times that memory served nobody for memory.stall_us")                     \
    X(compositions, "Frames that the compositor drew")                                          \
    X(flips, "Flips that latched")

/* X(id, name, what it is busy with) */
#define ENGINES(X)                                         \
    X(COMMAND, "command", "Fetching and decoding packets") \
    X(RENDER, "render", "Timed work")                      \
    X(BLIT, "blit", "Blits, the compositor's included")    \
    X(COPY, "copy", "Paging, and copies on the copy node") \
    X(DEPTH, "depth", "Depth/stencil copies and clears")

typedef enum Engine {
#define X(id, name, meaning) ENGINE_##id,
    ENGINES(X)
#undef X
    ENGINE_COUNT
} Engine;

/* An engine's time, counted as each piece of work ends. */
typedef struct EngineTime {
    uint64_t busy_ps;
    uint64_t stalled_ps; /* the part of busy_ps that it spent waiting for memory */
} EngineTime;

typedef struct Counters {
    EngineTime engines[ENGINE_COUNT];
    uint64_t awake_ps,
        awake_until_ps; /* the time for which the engines are powered, counted up to then */
#define X(name, meaning) uint64_t name;
    COUNTERS(X)
#undef X
} Counters;

#endif
