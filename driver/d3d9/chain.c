#include "driver/d3d9/chain.h"

#include <stdlib.h>
#include <string.h>

#include "driver/runtime/blt.h"

static Output *output_of(const Chain *chain)
{
    return direct3d_output(chain->device->direct3d, chain->adapter);
}

static Point place_of(const Chain *chain)
{
    return chain->parameters.windowed ? (Point){chain->window->rect.left, chain->window->rect.top}
                                      : output_of(chain)->position;
}

const WhatIf *chain_what_if(const Chain *chain)
{
    static const WhatIf none;
    return chain->device->direct3d->caller.is_scenery ? &none : &chain->object.host->what_if;
}

static bool flips(const Chain *chain)
{
    const FsPresentParameters *given = &chain->parameters;
    const bool may_flip = given->swap_effect != FS_SWAP_COPY;
    const bool would_flip = given->swap_effect == FS_SWAP_FLIPEX || !given->windowed;
    const WhatIf *what_if = chain_what_if(chain);
    const bool effect_flips = may_flip && (what_if->sets_path ? !what_if->copies : would_flip);
    return effect_flips && chain->device->type == FS_DEVTYPE_HAL && !given->multi_sample_type &&
           !(given->flags & FS_PRESENTFLAG_LOCKABLE_BACKBUFFER);
}

/* The number of the Present that sent a chain's last frame, of its first `frames`; 0 for none. */
static uint64_t present_number(const Chain *chain, uint64_t frames)
{
    return frames > 0 ? chain->present_numbers[(frames - 1) % MAX_FRAME_LATENCY] : 0;
}

static void frame_rendered(void *context)
{
    Chain *chain = context;
    chain->rendered_frames++;
    chain->rendered_number = present_number(chain, chain->rendered_frames);
    if (chain->window->chain_count > 1) {
        timer_arm_by(&chain->restack, sim_now_ps(chain->object.host->sim));
    }
}

static void frame_retired(void *context, const FrameRecord *record)
{
    const Caller *caller = &((const Chain *)context)->device->direct3d->caller;
    if (caller->frame_retired) {
        caller->frame_retired(caller->context, record);
    }
}

static SwapChainDesc dxgi_desc(Chain *chain)
{
    const FsPresentParameters *given = &chain->parameters;
    const uint32_t head = output_of(chain)->head;
    const AllocationDesc back = {given->back_buffer_width, given->back_buffer_height,
                                 d3d_format(given->back_buffer_format, true)->hardware,
                                 .source = head};
    SwapChainDesc desc = {SWAP_DISCARD,
                          {back, 1, .stream = chain->stream, .rendered = frame_rendered,
                           frame_retired, .context = chain, .source = head},
                          .back_buffer = back};
    if (flips(chain)) {
        desc.effect =
            given->swap_effect == FS_SWAP_DISCARD ? SWAP_FLIP_DISCARD : SWAP_FLIP_SEQUENTIAL;
        desc.flags = SWAP_CHAIN_ALLOW_TEARING;
        desc.presented.buffer_count = given->back_buffer_count + 1;
    } else if (given->windowed) {
        desc.presented.surface =
            (AllocationDesc){rect_width(chain->window->rect), rect_height(chain->window->rect),
                             FORMAT_B8G8R8X8, .source = head};
    }
    return desc;
}

/* STATUS_PENDING if the change is under way. */
static Status begin_mode_change(const Chain *chain, const VideoTiming *mode)
{
    const Compositor *compositor = &output_of(chain)->compositor;
    const bool is_set = !compositor_is_changing_mode(compositor) &&
                        memcmp(mode, &compositor->display->mode, sizeof *mode) == 0;
    return is_set
               ? STATUS_SUCCESS
               : virtual_desktop_set_mode(chain->object.host->desktop, chain->adapter, mode, NULL);
}

static bool is_sibling(const Chain *chain, const Chain *other)
{
    return other != chain && other->window == chain->window && other->shown;
}

