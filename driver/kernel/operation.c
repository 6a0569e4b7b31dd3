#include "driver/kernel/operation.h"

#include "driver/kernel/context.h"

void operation_complete(void *context)
{
    Operation *operation = context;
    operation->is_pending = false;
    callback_invoke(operation->completed);
}

static void event_signalled(WaitBlock *block)
{
    Operation *operation = block->context;
    if (operation->is_pending) {
        operation->signalled_index = (uint32_t)(block - operation->blocks);
    }
    operation_complete(operation);
}

static void leave_events(Operation *operation)
{
    for (size_t i = 0; i < MAX_WAIT_EVENTS; i++) {
        list_remove(&operation->blocks[i].link);
    }
}

static Status end_wait(Operation *operation, Status status)
{
    if (operation_is_restarted(operation)) {
        leave_events(operation);
        timer_cancel(&operation->timeout);
        operation->is_pending = operation->is_restarted = false;
    }
    return status;
}

static void begin_wait(Operation *operation, Sim *sim, uint64_t timeout_ps)
{
    operation->is_pending = operation->is_restarted = true;
    operation->began_ps = sim_now_ps(sim);
    timer_init(&operation->timeout, sim, operation_complete, operation);
    operation->timeout.due_ps = NEVER_PS;
    if (timeout_ps < NEVER_PS - sim_now_ps(sim)) {
        timer_arm_last(&operation->timeout, sim_now_ps(sim) + timeout_ps);
    }
}

static bool has_timed_out(const Operation *operation)
{
    return operation->is_restarted && operation->timeout.due_ps != NEVER_PS &&
           !timer_is_armed(&operation->timeout);
}

Status operation_wait(Operation *operation, Sim *sim, const WaitDesc *wait)
{
    if (wait->is_satisfied) {
        return end_wait(operation, STATUS_SUCCESS);
    }
    if (!operation || wait->timeout_ps == 0 || operation->is_aborted || has_timed_out(operation)) {
        return end_wait(operation, STATUS_TIMEOUT);
    }
    if (!operation->is_restarted) {
        begin_wait(operation, sim, wait->timeout_ps);
    }
    leave_events(operation);
    for (size_t i = 0; i < MAX_WAIT_EVENTS && wait->events[i]; i++) {
        operation->blocks[i] = (WaitBlock){.signal = event_signalled, .context = operation};
        event_add_wait_block(wait->events[i], &operation->blocks[i]);
    }
    operation->is_pending = true;
    return STATUS_PENDING;
}

Status operation_sleep(Operation *operation, Sim *sim, uint64_t duration_ps)
{
    if (operation->is_aborted || has_timed_out(operation)) {
        return end_wait(operation, operation->is_aborted ? STATUS_TIMEOUT : STATUS_SUCCESS);
    }
    if (!operation->is_restarted) {
        begin_wait(operation, sim, duration_ps);
    }
    return STATUS_PENDING;
}

uint64_t operation_waited_ps(const Operation *operation, const Sim *sim)
{
    return operation_is_restarted(operation) ? sim_now_ps(sim) - operation->began_ps : 0;
}

static void release_adopted(void *allocation)
{
    allocation_release(allocation);
}

void operation_adopt_allocation(Operation *operation, Allocation *allocation)
{
    operation->cleanup = (Callback){release_adopted, allocation};
}

void operation_reset(Operation *operation)
{
    const Callback cleanup = operation->cleanup;
    end_wait(operation, STATUS_SUCCESS);
    fence_waiter_cancel(&operation->fence);
    operation->is_aborted = false;
    operation->stage = operation->substage = 0;
    operation->status = STATUS_SUCCESS;
    operation->cleanup = (Callback){0};
    callback_invoke(cleanup);
}
