/* Carries out single packets for the command processor, and holds the state that they set. */
#ifndef DMAENGINE_EXECUTOR_H
#define DMAENGINE_EXECUTOR_H

#include "dmaengine/draw_state.h"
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
    Gpu *gpu;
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

/* Asks a packet that can be preempted to finish early. */
void executor_yield(Executor *executor);

/* Drops the packet in hand. */
void executor_abort(Executor *executor);

#endif