/* The host lists its chains bottom first. This puts one just above the others of its window. */
static void stack_above_siblings(Chain *chain)
{
    List *chains = &chain->object.host->chains;
    Chain *top = LIST_LAST(chains, Chain, link);
    while (top && !is_sibling(chain, top)) {
        top = LIST_PREVIOUS(chains, top, Chain, link);
    }
    if (!top || LIST_NEXT(chains, top, Chain, link) == chain) {
        return;
    }
    list_remove(&chain->link);
    list_insert_before(top->link.next, &chain->link);
    for (Chain *above = chain; above; above = LIST_NEXT(chains, above, Chain, link)) {
        if (above->shown && above->on_desktop.compositor) {
            compositor_restack_window(above->on_desktop.compositor, &above->on_desktop, true);
        }
    }
}

static bool add_stream(Chain *chain)
{
    const Host *host = chain->object.host;
    const Caller *caller = &chain->device->direct3d->caller;
    if (caller->spare_stream && *caller->spare_stream) {
        chain->stream = *caller->spare_stream;
        chain->stream->runtime = "D3D9";
        chain->stream->output = chain->adapter;
        *caller->spare_stream = NULL;
        return true;
    }
    const StreamInfo stream = {.application = caller->name,
                               "D3D9",
                               caller->process_id,
                               host->streams->count + 1,
                               sim_now_ps(host->sim),
                               NEVER_PS,
                               .output = chain->adapter};
    chain->stream = caller->is_scenery ? NULL : stream_table_add(host->streams, &stream);
    return chain->stream || caller->is_scenery;
}

static void add_to_desktop(Chain *chain)
{
    if (!chain->parameters.windowed) {
        swap_chain_set_fullscreen(chain->shown, true);
        swap_chain_resize(chain->shown, 0, 0, 0, FORMAT_NONE, NULL);
    }
    virtual_desktop_add_window(chain->object.host->desktop, chain->adapter, &chain->on_desktop,
                               place_of(chain));
    stack_above_siblings(chain);
    chain_follow_what_if(chain);
}

