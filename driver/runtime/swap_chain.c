#include "driver/runtime/swap_chain.h"

#include <stdlib.h>

#include "driver/runtime/blt.h"

static Status check_usage(Sim *sim, const SwapChainDesc *desc, bool cpu_visible)
{
    const uint32_t usages = USAGE_SHADER_INPUT | USAGE_RENDER_TARGET_OUTPUT | USAGE_BACK_BUFFER |
                            USAGE_DISCARD_ON_PRESENT;
    const uint32_t bindings = BIND_SHADER_RESOURCE | BIND_RENDER_TARGET;
    if (desc->bind_flags & BIND_DEPTH_STENCIL) {
        return REFUSE(sim, DXGI_ERROR_UNSUPPORTED,
                      "CreateSwapChain: a back buffer cannot be bound as a depth-stencil");
    }
    if (desc->usage & USAGE_CPU_ACCESS || cpu_visible) {
        return REFUSE(sim, E_INVALIDARG, "CreateSwapChain: a back buffer cannot have CPU access");
    }
    if (desc->usage & USAGE_UNORDERED_ACCESS || desc->bind_flags & BIND_UNORDERED_ACCESS) {
        return REFUSE(sim, E_INVALIDARG,
                      "CreateSwapChain: a back buffer cannot be bound for unordered access");
    }
    if (desc->usage & ~usages || desc->bind_flags & ~bindings) {
        return REFUSE(sim, E_INVALIDARG,
                      "CreateSwapChain: a back buffer may add only shader input and render target, "
                      "not usage %#x or binding %#x",
                      desc->usage & ~usages, desc->bind_flags & ~bindings);
    }
    return STATUS_SUCCESS;
}

static const char *effect_refusal(const SwapChainDesc *desc)
{
    const bool flips = swap_effect_flips(desc->effect);
    const PresentQueueDesc *presented = &desc->presented;
    if (!flips && desc->effect != SWAP_DISCARD && desc->effect != SWAP_SEQUENTIAL) {
        return "there is no such swap effect";
    }
    if (presented->buffer_count < (flips ? MIN_FLIP_BUFFERS : 1) ||
        MAX(presented->buffer_count, presented->buffer_limit) > MAX_BUFFERS) {
        return flips ? "this swap effect takes 2 to 16 buffers"
                     : "this swap effect takes 1 to 16 buffers";
    }
    if (flips && desc->back_buffer.samples > 1) {
        return "the flip model cannot be multisampled";
    }
    if (desc->flags & ~(uint32_t)(SWAP_CHAIN_WAITABLE | SWAP_CHAIN_ALLOW_TEARING)) {
        return "a flag is unknown";
    }
    return desc->flags && !flips ? "the waitable object and tearing need the flip model" : NULL;
}

static bool converts(const AllocationDesc *back, const AllocationDesc *presented, uint32_t turns)
{
    return turns != 0 || back->format != presented->format || back->width != presented->width ||
           back->height != presented->height || back->samples > 1;
}

/* Validates a description whose back buffer has already been filled in. */
static Status check_desc(Kernel *kernel, const char *call, const SwapChainDesc *desc)
{
    const AllocationDesc *presented = &desc->presented.surface;
    const char *refusal = effect_refusal(desc);
    if (refusal) {
        return REFUSE(kernel->sim, DXGI_ERROR_INVALID_CALL, "%s: %s", call, refusal);
    }
    if (desc->presented.source >= kernel->source_count) {
        return REFUSE(kernel->sim, DXGI_ERROR_INVALID_CALL,
                      "CreateSwapChain: the adapter has no monitor on head %u",
                      desc->presented.source);
    }
    if (desc->quarter_turns > 3) {
        return REFUSE(kernel->sim, STATUS_INVALID_PARAMETER,
                      "CreateSwapChain: the rotation is unknown");
    }
    if (presented->format == desc->back_buffer.format &&
        format_supports(presented->format, SUPPORT_DEPTH_STENCIL)) {
        return REFUSE(kernel->sim, STATUS_GRAPHICS_CANNOTCOLORCONVERT,
                      "%s: a depth format cannot be shown; give a colour format", call);
    }
    AllocationInfo back;
    AllocationInfo front;
    Status status = miniport_create_allocation(&kernel->miniport, &desc->back_buffer, &back);
    if (status == STATUS_SUCCESS) {
        status = miniport_create_allocation(&kernel->miniport, presented, &front);
    }
    if (status == STATUS_SUCCESS) {
        status = check_usage(kernel->sim, desc, back.desc.cpu_visible || front.desc.cpu_visible);
    }
    const bool flips_video = format_is_yuv(presented->format) && swap_effect_flips(desc->effect) &&
                             !converts(&desc->back_buffer, presented, desc->quarter_turns);
    return status == STATUS_SUCCESS && !flips_video
               ? check_color_conversion(kernel->sim, call, desc->back_buffer.format,
                                        presented->format)
               : status;
}

