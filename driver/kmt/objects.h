/*
 * What the handles of flipsim/kmt.h name. The calls only check their arguments and pass them to the
 * runtime or the kernel, whose Status is the FsResult of the same number.
 */
#ifndef DRIVER_KMT_OBJECTS_H
#define DRIVER_KMT_OBJECTS_H

#include "driver/handles/refusal.h"
#include "driver/kmt/calls.h"
#include "driver/runtime/device.h"

typedef struct KmtDevice {
    Object object;
    Device *gpu;
    uint32_t adapter; /* its output on the virtual desktop */
    Caller caller;    /* its process id is never 0 */
} KmtDevice;

static inline KmtDevice *kmt_device_find(FsKmtDevice handle)
{
    return object_find(handle, OBJECT_KMT_DEVICE);
}

/*
 * To hand out a swap chain's buffer, put this first in a larger structure. Fill in `object`, with
 * OBJECT_ALLOCATION, and `device`, `info` and `get_buffer`. The object must keep its device alive.
 */
typedef struct KmtAllocation {
    Object object;
    KmtDevice *device;
    AllocationInfo info;
    Allocation *owned; /* NULL for a swap chain's buffer */
    /* Lends the allocation that the buffer is at present, which changes with each Present. */
    Status (*get_buffer)(struct KmtAllocation *self, Allocation **buffer);

    uint8_t *mapped; /* while it is locked; else NULL */
    bool is_mapped_for_writing;
} KmtAllocation;

/* For a call that gives the GPU an allocation, which must be that device's and not be locked. */
FsResult kmt_allocation_use(const KmtDevice *device, FsAllocation handle, const char *call,
                            Allocation **allocation);

/*
 * To hand out another object's event, put this first in a larger structure. Fill in `object`, with
 * OBJECT_EVENT, and `event`. The application can wait for such an event, but not set or reset it.
 */
typedef struct KmtEvent {
    Object object;
    Event *event;
    /* Replaces the plain wait of fs_event_wait(). May be NULL. */
    Status (*wait)(struct KmtEvent *self, uint64_t timeout_ps, Operation *operation);
    Event owned;
} KmtEvent;

#endif