static Status show(Chain *chain)
{
    const FsPresentParameters *given = &chain->parameters;
    Status status = add_stream(chain) ? STATUS_SUCCESS : STATUS_NO_MEMORY;
    if (status == STATUS_SUCCESS) {
        const SwapChainDesc desc = dxgi_desc(chain);
        status = swap_chain_create(chain->device->gpu, &desc, &chain->shown);
    }
    if (status != STATUS_SUCCESS) {
        return status;
    }
    chain->on_desktop = (Window){.chain = chain->shown};
    if (given->windowed) {
        chain->on_desktop.width = rect_width(chain->window->rect);
        chain->on_desktop.height = rect_height(chain->window->rect);
    } else {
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

void chain_follow_what_if(Chain *chain)
{
    const WhatIf *what_if = chain_what_if(chain);
    const bool is_exclusive =
        what_if->sets_path ? what_if->is_exclusive : !chain->parameters.windowed;
    const WindowPolicy policy = what_if->sets_path ? what_if->policy : WINDOW_MAY_DIRECT_FLIP;
    if (is_exclusive != chain->shown->fullscreen || policy != chain->on_desktop.policy) {
        window_set_path(&chain->on_desktop, policy, is_exclusive);
    }
}

/* False if the desktop's mode is still on its way back. */
static bool hide(Chain *chain)
{
    if (!chain->shown) {
        return true;
    }
    device_flush(chain->device->gpu);
    if (chain->on_desktop.compositor) {
        virtual_desktop_remove_window(chain->object.host->desktop, &chain->on_desktop);
    }
    swap_chain_destroy(chain->shown);
    chain->shown = NULL;
    timer_cancel(&chain->restack);
    if (chain->stream) {
        chain->stream->closes_ps = sim_now_ps(chain->object.host->sim);
    }
    return chain->parameters.windowed ||
           begin_mode_change(chain, &output_of(chain)->desktop_mode) != STATUS_PENDING;
}

static void free_chain(Chain *chain)
{
    hide(chain);
    list_remove(&chain->link);
    chain->window->chain_count--;
    object_let_go(&chain->window->object);
    free(chain);
}

static void restack(void *context)
{
    Chain *chain = context;
    List *chains = &chain->object.host->chains;
    LIST_FOR_EACH(Chain, other, chains, link) {
        if (is_sibling(chain, other) && other->rendered_number > chain->rendered_number) {
            return;
        }
    }
    stack_above_siblings(chain);
    LIST_FOR_EACH_SAFE(Chain, other, chains, link) {
        if (is_sibling(chain, other) && other->is_released &&
            present_number(other, other->presented_frames) < chain->rendered_number) {
            free_chain(other);
        }
    }
}

void chain_note_present(Chain *chain)
{
    chain->present_numbers[chain->presented_frames++ % MAX_FRAME_LATENCY] =
        ++chain->window->present_count;
}

/* A window keeps its picture when the chain that drew it is released, so no older one comes back.
 */
static void destroy(Object *object)
{
    Chain *chain = (Chain *)object;
    for (size_t i = 0; i < MAX_BACK_BUFFERS && chain->buffers[i]; i++) {
        chain->buffers[i]->object.destroy(&chain->buffers[i]->object);
    }
    storage_free(&chain->front);
    chain->is_released =
        chain->shown && chain->presented_frames > 0 && chain->window->chain_count > 1 &&
        present_number(chain, chain->presented_frames) == chain->window->present_count;
    if (!chain->is_released) {
        free_chain(chain);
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
    AppWindow *window = parameters_window(device, parameters);
    const Layout layout = {d3d_format(parameters->back_buffer_format, true),
                           parameters->back_buffer_width, parameters->back_buffer_height,
                           .depth = 1};
    Chain *made = malloc(sizeof *made);
    if (!made) {
        return FS_ERR_OUTOFMEMORY;
    }
    *made =
        (Chain){{OBJECT_SWAP_CHAIN, host, destroy, .owner = &device->object, .blocks_reset = true},
                .device = device,
                device->adapters[head],
                *parameters,
                window,
                .front = storage_of(layout)};
    timer_init(&made->restack, host->sim, restack, made);
    object_hold(&window->object);
    window->chain_count++;
    list_append(&host->chains, &made->link);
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

/* Slot `index` of the ring is DXGI's buffer of that index. The last slot is the front buffer. */
static Status copy_out(Chain *chain, uint32_t index, Storage *storage)
{
    Allocation *buffer = NULL;
    if (!storage->video && storage_add_video(storage, chain->device, ALLOCATION_NORMAL) != FS_OK) {
        return STATUS_NO_MEMORY;
    }
    if (index > 0 && chain->parameters.swap_effect == FS_SWAP_DISCARD) {
        return STATUS_SUCCESS; /* what it held has been discarded */
    }
    Status status = swap_chain_get_buffer(chain->shown, index, &buffer);
    if (status == STATUS_SUCCESS) {
        const Rect all = allocation_rect(buffer);
        status = device_blt(chain->device->gpu,
                            &(BltArgs){buffer, all, storage->video, .target_rect = all});
        swap_chain_release_buffer(chain->shown, buffer);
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
    LIST_FOR_EACH(Chain, chain, &device->object.host->chains, link) {
        if (chain->device != device || !chain->shown) {
            continue;
        }
        const BufferSet *presented = &chain->shown->queue->buffers;
        size_bytes += presented->count * presented->buffers[0]->info.size_bytes +
                      video_bytes_of(&chain->front);
        for (uint32_t i = 0; !chain->is_released && i < chain->parameters.back_buffer_count; i++) {
            size_bytes +=
                video_bytes_of(&chain->buffers[i]->storage) - chain->buffers[i]->default_bytes;
        }
    }
    return size_bytes;
}

bool chains_hide(D3dDevice *device)
{
    LIST_FOR_EACH_SAFE(Chain, chain, &device->object.host->chains, link) {
        if (chain->device == device && chain->is_released) {
            free_chain(chain);
        } else if (chain->device == device && !hide(chain)) {
            return false;
        }
    }
    return true;
}

void chains_follow(const AppWindow *window)
{
    LIST_FOR_EACH(Chain, chain, &window->object.host->chains, link) {
        if (chain->window == window && chain->shown) {
            virtual_desktop_move_window(window->object.host->desktop, &chain->on_desktop,
                                        place_of(chain));
        }
    }
}

const Chain *chain_owning(const Host *host, const Output *output)
{
    LIST_FOR_EACH(Chain, chain, &host->chains, link) {
        if (chain->shown && !chain->parameters.windowed && output_of(chain) == output) {
            return chain;
        }
    }
    return NULL;
}
