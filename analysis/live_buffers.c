#include "analysis/live_buffers.h"

#include <string.h>

#include "analysis/run_state.h"
#include "sim/pixel/yuv.h"

static const Frame *frame_in(const List *frames, const Allocation *buffer)
{
    LIST_FOR_EACH(Frame, frame, frames, link) {
        if (allocation_root(frame->surface) == buffer) {
            return frame;
        }
    }
    return NULL;
}

static const Frame *frame_of(const PresentQueue *queue, const Allocation *buffer)
{
    const Frame *found = frame_in(&queue->frames, buffer);
    found = found ? found : frame_in(&queue->flipping, buffer);
    found = !found && queue->building && allocation_root(queue->building->surface) == buffer
                ? queue->building
                : found;
    return !found && queue->current && allocation_root(queue->current->surface) == buffer
               ? queue->current
               : found;
}

static const Frame *next_to_render(const PresentQueue *queue)
{
    LIST_FOR_EACH(Frame, frame, &queue->frames, link) {
        if (frame->record.gpu_done_ps == NEVER_PS) {
            return frame;
        }
    }
    return queue->building;
}

static bool holds(const Allocation *buffer, uint64_t address)
{
    return range_is_placed(&buffer->storage) &&
           address - buffer->storage.address < buffer->info.size_bytes;
}

/* The hardware is asked first, because the driver learns of a change only at the next interrupt. */
static BufferUse use_of(const Machine *machine, uint32_t monitor, const PresentQueue *queue,
                        const Allocation *buffer)
{
    const CommandProcessor *cp =
        &machine->cards[machine->desktop.outputs[monitor].card]->nodes[NODE_GRAPHICS];
    const Surface *bound = cp->executor.state.surfaces;
    const Frame *frame = frame_of(queue, buffer);
    const bool is_busy = cp->busy_engine != ENGINE_COMMAND;
    for (uint32_t plane = 0; plane < PLANE_COUNT; plane++) {
        if (holds(buffer, machine_head(machine, monitor)->setups[plane].surface.address)) {
            return BUFFER_ON_SCREEN;
        }
    }
    if ((is_busy && holds(buffer, bound[SLOT_TARGET].address)) ||
        (frame && frame == next_to_render(queue))) {
        return BUFFER_RENDERING;
    }
    if (frame && frame->record.gpu_done_ps == NEVER_PS) {
        return BUFFER_NEXT_TO_RENDER;
    }
    if (frame && frame == queue->current && queue->desc.stream && !queue->independent) {
        return BUFFER_COMPOSED;
    }
    for (uint32_t i = 0; i < queue->buffers.spare_count; i++) {
        if (queue->buffers.spares[i] == buffer) {
            return BUFFER_FREE;
        }
    }
    return frame && frame->record.fate == FRAME_PENDING ? BUFFER_QUEUED : BUFFER_IDLE;
}

static BufferState state_of(const Machine *machine, uint32_t monitor, const PresentQueue *queue,
                            const Allocation *buffer)
{
    BufferState state = {use_of(machine, monitor, queue, buffer),
                         .is_resident = range_is_placed(&buffer->storage),
                         .card = machine->desktop.outputs[monitor].card,
                         .surface = allocation_surface(&buffer->info, buffer->storage.address)};
    const Frame *frame = frame_of(queue, buffer);
    if (frame && frame->record.stream && state.use != BUFFER_FREE && state.use != BUFFER_IDLE) {
        state.has_frame = true;
        state.frame = frame == queue->building ? queue->presented : frame->record.number;
    }
    return state;
}

static ChainBuffers chain_buffers(const Machine *machine, uint32_t monitor, const SwapChain *chain)
{
    const BufferSet *set = &chain->queue->buffers;
    ChainBuffers list = {0};
    if (swap_chain_presents_by_blt(chain) && chain->copy_source) {
        list.buffers[list.count++] = state_of(machine, monitor, chain->queue, chain->copy_source);
        list.buffers[0].is_copy_source = true;
    }
    for (uint32_t i = 0; i < set->count; i++) {
        list.buffers[list.count++] = state_of(machine, monitor, chain->queue, set->buffers[i]);
    }
    return list;
}

ChainBuffers run_stream_buffers(const Run *run, const StreamInfo *stream)
{
    return chain_buffers(run->machine, stream->output, run_find_window(run, stream->index)->chain);
}

ChainBuffers run_compositor_buffers(const Run *run, uint32_t monitor)
{
    const Machine *machine = run->machine;
    return chain_buffers(machine, monitor, machine->desktop.outputs[monitor].compositor.chain);
}

static void sample_row(const ColorConverter *converter, const SurfaceView *view, uint32_t y,
                       uint8_t *row)
{
    uint8_t picked[THUMBNAIL_WIDTH * 8];
    const YuvConverter yuv =
        format_is_yuv(view->format) ? yuv_converter(view->yuv_flags, false) : (YuvConverter){0};
    for (size_t i = 0; i < THUMBNAIL_WIDTH; i++) {
        const uint32_t x = low_dword((2 * i + 1) * view->width / (2 * (size_t)THUMBNAIL_WIDTH));
        if (format_is_yuv(view->format)) {
            yuv_read_row(&yuv, view, x, y, 1, row + 4 * i);
        } else {
            memcpy(picked + i * view->pixel_bytes,
                   view_row(view, y) + (size_t)x * view->pixel_bytes, view->pixel_bytes);
        }
    }
    if (!format_is_yuv(view->format)) {
        color_convert(converter, row, picked, THUMBNAIL_WIDTH);
    }
}

bool run_read_thumbnail(const Run *run, const BufferState *buffer, Thumbnail *thumbnail)
{
    Memory *memory = &run->machine->cards[buffer->card]->fabric.memory;
    const Surface *surface = &buffer->surface;
    SurfaceView view;
    if (!buffer->is_resident ||
        surface_view(memory, surface, surface_rect(surface), &view) != SURFACE_OK) {
        return false;
    }
    pixel_queue_admit(&memory->pixels, view_range(&view), false);
    if (!format_is_yuv(view.format)) {
        color_converter_select(&thumbnail->converter, view.format, FORMAT_B8G8R8A8, false);
    }
    for (uint32_t y = 0; y < THUMBNAIL_HEIGHT; y++) {
        sample_row(&thumbnail->converter, &view, (2 * y + 1) * view.height / (2 * THUMBNAIL_HEIGHT),
                   thumbnail->rows[y]);
    }
    return true;
}
