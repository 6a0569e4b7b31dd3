/* Events, and the waits for them. */
#include <stdlib.h>

#include "driver/kmt/objects.h"

static KmtEvent *find(FsEvent handle)
{
    return object_find(handle, OBJECT_EVENT);
}

static void destroy(Object *object)
{
    event_fini(&((KmtEvent *)object)->owned);
    free(object);
}

FsResult core_event_create(FsMachine machine, bool is_set, FsEvent *event)
{
    Host *host = object_find(machine, OBJECT_MACHINE);
    if (!host || !event) {
        return FS_ERR_INVALIDCALL;
    }
    *event = 0;
    KmtEvent *made = malloc(sizeof *made);
    if (!made) {
        return FS_STATUS_NO_MEMORY;
    }
    *made =
        (KmtEvent){{OBJECT_EVENT, host, .destroy = destroy}, &made->owned, .owned.is_set = is_set};
    return object_get_handle(&made->object, event);
}

static FsResult change(FsEvent event, const char *call, void (*apply)(Event *event))
{
    KmtEvent *self = find(event);
    if (!self) {
        return FS_ERR_INVALIDCALL;
    }
    if (self->event != &self->owned) {
        return refuse_with(self->object.host, FS_STATUS_ACCESS_DENIED, call,
                           "only the driver sets and resets this event");
    }
    apply(self->event);
    return FS_OK;
}

FsResult core_event_set(FsEvent event)
{
    return change(event, "SetEvent", event_set);
}

FsResult core_event_reset(FsEvent event)
{
    return change(event, "ResetEvent", event_reset);
}

FsResult core_event_wait(FsEvent event, uint64_t timeout_ns, Operation *operation)
{
    KmtEvent *self = find(event);
    if (!self) {
        return FS_ERR_INVALIDCALL;
    }
    if (timeout_ns > FS_LONGEST_WAIT_NS) {
        return refuse_with(self->object.host, FS_STATUS_INVALID_PARAMETER, "WaitForSingleObject",
                           "give a time-out of at most FS_LONGEST_WAIT_NS, which is 100 s");
    }
    const uint64_t timeout_ps = timeout_ns * PS_PER_NS;
    return self->wait ? self->wait(self, timeout_ps, operation)
                      : operation_wait(operation, self->object.host->sim,
                                       &(WaitDesc){self->event->is_set, timeout_ps, {self->event}});
}
