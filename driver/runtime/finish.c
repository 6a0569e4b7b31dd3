/* Waiting for a device's work to be done. */
#include "driver/runtime/device.h"

Status device_finish(Device *device, Operation *operation)
{
    FenceWaiter *fence = &operation->fence;
    Status status = STATUS_SUCCESS;
    if (!operation->is_restarted) {
        fence->callback = (Callback){operation_complete, operation};
        status = device_flush(device);
        status = status == STATUS_SUCCESS ? context_signal(device->context, 0, fence) : status;
    }
    if (status != STATUS_SUCCESS) {
        return status;
    }
    status = operation_wait(operation, device->kernel->sim,
                            &(WaitDesc){fence->signalled, .timeout_ps = NEVER_PS});
    return status == STATUS_TIMEOUT || fence->failed ? STATUS_GRAPHICS_GPU_EXCEPTION_ON_DEVICE
                                                     : status;
}
