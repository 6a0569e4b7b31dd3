/* Waiting for a device's work to be done. */
#include "driver/runtime/device.h"

static bool has_no_waiters(void *opaque)
{
    const Context *context = opaque;
    return context->lost || list_is_empty(&context->waiters);
}

static Status context_wait_idle(Context *context)
{
    FenceWaiter waiter = {0};
    const Status status = context_signal(context, 0, &waiter);
    if (status != STATUS_SUCCESS) {
        return status;
    }
    Error unused; /* a failed simulation keeps its cause for the next run */
    timebase_run_until(context->scheduler->sim->time, (Condition){has_no_waiters, context},
                       NEVER_PS, &unused);
    fence_waiter_cancel(&waiter);
    return waiter.signalled && !waiter.failed ? STATUS_SUCCESS
                                              : STATUS_GRAPHICS_GPU_EXCEPTION_ON_DEVICE;
}

Status device_finish(Device *device)
{
    const Status status = device_flush(device);
    return status == STATUS_SUCCESS ? context_wait_idle(device->context) : status;
}
