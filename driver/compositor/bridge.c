#include "driver/compositor/bridge.h"

#include <string.h>

#include "driver/runtime/blt.h"

void bridge_fini(Bridge *bridge)
{
    fence_waiter_cancel(&bridge->copied);
    frame_release(bridge->copying);
    allocation_release(bridge->written);
    allocation_release(bridge->read);
    allocation_release(bridge->spare);
}

static void copy_ended(void *context)
{
    Bridge *bridge = context;
    frame_release(bridge->copying);
    bridge->copying = NULL;
    bridge->arrived = bridge->sent;
    compositor_review_soon(bridge->to);
}

static Status fit_surfaces(Bridge *bridge, Rect whole)
{
    if (bridge->written && rects_equal(allocation_rect(bridge->written), whole)) {
        return STATUS_SUCCESS;
    }
    const AllocationDesc desc = {rect_width(whole), rect_height(whole), FORMAT_B8G8R8A8,
                                 .cpu_visible = true};
    allocation_release(bridge->written);
    bridge->written = NULL;
    const Status status = device_create_allocation(bridge->to->device, desc, &bridge->spare);
    return status == STATUS_SUCCESS
               ? device_create_allocation(bridge->from->device, desc, &bridge->written)
               : status;
}

static Status start_copy(Bridge *bridge, Allocation *surface)
{
    Device *device = bridge->from->device;
    const Rect whole = allocation_rect(surface);
    Status status = fit_surfaces(bridge, whole);
    if (status == STATUS_SUCCESS) {
        status =
            device_blt(device, &(BltArgs){surface, whole, bridge->written, whole, .clip = &whole});
    }
    if (status == STATUS_SUCCESS) {
        status = device_flush(device);
    }
    bridge->copied = (FenceWaiter){.callback = {copy_ended, bridge}};
    return status == STATUS_SUCCESS ? context_signal(device->context, 0, &bridge->copied) : status;
}

bool bridge_send(Bridge *bridge, Frame *frame)
{
    if (bridge->sent != bridge->taken || bridge->sent == frame->record.number + 1) {
        return false;
    }
    bridge->sent = frame->record.number + 1;
    bridge->copying = frame_retain(frame);
    Error error;
    if (!status_check(start_copy(bridge, frame->surface), "a copy to another card", &error)) {
        timebase_fail(bridge->from->kernel->sim->time, &error);
    }
    return true;
}

Allocation *bridge_picture(const Bridge *bridge)
{
    return bridge->spare && bridge->arrived != bridge->taken ? bridge->spare : bridge->read;
}

void bridge_take(Bridge *bridge)
{
    if (bridge->arrived == bridge->taken) {
        return;
    }
    bridge->taken = bridge->arrived;
    if (bridge->spare) {
        allocation_release(bridge->read);
        bridge->read = bridge->spare;
        bridge->spare = NULL;
    }
    if (bridge->to->kernel->sim->has_pixels) {
        memcpy(allocation_map(&bridge->to->kernel->memory, bridge->read),
               allocation_map(&bridge->from->kernel->memory, bridge->written),
               bridge->read->info.size_bytes);
    }
}
