/*
 * The command processor: fetches the ring and the DMA buffers that it points to from simulated
 * memory, decodes them, and runs one packet at a time.
 *
 * Modelled: the time and traffic of fetching, a decode time for each packet, preemption between
 * packets and inside WORK, which first drains for a fixed time, and faults.
 *
 * Approximated: it fetches only when it runs out and never overlaps two packets, where hardware
 * would prefetch and pipeline. It saves no context: a preempted buffer is decoded again from its
 * start, which also picks up addresses that were patched meanwhile.
 */
#ifndef DMAENGINE_COMMAND_PROCESSOR_H
#define DMAENGINE_COMMAND_PROCESSOR_H

#include "dmaengine/command_stream.h"
#include "dmaengine/executor.h"

enum {
    CP_LEVELS = 3 /* the ring, a DMA buffer, and a buffer that it calls */
};

typedef struct CommandProcessor {
    Fabric *fabric;
    RegisterBank registers;
    Executor executor;
    Timer step, yield;
    uint64_t decode_ps;

    CommandStream streams[CP_LEVELS];
    uint32_t level;
    Transfer fetch;
    uint32_t fetching_bytes;
    uint64_t fetch_began_ps;
    Packet packet;
    Engine busy_engine; /* the engine last reported busy to the probes; ENGINE_COMMAND for none */

    /* Action packets decoded and finished in this DMA buffer. They differ while it resumes. */
    uint32_t actions_seen, actions_done;
    uint32_t first_dword; /* where the part of a split buffer begins */
    bool buffer_begun, preempt_requested;
    bool stepped; /* under CP_SINGLE_STEP, an action has run since the last preemption */
} CommandProcessor;

/* The graphics node is given `gpu` and the copy node `copier`, with NULL for the other. */
void command_processor_init(CommandProcessor *cp, Fabric *fabric, Gpu *gpu, CopyEngine *copier);

#endif
