#include "driver/d3d9/chain.h"

#include <stdlib.h>
#include <string.h>

#include "driver/runtime/blt.h"

static Output *output_of(const Chain *chain)
{
    return direct3d_output(chain->device->direct3d, chain->in_window.output);
}

static bool flips(const Chain *chain)
{
    const FsPresentParameters *given = &chain->parameters;
    return given->swap_effect != FS_SWAP_COPY && !window_chain_path(&chain->in_window).copies &&
           chain->device->type == FS_DEVTYPE_HAL && !given->multi_sample_type &&
           given->back_buffer_count > 0 && given->back_buffer_count < MAX_BUFFERS &&
           !(given->flags & FS_PRESENTFLAG_LOCKABLE_BACKBUFFER);
}

static SwapChainDesc dxgi_desc(const Chain *chain)
{
    const FsPresentParameters *given = &chain->parameters;
    const uint32_t head = output_of(chain)->head;
    const AllocationDesc back = {given->back_buffer_width, given->back_buffer_height,
                                 d3d_format(given->back_buffer_format, true)->hardware,
                                 .source = head};
    SwapChainDesc desc = {SWAP_DISCARD, {back, .buffer_count = 1}, .back_buffer = back};
    if (flips(chain)) {
        desc.effect =
            given->swap_effect == FS_SWAP_DISCARD ? SWAP_FLIP_DISCARD : SWAP_FLIP_SEQUENTIAL;
        desc.flags = SWAP_CHAIN_ALLOW_TEARING;
        desc.presented.buffer_count = given->back_buffer_count + 1;
    } else if (given->windowed) {
        desc.presented.surface = (AllocationDesc){rect_width(chain->in_window.window->rect),
                                                  rect_height(chain->in_window.window->rect),
                                                  FORMAT_B8G8R8X8, .source = head};
    }
    return desc;
}

/* Returns STATUS_PENDING if the mode change has begun but not yet finished. */
static Status begin_mode_change(const Chain *chain, const VideoTiming *mode)
{
    const Compositor *compositor = &output_of(chain)->compositor;
    const bool is_set = !compositor_is_changing_mode(compositor) &&
                        memcmp(mode, &compositor->display->mode, sizeof *mode) == 0;
    return is_set ? STATUS_SUCCESS
                  : virtual_desktop_set_mode(chain->object.host->desktop, chain->in_window.output,
                                             mode, NULL);
}

static void add_to_desktop(Chain *chain)
{
    window_chain_show(&chain->in_window);
    window_chain_follow_path(&chain->in_window, !chain_flips(chain));
}

static Status show(Chain *chain)
{
    const FsPresentParameters *given = &chain->parameters;
    Status status =
        window_chain_open(&chain->in_window, chain->device->gpu, dxgi_desc(chain), "D3D9");
    if (status != STATUS_SUCCESS) {
        return status;
    }
    if (!given->windowed) {
        status = begin_mode_change(
            chain, output_find_mode(output_of(chain), given->back_buffer_width,
                                    given->back_buffer_height, given->full_screen_refresh_rate_hz));
    }
    if (status != STATUS_PENDING) {
        add_to_desktop(chain);
    }
    return status;
}

FsResult chain_end_mode_change(Chain *chain)
{
    add_to_desktop(chain);
    return result_of(output_of(chain)->compositor.mode_change.status);
}

/*
 * Takes the chain off the screen. Returns false while the desktop's mode is still being restored.
 */
static bool hide(Chain *chain)
{
    if (!chain_dxgi(chain)) {
        return true;
    }
    window_chain_close(&chain->in_window);
    return chain->parameters.windowed ||
           begin_mode_change(chain, &output_of(chain)->desktop_mode) != STATUS_PENDING;
}

static void free_chain(void *context)
{
    Chain *chain = context;
    hide(chain);
    window_chain_fini(&chain->in_window);
    free(chain);
}

/*
 * Whether the application has released the chain, which then stays only to show its last frame
 * until a later frame covers it.
 */
static bool is_released(const Chain *chain)
{
    return chain->in_window.covered.function != NULL;
}

