/* Carries out single packets for the command processor, and holds the state that they set. */
#ifndef DMAENGINE_EXECUTOR_H
#define DMAENGINE_EXECUTOR_H

#include "dmaengine/copy_packets.h"
#include "dmaengine/fence_unit.h"
#include "dmaengine/registers.h"
#include "gpu/gpu.h"

typedef enum PacketOutcome {
    OUTCOME_DONE,
    OUTCOME_RETRY,   /* try the packet again later */
    OUTCOME_YIELDED, /* it stopped for preemption, with its progress in `work` */
} PacketOutcome;

typedef struct Executor {
    Fabric *fabric;
    NodeId node;
    Gpu *gpu; /* the graphics node has `gpu`, and the copy node has `copier` */
    CopyEngine *copier;
    RegisterBank *registers;
    void (*finished)(void *context, PacketOutcome outcome);
    void *context;

    DrawState state;
    WorkProgress work;
    bool working;
    FenceUnit fences;
    Transfer poll;
    uint32_t awaited_value;
    uint8_t polled[4];
} Executor;

/* The caller has filled in the members up to `context`. */
void executor_init(Executor *executor);

/* Starts any packet but INDIRECT. Unless it faults, `finished` follows, perhaps at once. */
Fault executor_start(Executor *executor, const Packet *packet);

/* Raises an interrupt, given as the graphics node's bit of IRQ_STATUS, for this executor's node. */
void executor_interrupt(const Executor *executor, uint32_t status_bit);

/* Asks a packet that can be preempted to finish early. */
void executor_yield(Executor *executor);

/* Aborts the current packet. */
void executor_abort(Executor *executor);

#endif
