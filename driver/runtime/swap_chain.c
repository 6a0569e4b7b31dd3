#include "driver/runtime/swap_chain.h"

#include <stdlib.h>

/* One being composed, one ready, one being written. */
enum {
    MIN_SHARED_SURFACES = 3
};

Status swap_chain_create(Device *device, SwapModel model, const PresentQueueDesc *desc,
                         SwapChain **chain)
{
    const uint32_t fewest = model == SWAP_FLIP ? MIN_FLIP_BUFFERS : 1;
    if (desc->buffer_count < fewest || MAX(desc->buffer_count, desc->buffer_limit) > MAX_BUFFERS) {
        return REFUSE(device->kernel->sim, DXGI_ERROR_INVALID_CALL,
                      "CreateSwapChain: this swap effect takes %u to %d buffers", fewest,
                      MAX_BUFFERS);
    }
    PresentQueueDesc buffers = *desc;
    if (model == SWAP_COPY) {
        buffers.buffer_count = MAX(desc->buffer_count, MIN_SHARED_SURFACES);
    }
    SwapChain *made = calloc(1, sizeof *made);
    const Status status =
        made ? present_queue_create(device->kernel, &buffers, &made->queue) : STATUS_NO_MEMORY;
    if (status != STATUS_SUCCESS) {
        free(made);
        return status;
    }
    made->device = device;
    made->model = model;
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

Status swap_chain_back_buffer(SwapChain *chain, Allocation **buffer)
{
    Status status = STATUS_SUCCESS;
    if (chain->model == SWAP_COPY) {
        if (!chain->copy_source) {
            status = allocation_create(&chain->device->kernel->memory, &chain->queue->desc.surface,
                                       &chain->copy_source);
        }
        *buffer = chain->copy_source;
        return status;
    }
    Frame *frame = NULL;
    status = present_queue_building(chain->queue, &frame);
    *buffer = frame ? frame->surface : NULL;
    return status;
}

static Status copy_into(SwapChain *chain, Frame *frame)
{
    Allocation *source = NULL;
    const Status status = swap_chain_back_buffer(chain, &source);
    frame->copied = true;
    return status == STATUS_SUCCESS
               ? context_present_copy(chain->device->context, source, frame->surface)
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
    if (status == STATUS_SUCCESS && chain->model == SWAP_COPY) {
        status = copy_into(chain, frame);
    }
    return status == STATUS_SUCCESS ? frame_seal(frame, chain->device->context, complete_ps)
                                    : status;
}

Status swap_chain_present(SwapChain *chain, const PresentArgs *args)
{
    Sim *sim = chain->device->kernel->sim;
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
