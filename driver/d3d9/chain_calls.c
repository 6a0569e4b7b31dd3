/* The calls that make swap chains, hand out their parts, and ask about the display. */
#include "driver/d3d9/chain.h"

enum {
    MAX_D3D9_FRAME_LATENCY = 30
};

FsResult core_create_additional_swap_chain(FsDevice device, FsPresentParameters *parameters,
                                           FsSwapChain *chain)
{
    D3dDevice *self = d3d_device_find(device);
    Chain *made = NULL;
    if (!self || !parameters || !chain) {
        return FS_ERR_INVALIDCALL;
    }
    *chain = 0;
    if (self->full_screen || !parameters->windowed) {
        return refuse(self->object.host, "CreateAdditionalSwapChain",
                      "it and its device must both be windowed");
    }
    FsResult result = parameters_validate(self, 0, "CreateAdditionalSwapChain", parameters);
    if (result == FS_OK) {
        result = chain_create(self, 0, parameters, &made);
    }
    return made ? object_get_handle(&made->object, chain) : result;
}

/*
 * Clears `*handle` and returns a head's implicit swap chain. Returns NULL if there is none, as
 * after a failed Reset.
 */
static Chain *implicit_chain(FsDevice device, uint32_t head, FsHandle *handle)
{
    const D3dDevice *self = d3d_device_find(device);
    if (handle) {
        *handle = 0;
    }
    return self && handle && head < self->head_count ? self->chains[head] : NULL;
}

FsResult core_get_swap_chain(FsDevice device, uint32_t head, FsSwapChain *chain)
{
    Chain *found = implicit_chain(device, head, chain);
    return found ? object_get_handle(&found->object, chain) : FS_ERR_INVALIDCALL;
}

static FsResult give_buffer(Chain *chain, uint32_t index, FsSurface *surface)
{
    return chain && surface && index < chain->parameters.back_buffer_count
               ? object_get_handle(&chain->buffers[index]->object, surface)
               : FS_ERR_INVALIDCALL;
}

FsResult core_get_back_buffer(FsDevice device, uint32_t head, uint32_t index, FsSurface *surface)
{
    return give_buffer(implicit_chain(device, head, surface), index, surface);
}

FsResult core_swap_chain_get_back_buffer(FsSwapChain chain, uint32_t index, FsSurface *surface)
{
    return give_buffer(object_find(chain, OBJECT_SWAP_CHAIN), index, surface);
}

FsResult fs_swap_chain_get_present_parameters(FsSwapChain chain, FsPresentParameters *parameters)
{
    const Chain *self = object_find(chain, OBJECT_SWAP_CHAIN);
    if (!self || !parameters) {
        return FS_ERR_INVALIDCALL;
    }
    *parameters = self->parameters;
    parameters->device_window = self->in_window.window->object.handle;
    return FS_OK;
}

/* The kernel queues at most MAX_FRAME_LATENCY frames, whatever more is asked for. */
FsResult core_set_maximum_frame_latency(FsDevice device, uint32_t frames)
{
    D3dDevice *self = d3d_device_find(device);
    if (!self) {
        return FS_ERR_INVALIDCALL;
    }
    if (!self->direct3d->ex || frames > MAX_D3D9_FRAME_LATENCY) {
        return refuse(self->object.host, "SetMaximumFrameLatency",
                      "it needs 9Ex, and at most 30 frames");
    }
    self->frame_latency = frames;
    return result_of(device_set_frame_latency(self->gpu, MIN(frames, MAX_FRAME_LATENCY)));
}

FsResult fs_get_maximum_frame_latency(FsDevice device, uint32_t *frames)
{
    const D3dDevice *self = d3d_device_find(device);
    if (!self || !frames) {
        return FS_ERR_INVALIDCALL;
    }
    *frames = self->frame_latency ? self->frame_latency : DEFAULT_FRAME_LATENCY;
    return FS_OK;
}

static const Output *output_of(const D3dDevice *device, uint32_t head)
{
    return device && head < device->head_count ? d3d_device_output(device, head) : NULL;
}

FsResult fs_get_display_mode(FsDevice device, uint32_t head, FsDisplayMode *mode)
{
    const D3dDevice *self = d3d_device_find(device);
    const Output *output = output_of(self, head);
    if (!output || !mode) {
        return FS_ERR_INVALIDCALL;
    }
    *mode = output_display_mode(self->object.host, output);
    return FS_OK;
}

FsResult fs_get_raster_status(FsDevice device, uint32_t head, FsRasterStatus *status)
{
    const Output *output = output_of(d3d_device_find(device), head);
    if (!output || !status) {
        return FS_ERR_INVALIDCALL;
    }
    const ScanoutStatus scanout = miniport_scanout_status(&output->kernel->miniport, output->head);
    *status = (FsRasterStatus){scanout.in_vblank, scanout.in_vblank ? 0 : scanout.scan_line};
    return FS_OK;
}

FsResult core_wait_for_vblank(FsDevice device, uint32_t head, Operation *operation)
{
    const Output *output = output_of(d3d_device_find(device), head);
    return output ? result_of(
                        flip_queue_wait_for_vblank(output->compositor.display, NULL, 0, operation))
                  : FS_ERR_INVALIDCALL;
}