static uint32_t surface_count(SwapEffect effect, uint32_t buffer_count)
{
    return swap_effect_flips(effect) ? buffer_count : MAX(buffer_count, MIN_SHARED_SURFACES);
}

static uint32_t block_bytes_for(const Settings *settings, const SwapChainDesc *desc)
{
    const uint32_t bytes =
        block_bytes_at(desc->compression > 0 ? desc->compression : settings->driver_compression);
    return bytes < BLOCK_BYTES || settings->driver_tiling ? bytes : 0;
}

Status swap_chain_create(Device *device, const SwapChainDesc *desc, SwapChain **chain)
{
    SwapChainDesc whole = *desc;
    whole.back_buffer = desc->back_buffer.format ? desc->back_buffer : desc->presented.surface;
    whole.presented.surface.samples = 1;
    whole.presented.surface.device_id = whole.back_buffer.device_id =
        device->context->desc.device_id;
    whole.presented.surface.priority = whole.back_buffer.priority = ALLOCATION_HIGH;
    whole.presented.surface.block_bytes = whole.back_buffer.block_bytes =
        block_bytes_for(&device->kernel->sim->settings, desc);
    if (desc->presented.source != 0) {
        whole.presented.surface.source = whole.back_buffer.source = desc->presented.source;
    }
    Status status = check_desc(device->kernel, "CreateSwapChain", &whole);
    if (status != STATUS_SUCCESS) {
        return status;
    }
    whole.presented.buffer_count = surface_count(desc->effect, desc->presented.buffer_count);
    whole.presented.progress = &device->progress;
    PresentQueue *queue = NULL;
    SwapChain *made = malloc(sizeof *made);
    status =
        made ? present_queue_create(device->kernel, &whole.presented, &queue) : STATUS_NO_MEMORY;
    if (status != STATUS_SUCCESS) {
        free(made);
        return status;
    }
    *made = (SwapChain){
        .device = device,
        .asked = {.effect = desc->effect},
        .effect = desc->effect,
        .flags = desc->flags,
        .buffer_count = desc->presented.buffer_count,
        .queue = queue,
        .back_buffer = whole.back_buffer,
        .quarter_turns = desc->quarter_turns,
        .statistics_disjoint = true,
    };
    present_queue_set_frame_latency(queue, 1);
    list_append(&device->swap_chains, &made->link);
    *chain = made;
    return STATUS_SUCCESS;
}

/*
 * Releases a buffer. If the application still holds a reference, it is no longer to a back buffer.
 */
static void release_back_buffer(Allocation **buffer)
{
    if (*buffer) {
        (*buffer)->is_back_buffer = false;
        allocation_release(*buffer);
        *buffer = NULL;
    }
}

static void release_back_buffers(SwapChain *chain)
{
    if (chain->queue->building) {
        chain->queue->building->surface->is_back_buffer = false;
    }
    release_back_buffer(&chain->copy_source);
    chain->copy_source_is_current = false;
    free(chain->updates);
    chain->updates = NULL;
    for (size_t i = 0; i < COUNT_OF(chain->past); i++) {
        release_back_buffer(&chain->past[i]);
    }
}

void swap_chain_destroy(SwapChain *chain)
{
    if (chain) {
        list_remove(&chain->link);
        release_back_buffers(chain);
        present_queue_close(chain->queue);
        free(chain);
    }
}

bool swap_chain_converts(const SwapChain *chain)
{
    return converts(&chain->back_buffer, &chain->queue->desc.surface, chain->quarter_turns);
}

/* In full screen the copy model flips too, unless its only buffer must be kept. */
bool swap_chain_presents_by_blt(const SwapChain *chain)
{
    const bool flips =
        swap_effect_flips(chain->effect) || (chain->fullscreen && chain->buffer_count > 1);
    return !flips || swap_chain_converts(chain) || chain->modes.group_frames > 1;
}

