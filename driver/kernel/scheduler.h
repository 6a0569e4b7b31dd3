/*
 * The GPU scheduler. Each node runs the contexts of the highest priority that have work, in turn
 * and for a time slice each, preempting as finely as the settings allow. A buffer goes to the ring
 * once its allocations are resident and what it waits for has happened; other contexts run
 * meanwhile.
 *
 * Modelled: the scheduler is a thread. It acts driver.submit_latency_us after a new buffer or a DPC
 * wakes it, on all that is queued by then.
 * Approximated: that time is constant, where Windows' varies from half to twice as much.
 */
#ifndef DRIVER_KERNEL_SCHEDULER_H
#define DRIVER_KERNEL_SCHEDULER_H

#include "driver/kernel/pager.h"
#include "driver/kernel/recovery.h"

/* From PRIORITY_COMPOSITOR up, a context is the system's: it may read any device's memory. */
typedef enum Priority {
    PRIORITY_BELOW_NORMAL = -1,
    PRIORITY_APPLICATION,
    PRIORITY_ABOVE_NORMAL,
    PRIORITY_COMPOSITOR,
    PRIORITY_KERNEL,
} Priority;

typedef struct ContextDesc {
    Priority priority;
    NodeId node;
    uint32_t device_id;  /* a device's contexts are removed together; 0 for the kernel's own */
    uint32_t process_id; /* too many hangs bar a process from the GPU; 0 for none */
    char process_name[PROCESS_NAME_BYTES]; /* for reports */
} ContextDesc;

/* One thread of GPU work, with a fence of its own. See context.h. */
typedef struct Context {
    ListNode link;
    ListNode run_queue_link, watch_link;
    struct Scheduler *scheduler;
    ContextDesc desc;
    List queued;
    uint32_t running_count;
    bool is_mid_split; /* part of a split buffer is running, and the rest must come next */
    bool closed;
    Status lost; /* why its device was removed; STATUS_SUCCESS until then */
    Event removed;

    uint64_t turn; /* among equal priorities, the lowest goes first */
    uint64_t slice_used_ps;
    uint64_t cpu_busy_until_ps; /* what its thread queues before this counts as queued then */

    Range fence_storage;
    const uint8_t *fence;
    uint32_t last_signal;    /* the last fence value that was queued */
    uint64_t last_signal_ps; /* the earliest time at which that value may be written */
    uint32_t posted_signal;  /* the last fence value that the hardware is certain to write */
    List waiters;
    /* When the work since the last signal started, or NEVER_PS until it does. */
    uint64_t started_ps;
} Context;

typedef struct Node {
    struct Scheduler *scheduler;
    NodeId id;
    /* The contexts that have work, and some that lately had, by priority and then by turn. */
    List run_queue;
    List running; /* in the ring, oldest first */
    uint32_t running_count;
    uint32_t last_fence_id;
    bool preempting;
    uint64_t preempt_asked_ps;

    Timer watchdog;
    const DmaBuffer *front; /* the buffer that was running at the last node_charge() */
    uint64_t front_since_ps, charged_until_ps;
} Node;

typedef struct Scheduler {
    Sim *sim;
    Miniport *miniport;
    DmaPool pool;
    Pager pager;
    Recovery recovery;
    List contexts;
    List watched; /* the contexts whose fence may advance, or that are closed */
    Node nodes[NODE_COUNT];
    uint64_t last_turn;
    uint32_t last_device_id;
    uint64_t closed_count,
        reaped_count; /* contexts closed by now, and by the last contexts_reap() */
    bool short_of_memory;
    Timer wake, memory_timeout;
} Scheduler;

static inline bool context_is_system(const Context *context)
{
    return context->desc.priority >= PRIORITY_COMPOSITOR;
}

void scheduler_init(Scheduler *scheduler, Sim *sim, Miniport *miniport, VideoMemory *manager);

/* Drops all work and frees every context. All but the pager's must be closed already. */
void scheduler_fini(Scheduler *scheduler);

void scheduler_enqueue(Context *context, DmaBuffer *buffer);
void scheduler_discard_queued(Context *context);

/* Looks for work to submit, after the submission latency. */
void scheduler_wake(Scheduler *scheduler);

/* The scheduler's part of the deferred procedure call. */
void scheduler_notify(Scheduler *scheduler, const InterruptReport *report);

#endif
