/* Present, with and without rectangles. */
#include "driver/d3d9/chain.h"
#include "driver/runtime/blt.h"

typedef struct PresentCall {
    const FsRect *source_rect, *target_rect;
    FsWindow window;
    uint32_t flags;
} PresentCall;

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
    Allocation *next = NULL;
    Status status = swap_chain_back_buffer(chain_dxgi(chain), &next);
    if (status == STATUS_SUCCESS) {
        status = device_blt(chain->device->gpu, &(BltArgs){surface, allocation_rect(surface), next,
                                                           .target_rect = allocation_rect(next)});
    }
    return status == STATUS_SUCCESS
               ? window_chain_present(&chain->in_window, NULL, *args, operation)
               : status;
}

/* Returns the device's chain that last presented to this one's window, which may be this one. */
static const Chain *last_presenter(const Chain *chain)
{
    LIST_FOR_EACH(WindowChain, in_window, &chain->object.host->window_chains, link) {
        const Chain *other = chain_of_device(in_window, chain->device);
        if (other && in_window->window == chain->in_window.window &&
            window_chain_covers_another(in_window)) {
            return other;
        }
    }
    return chain;
}

/* Starts the canvas as a copy of what the window was last given, or else black. */
static Status open_canvas(Chain *chain, Rect client)
{
    const PresentQueue *queue = chain_dxgi(last_presenter(chain))->queue;
    const Frame *last = present_queue_last_presented(queue);
    storage_free(&chain->canvas);
    chain->canvas = storage_of((Layout){d3d_format(FS_FORMAT_X8R8G8B8, false), rect_width(client),
                                        rect_height(client), .depth = 1});
    if (storage_add_video(&chain->canvas, chain->device, ALLOCATION_NORMAL) != FS_OK) {
        return STATUS_NO_MEMORY;
    }
    return last ? device_blt(chain->device->gpu,
                             &(BltArgs){last->surface, allocation_rect(last->surface),
                                        chain->canvas.video, .target_rect = client})
                : device_fill(chain->device->gpu, chain->canvas.video, client, 0);
}

/* The edges of a rectangle along one axis. */
typedef struct Edges {
    int32_t start, end;
} Edges;

/* Where an edge of a clipped target rectangle falls in the source, to the nearest pixel. */
static int32_t edge_in_source(int32_t edge, Edges target, Edges source)
{
    const int64_t length = (int64_t)target.end - target.start;
    return source.start +
           (int32_t)((((int64_t)edge - target.start) * (source.end - source.start) + length / 2) /
                     length);
}

/* What is visible may be less than one pixel of the source. It then shows the one at its centre. */
static Edges visible_in_source(Edges visible, Edges target, Edges source)
{
    const Edges part = {edge_in_source(visible.start, target, source),
                        edge_in_source(visible.end, target, source)};
    const int64_t centre = ((int64_t)visible.start + visible.end) / 2 - target.start;
    const int32_t pixel = source.start + (int32_t)(centre * (source.end - source.start) /
                                                   ((int64_t)target.end - target.start));
    return part.start < part.end ? part : (Edges){pixel, pixel + 1};
}

static Status paint_canvas(Chain *chain, Allocation *back, const PresentCall *call)
{
    const Rect window = window_chain_rect(&chain->in_window);
    const Rect client = rect_at(0, 0, rect_width(window), rect_height(window));
    const Rect all = allocation_rect(back);
    const Rect from =
        call->source_rect ? rect_intersection(rect_from(call->source_rect), all) : all;
    const Rect to = call->target_rect ? rect_from(call->target_rect) : client;
    const Rect visible = rect_intersection(to, client);
    const bool is_current = chain->canvas.video && last_presenter(chain) == chain &&
                            rects_equal(storage_rect(&chain->canvas), client);
    const Status status = is_current ? STATUS_SUCCESS : open_canvas(chain, client);
    if (status != STATUS_SUCCESS || rect_is_empty(from) || rect_is_empty(visible)) {
        return status;
    }
    const Edges x = visible_in_source((Edges){visible.left, visible.right},
                                      (Edges){to.left, to.right}, (Edges){from.left, from.right});
    const Edges y = visible_in_source((Edges){visible.top, visible.bottom},
                                      (Edges){to.top, to.bottom}, (Edges){from.top, from.bottom});
    const Rect part = {x.start, y.start, x.end, y.end};
    return device_blt(chain->device->gpu,
                      &(BltArgs){back, part, chain->canvas.video, .target_rect = visible});
}

static bool has_rects(const PresentCall *call)
{
    return call->source_rect || call->target_rect;
}