/*
 * Buffers must rotate strictly only if the application draws on them directly and their contents
 * are preserved.
 */
Status swap_chain_next_frame(SwapChain *chain, Frame **frame)
{
    present_queue_set_strict_rotation(chain->queue, swap_effect_keeps_contents(chain->effect) &&
                                                        !swap_chain_presents_by_blt(chain));
    return present_queue_building(chain->queue, frame);
}

Status swap_chain_back_buffer(SwapChain *chain, Allocation **buffer)
{
    Status status = STATUS_SUCCESS;
    if (swap_chain_presents_by_blt(chain)) {
        if (!chain->copy_source) {
            status = allocation_create(&chain->device->kernel->memory, &chain->back_buffer,
                                       &chain->copy_source);
        }
        *buffer = chain->copy_source;
    } else {
        Frame *frame = NULL;
        status = swap_chain_next_frame(chain, &frame);
        *buffer = frame ? frame->surface : NULL;
    }
    if (*buffer) {
        (*buffer)->is_back_buffer = true;
    }
    return status;
}

Status swap_chain_get_buffer(SwapChain *chain, uint32_t index, Allocation **buffer)
{
    const uint32_t accessible = swap_effect_keeps_contents(chain->effect) ? chain->buffer_count : 1;
    if (index >= accessible) {
        return REFUSE(chain->device->kernel->sim, DXGI_ERROR_INVALID_CALL,
                      "GetBuffer: this swap chain gives access to %u of its buffers", accessible);
    }
    Status status = STATUS_SUCCESS;
    if (index == 0) {
        status = swap_chain_back_buffer(chain, buffer);
    } else {
        Allocation *presented = chain->past[chain->buffer_count - 1 - index];
        *buffer = presented ? presented : chain->queue->buffers.buffers[index];
    }
    if (status == STATUS_SUCCESS) {
        allocation_retain(*buffer);
        chain->buffers_held++;
    }
    return status;
}

void swap_chain_release_buffer(SwapChain *chain, Allocation *buffer)
{
    allocation_release(buffer);
    chain->buffers_held--;
}

/*
 * Returns the description after ResizeBuffers. Any size or format that the presented surface shared
 * with the old back buffer follows the new one.
 */
static SwapChainDesc resized_desc(const SwapChain *chain, AllocationDesc back,
                                  uint32_t buffer_count)
{
    const AllocationDesc *old = &chain->back_buffer;
    SwapChainDesc desc = {chain->asked.effect, chain->queue->desc, back,
                          .quarter_turns = chain->quarter_turns};
    AllocationDesc *presented = &desc.presented.surface;
    const bool sideways = chain->quarter_turns % 2 == 1;
    uint32_t *across = sideways ? &presented->height : &presented->width;
    uint32_t *down = sideways ? &presented->width : &presented->height;
    if (*across == old->width && *down == old->height) {
        *across = back.width;
        *down = back.height;
    }
    presented->format = presented->format == old->format ? back.format : presented->format;
    desc.presented.buffer_count = buffer_count;
    return desc;
}

/*
 * A frame with dirty rectangles depends on its buffer's old contents, so it cannot be given a newly
 * allocated buffer.
 */
static Status wait_for_old_buffers(SwapChain *chain, Operation *operation)
{
    Context *context = chain->device->context;
    const WaitDesc wait = {!chain->updates || context->lost ||
                               !present_queue_awaits_buffer(chain->queue),
                           PRESENT_TIMEOUT_PS,
                           {&chain->queue->unbound_shrank, &context->removed}};
    if (!wait.is_satisfied && !operation_is_restarted(operation)) {
        present_queue_end_quiet(chain->queue);
    }
    return operation_wait(operation, chain->device->kernel->sim, &wait);
}

