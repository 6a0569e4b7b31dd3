/*
 * A call that has to wait. The driver never runs time, so such a call is restartable:
 *
 * 1. The caller passes an Operation. The call arms it with what it waits for, and returns
 *    STATUS_PENDING.
 * 2. When that comes, or a time-out passes, the operation completes and its callback is invoked.
 * 3. The caller makes the same call again, with the same arguments and operation. The call goes on
 *    from where it was and does nothing twice. It may return STATUS_PENDING again.
 * 4. After any other result, or to give up on the call, the caller invokes operation_reset().
 *
 * An operation costs nothing while it waits, since only the events that it waits for reach it.
 */
#ifndef DRIVER_KERNEL_OPERATION_H
#define DRIVER_KERNEL_OPERATION_H

#include "driver/kernel/dma_buffer.h"

enum {
    MAX_WAIT_EVENTS = 9
};

/* All zeros is an operation with no callback that is ready for a call. It must not be moved. */
typedef struct Operation {
    /* It is invoked for every signal until the call is made again, and may only arm a timer. */
    Callback completed;
    bool is_pending;   /* the call waits, and there is no use in making it again yet */
    bool is_restarted; /* the call is in a wait that it began when it was made before */
    bool is_aborted;   /* time has stopped for good, so each wait times out at once */

    WaitBlock blocks[MAX_WAIT_EVENTS];
    uint32_t signalled_index; /* of the event that completed it */
    uint64_t began_ps;
    Timer timeout;
    FenceWaiter fence;

    /* These belong to a call that waits more than once. They are zero when it is first made. */
    uint32_t stage, substage;
    Status status;    /* the result of an earlier stage */
    Callback cleanup; /* releases what the call holds; operation_reset() invokes it */
} Operation;

/* What a call waits for. */
typedef struct WaitDesc {
    bool is_satisfied;
    uint64_t timeout_ps;            /* from when the wait began; NEVER_PS for none */
    Event *events[MAX_WAIT_EVENTS]; /* signalled when it may have been satisfied; the rest NULL */
} WaitDesc;

/*
 * Begins or continues a wait. It returns STATUS_SUCCESS if the wait is satisfied, and otherwise
 * STATUS_PENDING or STATUS_TIMEOUT. The operation may be NULL, for a caller that cannot wait: the
 * wait then times out at once, as it does with a time-out of 0.
 */
Status operation_wait(Operation *operation, Sim *sim, const WaitDesc *wait);

/* Waits for a time, and then for all the timers of that instant. It times out only if aborted. */
Status operation_sleep(Operation *operation, Sim *sim, uint64_t duration_ps);

/* Completes an Operation whose call waits for something other than an event, such as a fence. */
void operation_complete(void *context);

/* Keeps an allocation, or NULL, in `cleanup.context` until the call ends, and then releases it. */
void operation_adopt_allocation(Operation *operation, Allocation *allocation);

/* Ends the call, whether or not it has finished, and makes the operation ready for another. */
void operation_reset(Operation *operation);

/* Whether the call has already done what comes before its wait. It takes NULL. */
static inline bool operation_is_restarted(const Operation *operation)
{
    return operation && operation->is_restarted;
}

/* How long the call has been in its wait. It takes NULL. */
uint64_t operation_waited_ps(const Operation *operation, const Sim *sim);

#endif
