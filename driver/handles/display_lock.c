#include "driver/handles/display_lock.h"

static void unlock(void *context)
{
    DisplayLock *lock = &((Host *)context)->display_lock;
    object_drop_hold(lock->subject);
    lock->subject = NULL;
    lock->owner = NULL;
    event_pulse(&lock->released);
}

static Status wait_for_display(Host *host, Operation *operation)
{
    DisplayLock *lock = &host->display_lock;
    WaitDesc wait = {!lock->owner || lock->owner == operation,
                     NEVER_PS,
                     {&lock->released, &host->desktop->mode_changed}};
    for (uint32_t i = 0; i < host->desktop->output_count; i++) {
        wait.is_satisfied &= !compositor_is_changing_mode(&host->desktop->outputs[i].compositor);
    }
    return operation_wait(operation, host->sim, &wait);
}

/* The wait times out only once time has stopped for good, and then no other call can run. */
bool display_lock_acquire(Host *host, Operation *operation)
{
    if (wait_for_display(host, operation) == STATUS_PENDING) {
        return false;
    }
    host->display_lock.owner = operation;
    operation->cleanup = (Callback){unlock, host};
    return true;
}

void display_lock_hold(Object *subject)
{
    subject->host->display_lock.subject = subject;
    object_hold(subject);
}

FsResult display_lock_result(Host *host, FsResult result, Operation *operation)
{
    return result == RESULT_PENDING && wait_for_display(host, operation) != STATUS_PENDING
               ? FS_ERR_DEVICELOST
               : result;
}

Host *display_lock_host(const Operation *operation)
{
    return operation->cleanup.function == unlock ? operation->cleanup.context : NULL;
}