Status swap_chain_resize(SwapChain *chain, uint32_t buffer_count, uint32_t width, uint32_t height,
                         PixelFormat format, Operation *operation)
{
    Kernel *kernel = chain->device->kernel;
    if (chain->device->context->lost && !operation_is_restarted(operation)) {
        return DXGI_ERROR_DEVICE_REMOVED;
    }
    if (chain->buffers_held > 0) {
        return REFUSE(kernel->sim, DXGI_ERROR_INVALID_CALL,
                      "ResizeBuffers: the application still holds a buffer");
    }
    AllocationDesc back = chain->back_buffer;
    back.width = width ? width : back.width;
    back.height = height ? height : back.height;
    back.format = format ? format : back.format;
    buffer_count = buffer_count ? buffer_count : chain->buffer_count;
    if (buffer_count == chain->buffer_count && allocation_descs_match(&back, &chain->back_buffer)) {
        chain->needs_resize = false;
        return STATUS_SUCCESS;
    }
    const SwapChainDesc desc = resized_desc(chain, back, buffer_count);
    Status status = STATUS_SUCCESS;
    if (!operation_is_restarted(operation)) {
        status = check_desc(kernel, "ResizeBuffers", &desc);
        status = status == STATUS_SUCCESS ? device_flush(chain->device) : status;
    }
    if (status == STATUS_SUCCESS && wait_for_old_buffers(chain, operation) == STATUS_PENDING) {
        return STATUS_PENDING;
    }
    if (status == STATUS_SUCCESS) {
        status = present_queue_resize(chain->queue, &desc.presented.surface,
                                      surface_count(desc.effect, buffer_count));
    }
    if (status == STATUS_SUCCESS) {
        release_back_buffers(chain);
        chain->back_buffer = back;
        chain->buffer_count = buffer_count;
        chain->needs_resize = false;
    }
    return status;
}

static void restart_flipping(SwapChain *chain, bool fullscreen)
{
    chain->fullscreen = fullscreen;
    chain->statistics_disjoint = true;
    present_queue_stop_flipping(chain->queue);
    callback_invoke(chain->queue->changed);
}

Status swap_chain_set_fullscreen(SwapChain *chain, bool fullscreen)
{
    if (fullscreen != chain->asked.fullscreen) {
        chain->asked.fullscreen = fullscreen;
        chain->needs_resize = swap_effect_flips(chain->asked.effect);
        restart_flipping(chain, fullscreen);
    }
    return chain->device->context->lost ? DXGI_ERROR_DEVICE_REMOVED : STATUS_SUCCESS;
}

void swap_chain_set_path(SwapChain *chain, bool copies, bool fullscreen)
{
    chain->effect = swap_effect_of(copies, swap_effect_keeps_contents(chain->effect));
    if (fullscreen != chain->fullscreen) {
        restart_flipping(chain, fullscreen);
    }
}

/* A frame generator has buffers of its own, so the chain may grow by a set for each frame. */
void swap_chain_set_modes(SwapChain *chain, DriverModes modes)
{
    PresentQueueDesc *presented = &chain->queue->desc;
    chain->modes = modes;
    if (format_is_yuv(presented->surface.format)) {
        chain->modes.group_frames = 0;
    } else if (modes.group_frames > 1) {
        presented->buffer_limit =
            MIN(MAX(presented->buffer_limit, presented->buffer_count * modes.group_frames),
                MAX_BUFFERS);
    }
}

Status swap_chain_set_frame_latency(SwapChain *chain, uint32_t frames)
{
    if (!(chain->flags & SWAP_CHAIN_WAITABLE) || frames < 1 || frames > MAX_FRAME_LATENCY) {
        return REFUSE(chain->device->kernel->sim, DXGI_ERROR_INVALID_CALL,
                      "SetMaximumFrameLatency: give 1 to %d, to a chain with the waitable object",
                      MAX_FRAME_LATENCY);
    }
    present_queue_set_frame_latency(chain->queue, frames);
    return STATUS_SUCCESS;
}

Status swap_chain_waitable(SwapChain *chain, Event **event)
{
    if (!(chain->flags & SWAP_CHAIN_WAITABLE)) {
        return REFUSE(chain->device->kernel->sim, DXGI_ERROR_INVALID_CALL,
                      "GetFrameLatencyWaitableObject: the chain was made without it");
    }
    *event = &chain->queue->has_room;
    return STATUS_SUCCESS;
}

Status swap_chain_statistics(SwapChain *chain, FrameStatistics *statistics)
{
    const PresentQueue *queue = chain->queue;
    const FrameRecord *last = &queue->account.previous;
    *statistics = (FrameStatistics){0};
    if (chain->statistics_disjoint) {
        chain->statistics_disjoint = false;
        return DXGI_ERROR_FRAME_STATISTICS_DISJOINT;
    }
    if (swap_effect_flips(chain->effect) || chain->fullscreen) {
        flip_queue_poll(queue->display);
        *statistics =
            (FrameStatistics){queue->account.has_previous ? last->number + 1 : 0, last->refresh,
                              queue->display->status.refresh, queue->display->status.vblank_ps};
    }
    return STATUS_SUCCESS;
}
