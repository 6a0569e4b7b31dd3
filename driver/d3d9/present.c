/* Present, GetBackBuffer and the other calls that an application makes on its swap chains. */
#include "driver/d3d9/chain.h"
#include "driver/runtime/blt.h"

static uint32_t sync_interval_of(uint32_t interval)
{
    switch (interval) {
    case FS_INTERVAL_IMMEDIATE:
        return 0;
    case FS_INTERVAL_TWO:
        return 2;
    case FS_INTERVAL_THREE:
        return 3;
    case FS_INTERVAL_FOUR:
        return 4;
    default:
        return 1;
    }
}

/*
 * Rotates the back buffers. The surface objects keep their indices, and each takes the next one's
 * storage.
 */
static void rotate(Chain *chain)
{
    const Storage presented = chain->buffers[0]->storage;
    const uint32_t last = chain->parameters.back_buffer_count - 1;
    for (uint32_t i = 0; i < last; i++) {
        chain->buffers[i]->storage = chain->buffers[i + 1]->storage;
    }
    const bool through_front = storage_allocation(&chain->front) != NULL;
    chain->buffers[last]->storage = through_front ? chain->front : presented;
    chain->front = through_front ? presented : chain->front;
}

static FsResult lost_result(const D3dDevice *device)
{
    return d3d_device_state(device) == FS_ERR_DEVICEHUNG ? FS_ERR_DEVICEHUNG : FS_ERR_DEVICELOST;
}

static bool has_a_locked_buffer(const Chain *chain)
{
    bool locked = false;
    for (uint32_t i = 0; chain && i < chain->parameters.back_buffer_count; i++) {
        locked |= resource_is_locked(chain->buffers[i]);
    }
    return locked;
}

static Status present_own_surface(Chain *chain, Allocation *surface, const PresentArgs *args,
                                  Operation *operation)
{
    if (!chain_flips(chain)) {
        return window_chain_present(&chain->in_window, surface, *args, operation);
    }
    if (operation->is_restarted) {
        return window_chain_present(&chain->in_window, NULL, *args, operation);
    }
    /*
     * Refuse before copying, so that a program that polls with DO_NOT_WAIT does not pay for a copy
     * each time.
     */
    if (args->flags & PRESENT_DO_NOT_WAIT && swap_chain_is_busy(chain_dxgi(chain))) {
        return DXGI_ERROR_WAS_STILL_DRAWING;
    }
    const Rect all = allocation_rect(surface);
    Allocation *next = NULL;
    Status status = swap_chain_back_buffer(chain_dxgi(chain), &next);
    if (status == STATUS_SUCCESS) {
        status = device_blt(chain->device->gpu, &(BltArgs){surface, all, next, .target_rect = all});
    }
    return status == STATUS_SUCCESS
               ? window_chain_present(&chain->in_window, NULL, *args, operation)
               : status;
}

static FsResult present(Chain *chain, uint32_t flags, Operation *operation)
{
    const D3dDevice *device = chain->device;
    if (d3d_device_is_lost(device) || !chain_dxgi(chain)) {
        return lost_result(device);
    }
    if (has_a_locked_buffer(chain) || device->in_scene || flags & ~(uint32_t)FS_PRESENT_DONOTWAIT) {
        return refuse(device->object.host, "Present",
                      "end the scene, unlock the back buffers, and give known flags");
    }
    if (!operation->is_restarted) {
        chain->presenting = (PresentArgs){sync_interval_of(chain->parameters.presentation_interval),
                                          .flags = flags ? PRESENT_DO_NOT_WAIT : 0,
                                          .forced = window_chain_forced_sync(&chain->in_window)};
        window_chain_follow_path(&chain->in_window, !chain_flips(chain));
    }
    const PresentArgs *args = &chain->presenting;
    const Resource *back = chain->buffers[0];
    const Status status =
        back->lender
            ? window_chain_present(&chain->in_window, NULL, *args, operation)
            : present_own_surface(chain, storage_allocation(&back->storage), args, operation);
    if (result_of(status) == FS_OK && !back->lender) {
        rotate(chain);
    }
    return d3d_device_is_lost(device) ? lost_result(device) : result_of(status);
}

FsResult core_present(FsDevice device, Operation *operation)
{
    const D3dDevice *self = d3d_device_find(device);
    FsResult result = self ? FS_OK : FS_ERR_INVALIDCALL;
    /* An adapter group presents on all of its heads or on none. */
    for (uint32_t head = 1; result == FS_OK && head < self->head_count; head++) {
        if (!d3d_device_is_lost(self) && has_a_locked_buffer(self->chains[head])) {
            result = refuse(self->object.host, "Present", "unlock the back buffers");
        }
    }
    for (uint32_t head = operation->stage; result == FS_OK && head < self->head_count; head++) {
        operation->stage = head;
        result = self->chains[head] ? present(self->chains[head], 0, operation) : lost_result(self);
    }
    return result;
}

FsResult core_swap_chain_present(FsSwapChain chain, uint32_t flags, Operation *operation)
{
    Chain *self = object_find(chain, OBJECT_SWAP_CHAIN);
    return self ? present(self, flags, operation) : FS_ERR_INVALIDCALL;
}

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