static const char *refusal_of(const Chain *chain, const PresentCall *call)
{
    const FsPresentParameters *given = &chain->parameters;
    const AppWindow *window = object_find(call->window, OBJECT_WINDOW);
    const bool copies = given->swap_effect == FS_SWAP_COPY ||
                        (given->windowed && given->swap_effect != FS_SWAP_FLIPEX);
    if (has_a_locked_buffer(chain) || chain->device->in_scene ||
        call->flags & ~(uint32_t)FS_PRESENT_DONOTWAIT) {
        return "end the scene, unlock the back buffers, and give known flags";
    }
    if (call->window && (!window || window->object.host != chain->object.host)) {
        return "give a window of this machine";
    }
    return !copies && (has_rects(call) ||
                       (given->windowed && window && window != chain->in_window.window))
               ? "rectangles and other windows need COPY, or a window without FLIPEX"
               : NULL;
}

/* The frame is the back buffer of `chain`, and goes out through `outlet`. */
static Status begin_frame(Chain *chain, Chain *outlet, const PresentCall *call)
{
    outlet->presenting = (PresentArgs){sync_interval_of(chain->parameters.presentation_interval),
                                       .flags = call->flags ? PRESENT_DO_NOT_WAIT : 0,
                                       .forced = window_chain_forced_sync(&outlet->in_window)};
    window_chain_follow_path(&outlet->in_window, !chain_flips(outlet));
    if (!has_rects(call)) {
        storage_free(&outlet->canvas);
    } else if (call->flags && swap_chain_is_busy(chain_dxgi(outlet))) {
        return DXGI_ERROR_WAS_STILL_DRAWING;
    }
    Status status = chain->buffers[0]->lender && (has_rects(call) || outlet != chain)
                        ? chain_stop_lending(chain)
                        : STATUS_SUCCESS;
    if (status == STATUS_SUCCESS && has_rects(call)) {
        status = paint_canvas(outlet, storage_allocation(&chain->buffers[0]->storage), call);
    }
    return status == STATUS_SUCCESS ? chain_follow_window(outlet) : status;
}

static Status send_frame(Chain *chain, Chain *outlet, const PresentCall *call, Operation *operation)
{
    const Resource *back = chain->buffers[0];
    Status status = operation->is_restarted ? STATUS_SUCCESS : begin_frame(chain, outlet, call);
    if (status != STATUS_SUCCESS) {
        return status;
    }
    if (back->lender) {
        return window_chain_present(&chain->in_window, NULL, chain->presenting, operation);
    }
    status = present_own_surface(
        outlet, storage_allocation(outlet->canvas.video ? &outlet->canvas : &back->storage),
        &outlet->presenting, operation);
    if (result_of(status) == FS_OK) {
        rotate(chain);
    }
    return status;
}

/* In full screen Windows ignores another window. */
static FsResult present(Chain *chain, const PresentCall *call, Operation *operation)
{
    const D3dDevice *device = chain->device;
    if (d3d_device_is_lost(device) || !chain_dxgi(chain)) {
        return lost_result(device);
    }
    chain_drop_closed_guests(chain);
    Chain *outlet = chain;
    FsResult result = refuse(device->object.host, "Present", refusal_of(chain, call));
    if (result == FS_OK && call->window && chain->parameters.windowed) {
        result = chain_for_window(chain, object_find(call->window, OBJECT_WINDOW), &outlet);
    }
    result = result ? result : result_of(send_frame(chain, outlet, call, operation));
    if (d3d_device_is_lost(device)) {
        return lost_result(device);
    }
    return result == FS_OK && d3d_device_is_in_background(device) ? FS_PRESENT_OCCLUDED : result;
}

FsResult core_present_rects(FsDevice device, const FsRect *source_rect, const FsRect *target_rect,
                            FsWindow window, uint32_t flags, Operation *operation)
{
    const D3dDevice *self = d3d_device_find(device);
    const PresentCall call = {source_rect, target_rect, window, flags};
    FsResult result = self ? FS_OK : FS_ERR_INVALIDCALL;
    /* An adapter group presents on all of its heads or on none. */
    for (uint32_t head = 1; result == FS_OK && head < self->head_count; head++) {
        if (!d3d_device_is_lost(self)) {
            result = refuse(self->object.host, "Present", refusal_of(self->chains[head], &call));
        }
    }
    for (uint32_t head = operation->stage;
         (result == FS_OK || result == FS_PRESENT_OCCLUDED) && head < self->head_count; head++) {
        operation->stage = head;
        result =
            self->chains[head] ? present(self->chains[head], &call, operation) : lost_result(self);
    }
    return result;
}

FsResult core_present(FsDevice device, Operation *operation)
{
    return core_present_rects(device, NULL, NULL, 0, 0, operation);
}

FsResult core_swap_chain_present_rects(FsSwapChain chain, const FsRect *source_rect,
                                       const FsRect *target_rect, FsWindow window, uint32_t flags,
                                       Operation *operation)
{
    Chain *self = object_find(chain, OBJECT_SWAP_CHAIN);
    return self ? present(self, &(PresentCall){source_rect, target_rect, window, flags}, operation)
                : FS_ERR_INVALIDCALL;
}

FsResult core_swap_chain_present(FsSwapChain chain, uint32_t flags, Operation *operation)
{
    return core_swap_chain_present_rects(chain, NULL, NULL, 0, flags, operation);
}
