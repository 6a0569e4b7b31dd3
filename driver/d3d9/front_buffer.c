/* GetFrontBufferData, which composes the planes being scanned out, using a system context. */
#include "driver/d3d9/chain.h"
#include "driver/runtime/blt.h"

#define LONGEST_WAIT_PS (10 * PS_PER_S)

enum {
    STAGE_LOCK_TARGET,
    STAGE_AWAIT_FRAMES,
    STAGE_AWAIT_COPY,
};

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
    return status;
}

static void end_copy(void *context)
{
    D3dDevice *device = context;
    allocation_release(device->screen_copy);
    device_destroy(device->screen_reader);
    device->screen_copy = NULL;
    device->screen_reader = NULL;
}

static Status begin_copy(D3dDevice *device, const Output *output, Operation *operation)
{
    const Rect screen = flip_queue_screen(output->compositor.display);
    const AllocationDesc desc = {rect_width(screen), rect_height(screen), FORMAT_B8G8R8A8,
                                 .cpu_visible = true};
    operation->cleanup = (Callback){end_copy, device};
    Status status = device_create(output->kernel, PRIORITY_COMPOSITOR, &device->screen_reader);
    if (status == STATUS_SUCCESS) {
        status = device_create_allocation(device->screen_reader, desc, &device->screen_copy);
    }
    return status == STATUS_SUCCESS ? gather_planes(device->screen_reader,
                                                    output->compositor.display, device->screen_copy)
                                    : status;
}

static Status read_copy(const D3dDevice *device, uint8_t *pixels, Operation *operation)
{
    const AllocationDesc *desc = &device->screen_copy->info.desc;
    const Status status = device_finish(device->screen_reader, operation);
    if (status == STATUS_SUCCESS && device_has_pixels(device->screen_reader)) {
        allocation_read(&device->screen_reader->kernel->memory, device->screen_copy, pixels);
        for (size_t i = 0; i < (size_t)desc->width * desc->height; i++) {
            pixels[4 * i + 3] = UINT8_MAX;
        }
    }
    return status;
}

static FsResult check_target(const Resource *surface, const Output *output)
{
    const bool is_valid =
        surface->desc.format == FS_FORMAT_A8R8G8B8 && surface->desc.pool >= FS_POOL_SYSTEMMEM &&
        !resource_is_locked(surface) &&
        rects_equal(storage_rect(&surface->storage), flip_queue_screen(output->compositor.display));
    return refuse(
        surface->object.host, "GetFrontBufferData",
        is_valid
            ? NULL
            : "give an unlocked A8R8G8B8 surface of the monitor's size, in SYSTEMMEM or SCRATCH");
}

FsResult core_get_front_buffer_data(FsDevice device, uint32_t head, FsSurface target,
                                    Operation *operation)
{
    D3dDevice *self = d3d_device_find(device);
    Resource *surface = resource_find(target, FS_RTYPE_SURFACE, self);
    if (!self || !surface || head >= self->head_count) {
        return FS_ERR_INVALIDCALL;
    }
    const Output *output = d3d_device_output(self, head);
    if (!operation->is_restarted && d3d_device_is_lost(self)) {
        return FS_ERR_DEVICELOST;
    }
    /* Another application may change the mode while this waits, so it is checked each time. */
    FsResult result = operation->stage < STAGE_AWAIT_COPY ? check_target(surface, output) : FS_OK;
    if (result == FS_OK && operation->stage == STAGE_LOCK_TARGET &&
        (result = storage_lock(&surface->storage, self, 0, operation)) == FS_OK) {
        resource_mark_dirty(surface, storage_rect(&surface->storage));
        operation->stage = STAGE_AWAIT_FRAMES;
    }
    if (result == FS_OK && operation->stage == STAGE_AWAIT_FRAMES) {
        if (wait_until_shown(self->gpu, operation) == STATUS_PENDING) {
            return RESULT_PENDING;
        }
        result = result_of(begin_copy(self, output, operation));
        operation->stage = STAGE_AWAIT_COPY;
    }
    return result == FS_OK ? result_of(read_copy(self, storage_bytes(&surface->storage), operation))
                           : result;
}
