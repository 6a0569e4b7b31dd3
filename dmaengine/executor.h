/* Carries out single packets for the command processor, and holds the state that they set. */
#ifndef DMAENGINE_EXECUTOR_H
#define DMAENGINE_EXECUTOR_H

#include "dmaengine/copy_packets.h"
#include "dmaengine/fence_unit.h"
#include "dmaengine/registers.h"
#include "gpu/gpu.h"

typedef enum Outcome {
    OUTCOME_DONE,
    OUTCOME_RETRY,   /* try the packet again later */
    OUTCOME_YIELDED, /* it stopped for preemption, with its progress in `work` */
} Outcome;

typedef struct Executor {
    Fabric *fabric;
    NodeId node;
    Gpu *gpu; /* the graphics node has these engines, and the copy node that one */
    CopyEngine *copier;
    RegisterBank *registers;
    void (*finished)(void *context, Outcome outcome);
    void *context;

    DrawState state;
    WorkProgress work;
    bool working;
    FenceUnit fences;
    Transfer poll;
    uint32_t awaited_value;
    uint8_t polled[4];
} Executor;

/* The members down to `context` are filled in already. */
void executor_init(Executor *executor);

/* Starts any packet but INDIRECT. Unless it faults, `finished` follows, perhaps at once. */
Fault executor_start(Executor *executor, const Packet *packet);

/* Raises the node's own bit for one of the graphics node's in IRQ_STATUS. */
void executor_interrupt(const Executor *executor, uint32_t status_bit);

/* Asks a packet that can be preempted to finish early. */
void executor_yield(Executor *executor);

/* Drops the packet in hand. */
void executor_abort(Executor *executor);

#endif
