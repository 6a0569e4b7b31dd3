/*
 * The GPU scheduler for the graphics node. It feeds the ring from the contexts' queues by priority
 * and then by age, preempts for a higher priority, and retires buffers as their fences complete.
 * There are no time slices: equal priorities run in the order in which they were queued.
 */
#ifndef DRIVER_KERNEL_SCHEDULER_H
#define DRIVER_KERNEL_SCHEDULER_H

#include "driver/kernel/dma_buffer.h"

typedef enum Priority {
    PRIORITY_APPLICATION,
    PRIORITY_ABOVE_NORMAL,
    PRIORITY_COMPOSITOR,
    PRIORITY_KERNEL,
} Priority;

typedef struct Scheduler {
    Sim *sim;
    Miniport *miniport;
    DmaPool pool;
    List contexts;
    List running; /* in the ring, oldest first */
    uint32_t running_count;
    uint32_t last_fence_id;
    uint64_t last_serial;
    bool preempting;
    Timer wake;
} Scheduler;

/* One thread of GPU work, with a fence of its own. See context.h. */
typedef struct Context {
    ListNode link;
    Scheduler *scheduler;
    Priority priority;
    List queued;
    uint32_t running_count;
    bool lost, closed;

    Range fence_storage;
    const uint8_t *fence;
    uint32_t last_signal;    /* the last value that was asked for */
    uint64_t last_signal_ps; /* the earliest that it may be written */
    uint32_t posted_signal;  /* the last that the hardware is bound to write */
    List waiters;
    uint64_t started_ps; /* of the work since the last signal; NEVER_PS until it starts */
} Context;

void scheduler_init(Scheduler *scheduler, Sim *sim, Miniport *miniport, VideoMemory *manager);

/* Drops all work and frees every context, all of which are closed by now. */
void scheduler_fini(Scheduler *scheduler);

void scheduler_enqueue(Context *context, DmaBuffer *buffer);
void scheduler_discard_queued(Context *context);

/* Looks for work to submit, once the running timer has finished. */
void scheduler_wake(Scheduler *scheduler);

/* The scheduler's part of the deferred procedure call. */
void scheduler_notify(Scheduler *scheduler, const InterruptReport *report);

#endif
