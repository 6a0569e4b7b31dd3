#include "driver/runtime/swap_chain.h"

#include <stdlib.h>

#include "driver/ddi/blt.h"

/* One being composed, one ready, one being written. */
enum {
    MIN_SHARED_SURFACES = 3
};

static Status check_usage(Sim *sim, const SwapChainDesc *desc)
{
    const uint32_t usages = USAGE_SHADER_INPUT | USAGE_RENDER_TARGET_OUTPUT | USAGE_BACK_BUFFER |
                            USAGE_DISCARD_ON_PRESENT;
    const uint32_t bindings = BIND_SHADER_RESOURCE | BIND_RENDER_TARGET;
    if (desc->bind_flags & BIND_DEPTH_STENCIL) {
        return REFUSE(sim, DXGI_ERROR_UNSUPPORTED,
                      "CreateSwapChain: a back buffer cannot be bound as a depth-stencil");
    }
    if (desc->usage & USAGE_CPU_ACCESS || desc->back_buffer.cpu_visible ||
        desc->presented.surface.cpu_visible) {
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

static Status check_desc(Sim *sim, const SwapChainDesc *desc, const AllocationDesc *back_buffer)
{
    const PresentQueueDesc *presented = &desc->presented;
    const uint32_t fewest = desc->model == SWAP_FLIP ? MIN_FLIP_BUFFERS : 1;
    if (presented->buffer_count < fewest ||
        MAX(presented->buffer_count, presented->buffer_limit) > MAX_BUFFERS) {
        return REFUSE(sim, DXGI_ERROR_INVALID_CALL,
                      "CreateSwapChain: this swap effect takes %u to %d buffers", fewest,
                      MAX_BUFFERS);
    }
    if (desc->quarter_turns > 3 || !format_info(back_buffer->format) ||
        !format_info(presented->surface.format)) {
        return REFUSE(sim, STATUS_INVALID_PARAMETER,
                      "CreateSwapChain: a format or the rotation is unknown");
    }
    const Status status = check_usage(sim, desc);
    return status == STATUS_SUCCESS
               ? check_color_conversion(sim, "CreateSwapChain", back_buffer->format,
                                        presented->surface.format)
               : status;
}

Status swap_chain_create(Device *device, const SwapChainDesc *desc, SwapChain **chain)
{
    const AllocationDesc back_buffer =
        desc->back_buffer.format ? desc->back_buffer : desc->presented.surface;
    const Status checked = check_desc(device->kernel->sim, desc, &back_buffer);
    if (checked != STATUS_SUCCESS) {
        return checked;
    }
    PresentQueueDesc buffers = desc->presented;
    if (desc->model == SWAP_COPY) {
        buffers.buffer_count = MAX(buffers.buffer_count, MIN_SHARED_SURFACES);
    }
    SwapChain *made = calloc(1, sizeof *made);
    const Status status =
        made ? present_queue_create(device->kernel, &buffers, &made->queue) : STATUS_NO_MEMORY;
    if (status != STATUS_SUCCESS) {
        free(made);
        return status;
    }
    made->device = device;
    made->model = desc->model;
    made->back_buffer = back_buffer;
    made->quarter_turns = desc->quarter_turns;
    *chain = made;
    return STATUS_SUCCESS;
}

void swap_chain_destroy(SwapChain *chain)
{
    if (chain) {
        present_queue_close(chain->queue);
        allocation_release(chain->copy_source);
        free(chain);
    }
}

static bool presents_by_blt(const SwapChain *chain)
{
    const AllocationDesc *back = &chain->back_buffer;
    const AllocationDesc *presented = &chain->queue->desc.surface;
    return chain->model == SWAP_COPY || chain->quarter_turns != 0 ||
           back->format != presented->format || back->width != presented->width ||
           back->height != presented->height;
}

Status swap_chain_back_buffer(SwapChain *chain, Allocation **buffer)
{
    Status status = STATUS_SUCCESS;
    if (presents_by_blt(chain)) {
        if (!chain->copy_source) {
            status = allocation_create(&chain->device->kernel->memory, &chain->back_buffer,
                                       &chain->copy_source);
        }
        *buffer = chain->copy_source;
    } else {
        Frame *frame = NULL;
        status = present_queue_building(chain->queue, &frame);
        *buffer = frame ? frame->surface : NULL;
    }
    if (*buffer) {
        (*buffer)->is_back_buffer = true;
    }
    return status;
}

static Status copy_into(SwapChain *chain, Frame *frame)
{
    Allocation *source = NULL;
    const Status status = swap_chain_back_buffer(chain, &source);
    frame->copied = chain->model == SWAP_COPY;
    return status == STATUS_SUCCESS ? context_present_blt(chain->device->context, source,
                                                          frame->surface, chain->quarter_turns)
                                    : status;
}

Status swap_chain_submit_early(SwapChain *chain, uint64_t complete_ps)
{
    Frame *frame = NULL;
    Status status = present_queue_building(chain->queue, &frame);
    if (status != STATUS_SUCCESS || frame->sealed) {
        return status;
    }
    status = device_flush(chain->device);
    if (status == STATUS_SUCCESS && presents_by_blt(chain)) {
        status = copy_into(chain, frame);
    }
    return status == STATUS_SUCCESS ? frame_seal(frame, chain->device->context, complete_ps)
                                    : status;
}

Status swap_chain_present(SwapChain *chain, const PresentArgs *args)
{
    Sim *sim = chain->device->kernel->sim;
    if (chain->device->context->lost) {
        return DXGI_ERROR_DEVICE_REMOVED;
    }
    if (args->sync_interval > MAX_SYNC_INTERVAL) {
        return REFUSE(sim, DXGI_ERROR_INVALID_CALL, "Present: the sync interval is at most %d",
                      MAX_SYNC_INTERVAL);
    }
    if (args->allow_tearing && args->sync_interval != 0) {
        return REFUSE(sim, DXGI_ERROR_INVALID_CALL, "Present: tearing needs sync interval 0");
    }
    const Status status = swap_chain_submit_early(chain, 0);
    if (status == STATUS_SUCCESS) {
        present_queue_present(chain->queue, args);
    }
    return status;
}
