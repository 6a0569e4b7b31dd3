/* Kernel devices. */
#include <stdlib.h>

#include "driver/kmt/objects.h"

_Static_assert((int)FS_PRIORITY_BELOW_NORMAL == PRIORITY_BELOW_NORMAL &&
                   (int)FS_PRIORITY_ABOVE_NORMAL == PRIORITY_ABOVE_NORMAL,
               "the public priorities are the scheduler's");

static void destroy(Object *object)
{
    device_destroy(((KmtDevice *)object)->gpu);
    free(object);
}

FsResult core_kmt_create_device(FsMachine machine, uint32_t adapter, int32_t priority,
                                FsKmtDevice *device)
{
    Host *host = object_find(machine, OBJECT_MACHINE);
    if (!host || !device) {
        return FS_ERR_INVALIDCALL;
    }
    *device = 0;
    if (adapter >= host->desktop->output_count || priority < FS_PRIORITY_BELOW_NORMAL ||
        priority > FS_PRIORITY_ABOVE_NORMAL) {
        return REFUSE(host->sim, STATUS_INVALID_PARAMETER,
                      "CreateDevice: give an adapter below %u, and a priority from -1 to 1",
                      host->desktop->output_count);
    }
    KmtDevice *made = malloc(sizeof *made);
    if (!made) {
        return FS_STATUS_NO_MEMORY;
    }
    *made = (KmtDevice){{OBJECT_KMT_DEVICE, host, .destroy = destroy}, NULL, adapter, host->caller};
    if (made->caller.process_id == 0) {
        made->caller.process_id = ++host->last_process_id;
    }
    if (priority != FS_PRIORITY_NORMAL) {
        made->caller.priority = (Priority)priority;
    }
    const Status status =
        device_create_in_process(host->desktop->outputs[adapter].kernel, made->caller.priority,
                                 made->caller.process_id, made->caller.name, &made->gpu);
    if (status != STATUS_SUCCESS) {
        free(made);
        return status;
    }
    return object_get_handle(&made->object, device);
}

FsResult core_kmt_flush(FsKmtDevice device)
{
    const KmtDevice *self = kmt_device_find(device);
    return self ? device_flush(self->gpu) : FS_ERR_INVALIDCALL;
}

FsResult core_kmt_finish(FsKmtDevice device, Operation *operation)
{
    const KmtDevice *self = kmt_device_find(device);
    return self ? device_finish(self->gpu, operation) : FS_ERR_INVALIDCALL;
}

FsResult fs_kmt_get_device_removed_reason(FsKmtDevice device)
{
    const KmtDevice *self = kmt_device_find(device);
    return self ? device_removed_reason(self->gpu) : FS_ERR_INVALIDCALL;
}
