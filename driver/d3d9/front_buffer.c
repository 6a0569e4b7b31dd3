/* GetFrontBufferData: the planes as the display has them, put together by a context of the
 * system's. */
#include "driver/d3d9/chain.h"
#include "driver/runtime/blocking.h"
#include "driver/runtime/blt.h"

#define LONGEST_WAIT_PS (10 * PS_PER_S)

static Status wait_until_shown(Device *gpu, Operation *operation)
{
    WaitDesc wait = {true, LONGEST_WAIT_PS, {&gpu->progress}};
    LIST_FOR_EACH(SwapChain, chain, &gpu->swap_chains, link) {
        wait.is_satisfied &= chain->queue->outstanding == 0;
    }
    return operation_wait(operation, gpu->kernel->sim, &wait);
}

/* Like a screenshot, it leaves out the cursor. */
static Status gather_planes(Device *reader, const FlipQueue *display, Allocation *picture)
{
    const Rect screen = allocation_rect(picture);
    Status status = device_fill(reader, picture, screen, 0);
    for (size_t plane = 0; status == STATUS_SUCCESS && plane < CURSOR_PLANE; plane++) {
        const Layer *layer = &display->shown[plane];
        const Rect visible = placement_visible_rect(&layer->placement, screen);
        if (layer->content) {
            status =
                device_blt(reader, &(BltArgs){layer->content->surface, layer->placement.source,
                                              picture, layer->placement.target, .clip = &visible});
        }
    }
    return status == STATUS_SUCCESS ? BLOCKING(device_finish, reader) : status;
}

static Status read_screen(Output *output, uint8_t *pixels)
{
    const Rect screen = flip_queue_screen(output->compositor.display);
    const AllocationDesc desc = {rect_width(screen), rect_height(screen), FORMAT_B8G8R8A8,
                                 .cpu_visible = true};
    Device *reader = NULL;
    Allocation *picture = NULL;
    Status status = device_create(output->kernel, PRIORITY_COMPOSITOR, &reader);
    if (status == STATUS_SUCCESS) {
        status = device_create_allocation(reader, desc, &picture);
    }
    if (status == STATUS_SUCCESS) {
        status = gather_planes(reader, output->compositor.display, picture);
    }
    if (status == STATUS_SUCCESS && device_has_pixels(reader)) {
        allocation_read(&output->kernel->memory, picture, pixels);
        for (size_t i = 0; i < (size_t)desc.width * desc.height; i++) {
            pixels[4 * i + 3] = UINT8_MAX;
        }
    }
    allocation_release(picture);
    device_destroy(reader);
    return status;
}

FsResult core_get_front_buffer_data(FsDevice device, uint32_t head, FsSurface target)
{
    D3dDevice *self = d3d_device_find(device);
    Resource *surface = resource_find(target, FS_RTYPE_SURFACE, self);
    if (!self || !surface || head >= self->head_count) {
        return FS_ERR_INVALIDCALL;
    }
    Output *output = d3d_device_output(self, head);
    if (d3d_device_is_lost(self)) {
        return FS_ERR_DEVICELOST;
    }
    if (surface->desc.format != FS_FORMAT_A8R8G8B8 || surface->desc.pool < FS_POOL_SYSTEMMEM ||
        resource_is_locked(surface) ||
        !rects_equal(storage_rect(&surface->storage),
                     flip_queue_screen(output->compositor.display))) {
        return refuse(
            self->object.host, "GetFrontBufferData",
            "give an unlocked A8R8G8B8 surface of the monitor's size, in SYSTEMMEM or SCRATCH");
    }
    uint8_t *pixels = NULL;
    const FsResult result = storage_map(&surface->storage, self, 0, &pixels);
    resource_mark_dirty(surface, storage_rect(&surface->storage));
    BLOCKING(wait_until_shown, self->gpu);
    return result == FS_OK ? result_of(read_screen(output, pixels)) : result;
}