static void destroy(Object *object)
{
    for (Chain *chain = (Chain *)object, *guest = NULL; chain; chain = guest) {
        guest = chain->guest;
        for (size_t i = 0; i < MAX_BACK_BUFFERS && chain->buffers[i]; i++) {
            chain->buffers[i]->object.destroy(&chain->buffers[i]->object);
        }
        storage_free(&chain->front);
        storage_free(&chain->canvas);
        if (window_chain_covers_another(&chain->in_window)) {
            chain->in_window.covered = (Callback){free_chain, chain};
        } else {
            free_chain(chain);
        }
    }
}

static FsResult add_buffers(Chain *chain)
{
    const FsPresentParameters *given = &chain->parameters;
    const FsResourceDesc desc = {FS_RTYPE_SURFACE,
                                 given->back_buffer_format,
                                 FS_USAGE_RENDERTARGET,
                                 FS_POOL_DEFAULT,
                                 given->multi_sample_type,
                                 given->multi_sample_quality,
                                 given->back_buffer_width,
                                 given->back_buffer_height,
                                 1,
                                 1};
    FsResult result = FS_OK;
    for (uint32_t i = 0; result == FS_OK && i < given->back_buffer_count; i++) {
        result = flips(chain) ? resource_create_lent(chain, desc, &chain->buffers[i])
                              : resource_create(chain->device, "CreateSwapChain", desc,
                                                given->flags & FS_PRESENTFLAG_LOCKABLE_BACKBUFFER,
                                                &chain->buffers[i]);
        if (result == FS_OK) {
            chain->buffers[i]->object.container = &chain->object;
            chain->buffers[i]->object.blocks_reset = true;
        }
    }
    if (result != FS_OK || given->swap_effect != FS_SWAP_FLIP || flips(chain)) {
        return result;
    }
    return chain->device->type != FS_DEVTYPE_HAL ||
                   given->flags & FS_PRESENTFLAG_LOCKABLE_BACKBUFFER
               ? storage_add_system(&chain->front, chain->device)
               : storage_add_video(&chain->front, chain->device, ALLOCATION_NORMAL);
}

FsResult chain_create(D3dDevice *device, uint32_t head, const FsPresentParameters *parameters,
                      Chain **chain)
{
    Host *host = device->object.host;
    const Layout layout = {d3d_format(parameters->back_buffer_format, true),
                           parameters->back_buffer_width, parameters->back_buffer_height,
                           .depth = 1};
    Chain *made = malloc(sizeof *made);
    if (!made) {
        return FS_ERR_OUTOFMEMORY;
    }
    *made = (Chain){
        {OBJECT_SWAP_CHAIN, host, destroy, .owner = &device->object, .blocks_reset = true},
        device,
        *parameters,
        {&made->object, parameters_window(device, parameters), &device->direct3d->caller,
         device->adapters[head],
         .path = {.copies = parameters->windowed && parameters->swap_effect != FS_SWAP_FLIPEX,
                  !parameters->windowed}},
        .front = storage_of(layout)};
    window_chain_init(&made->in_window);
    FsResult result = add_buffers(made);
    if (result == FS_OK && !d3d_device_is_lost(device)) {
        result = result_of(show(made));
    }
    *chain = result == FS_OK || result == RESULT_PENDING ? made : NULL;
    if (!*chain) {
        destroy(&made->object);
    }
    return result;
}

FsResult chain_for_window(Chain *chain, AppWindow *window, Chain **found)
{
    FsPresentParameters parameters = chain->parameters;
    parameters.device_window = window->object.handle;
    parameters.swap_effect = FS_SWAP_COPY;
    parameters.back_buffer_count = 0;
    while (chain->in_window.window != window && chain->guest) {
        chain = chain->guest;
    }
    const FsResult result = chain->in_window.window == window
                                ? FS_OK
                                : chain_create(chain->device, 0, &parameters, &chain->guest);
    *found = chain->in_window.window == window ? chain : chain->guest;
    return result;
}

