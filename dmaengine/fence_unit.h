/*
 * Writes fences, each at its own time, without holding up the command processor.
 *
 * Posting a write for later is not something real GPUs do. It lets a replayed frame complete at
 * its recorded instant, whatever else has the engines then.
 */
#ifndef DMAENGINE_FENCE_UNIT_H
#define DMAENGINE_FENCE_UNIT_H

#include "dmaengine/packets.h"
#include "sim/fabric.h"
#include "sim/memory/transfer.h"

enum {
    FENCE_UNIT_DEPTH = 256
};

typedef struct PostedFence {
    uint64_t address;
    uint64_t due_ps;
    uint32_t value;
    bool interrupt;
    bool awaited;
} PostedFence;

typedef struct FenceUnit {
    Fabric *fabric;
    uint32_t interrupt_bit;
    Callback awaited_landed;
    Timer due;
    Transfer transfer;
    bool writing; /* the first fence of the queue is being written */
    uint8_t bytes[FENCE_BYTES];
    size_t count;
    PostedFence queue[FENCE_UNIT_DEPTH]; /* in order of due time */
} FenceUnit;

void fence_unit_init(FenceUnit *unit, Fabric *fabric, uint32_t interrupt_bit,
                     Callback awaited_landed);

/* Returns false if the queue is full. The fence's address must be in memory. */
bool fence_unit_post(FenceUnit *unit, PostedFence fence);

/* The posted writes still land, but no callback follows them. */
void fence_unit_stop_awaiting(FenceUnit *unit);

#endif
