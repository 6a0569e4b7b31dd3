#include "traces/copier.h"

#include "traces/supervisor.h"

enum {
    SIDE_PIXELS = 2048
};

static Status keep_busy(Copier *copier)
{
    Status status = STATUS_SUCCESS;
    for (size_t i = 0; status == STATUS_SUCCESS && i < COUNT_OF(copier->done); i++) {
        if (list_is_linked(&copier->done[i].link)) {
            continue;
        }
        status = device_copy(copier->device, copier->target, allocation_rect(copier->target),
                             copier->source, (Point){0});
        if (status == STATUS_SUCCESS) {
            status = device_flush(copier->device);
        }
        if (status == STATUS_SUCCESS) {
            status = context_signal(copier->device->context, 0, &copier->done[i]);
        }
    }
    return status;
}

static void copy_done(void *context)
{
    Copier *copier = context;
    supervisor_check(copier->machine, copier->device, keep_busy(copier), "the copy");
}

Status copier_start(Copier *copier, Machine *machine)
{
    const AllocationDesc desc = {SIDE_PIXELS, SIDE_PIXELS, .format = FORMAT_B8G8R8A8};
    const FenceWaiter waiter = {.callback = {copy_done, copier}};
    *copier = (Copier){machine, .done = {waiter, waiter}};
    Status status = device_create(&machine->kernel, PRIORITY_APPLICATION, &copier->device);
    if (status == STATUS_SUCCESS) {
        status = device_create_allocation(copier->device, desc, &copier->source);
    }
    if (status == STATUS_SUCCESS) {
        status = device_create_allocation(copier->device, desc, &copier->target);
    }
    return status == STATUS_SUCCESS ? keep_busy(copier) : status;
}

void copier_stop(Copier *copier)
{
    device_destroy(copier->device);
    allocation_release(copier->source);
    allocation_release(copier->target);
    *copier = (Copier){0};
}