void chain_drop_closed_guests(Chain *chain)
{
    for (Chain **link = &chain->guest; *link;) {
        Chain *guest = *link;
        if (guest->in_window.window->object.references > 0) {
            link = &guest->guest;
            continue;
        }
        *link = guest->guest;
        guest->guest = NULL;
        destroy(&guest->object);
    }
}

Status chain_follow_window(Chain *chain)
{
    PresentQueue *queue = chain_dxgi(chain)->queue;
    AllocationDesc surface = queue->desc.surface;
    surface.width = rect_width(chain->in_window.window->rect);
    surface.height = rect_height(chain->in_window.window->rect);
    return chain_flips(chain) || !chain->parameters.windowed ||
                   allocation_descs_match(&surface, &queue->desc.surface)
               ? STATUS_SUCCESS
               : present_queue_resize(queue, &surface, queue->desc.buffer_count);
}

/* Slot `index` of the ring is DXGI's buffer of that index. The last slot is the front buffer. */
static Status copy_out(Chain *chain, uint32_t index, Storage *storage)
{
    Allocation *buffer = NULL;
    if (!storage->video && storage_add_video(storage, chain->device, ALLOCATION_NORMAL) != FS_OK) {
        return STATUS_NO_MEMORY;
    }
    if (index > 0 && chain->parameters.swap_effect == FS_SWAP_DISCARD) {
        return STATUS_SUCCESS; /* the buffer's contents have been discarded */
    }
    Status status = swap_chain_get_buffer(chain_dxgi(chain), index, &buffer);
    if (status == STATUS_SUCCESS) {
        const Rect all = allocation_rect(buffer);
        status = device_blt(chain->device->gpu,
                            &(BltArgs){buffer, all, storage->video, .target_rect = all});
        swap_chain_release_buffer(chain_dxgi(chain), buffer);
    }
    return status;
}

Status chain_stop_lending(Chain *chain)
{
    const uint32_t count = chain->parameters.back_buffer_count;
    Status status = STATUS_SUCCESS;
    for (uint32_t i = 0; status == STATUS_SUCCESS && i <= count; i++) {
        status = copy_out(chain, i, i < count ? &chain->buffers[i]->storage : &chain->front);
    }
    for (uint32_t i = 0; status == STATUS_SUCCESS && i < count; i++) {
        chain->buffers[i]->lender = NULL;
    }
    return status;
}

static uint64_t video_bytes_of(const Storage *storage)
{
    return storage->video ? storage->video->info.size_bytes : 0;
}

uint64_t chains_video_bytes(const D3dDevice *device)
{
    uint64_t size_bytes = 0;
    LIST_FOR_EACH(WindowChain, in_window, &device->object.host->window_chains, link) {
        const Chain *chain = chain_of_device(in_window, device);
        if (!chain || !chain_dxgi(chain)) {
            continue;
        }
        const BufferSet *presented = &chain_dxgi(chain)->queue->buffers;
        size_bytes += presented->count * presented->buffers[0]->info.size_bytes +
                      video_bytes_of(&chain->front) + video_bytes_of(&chain->canvas);
        for (uint32_t i = 0; !is_released(chain) && i < chain->parameters.back_buffer_count; i++) {
            size_bytes +=
                video_bytes_of(&chain->buffers[i]->storage) - chain->buffers[i]->default_bytes;
        }
    }
    return size_bytes;
}

bool chains_hide(D3dDevice *device)
{
    LIST_FOR_EACH_SAFE(WindowChain, in_window, &device->object.host->window_chains, link) {
        Chain *chain = chain_of_device(in_window, device);
        if (chain && is_released(chain)) {
            free_chain(chain);
        } else if (chain && !hide(chain)) {
            return false;
        }
    }
    return true;
}

const Chain *chain_owning(const Host *host, const Output *output)
{
    LIST_FOR_EACH(WindowChain, chain, &host->window_chains, link) {
        if (chain->object->kind == OBJECT_SWAP_CHAIN && window_chain_is_full_screen(chain) &&
            &host->desktop->outputs[chain->output] == output) {
            return (const Chain *)chain->object;
        }
    }
    return NULL;
}
