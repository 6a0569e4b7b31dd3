#include "driver/handles/window_chain.h"

static Host *host_of(const WindowChain *chain)
{
    return chain->object->host;
}

/*
 * Returns the window's Present number for the last of a chain's first `frames` frames, or 0 if
 * `frames` is 0.
 */
static uint64_t present_number(const WindowChain *chain, uint64_t frames)
{
    return frames > 0 ? chain->present_numbers[(frames - 1) % MAX_FRAME_LATENCY] : 0;
}

static bool is_sibling(const WindowChain *chain, const WindowChain *other)
{
    return other != chain && other->window == chain->window && other->on_desktop.chain;
}

/* The host lists its chains bottom first. This puts one just above the others of its window. */
static void stack_above_siblings(WindowChain *chain)
{
    List *chains = &host_of(chain)->window_chains;
    WindowChain *top = LIST_LAST(chains, WindowChain, link);
    while (top && !is_sibling(chain, top)) {
        top = LIST_PREVIOUS(chains, top, WindowChain, link);
    }
    if (!top || LIST_NEXT(chains, top, WindowChain, link) == chain) {
        return;
    }
    list_remove(&chain->link);
    list_insert_before(top->link.next, &chain->link);
    for (WindowChain *above = chain; above; above = LIST_NEXT(chains, above, WindowChain, link)) {
        if (above->on_desktop.compositor) {
            compositor_restack_window(above->on_desktop.compositor, &above->on_desktop, true);
        }
    }
}

static void restack(void *context)
{
    WindowChain *chain = context;
    List *chains = &host_of(chain)->window_chains;
    LIST_FOR_EACH(WindowChain, other, chains, link) {
        if (is_sibling(chain, other) && other->rendered_number > chain->rendered_number) {
            return;
        }
    }
    stack_above_siblings(chain);
    LIST_FOR_EACH_SAFE(WindowChain, other, chains, link) {
        if (is_sibling(chain, other) &&
            present_number(other, other->presented_frames) < chain->rendered_number) {
            callback_invoke(other->covered);
        }
    }
}

static void frame_rendered(void *context)
{
    WindowChain *chain = context;
    chain->rendered_frames++;
    chain->rendered_number = present_number(chain, chain->rendered_frames);
    if (chain->window->chain_count > 1) {
        timer_arm_by(&chain->restack, sim_now_ps(host_of(chain)->sim));
    }
}

static void frame_retired(void *context, const FrameRecord *record)
{
    const Caller *caller = ((const WindowChain *)context)->caller;
    if (caller->frame_retired) {
        caller->frame_retired(caller->context, record);
    }
}

Status window_chain_present(WindowChain *chain, Allocation *source, PresentArgs args,
                            Operation *operation)
{
    SwapChain *swap_chain = chain->on_desktop.chain;
    const Status status = source ? swap_chain_present_from(swap_chain, source, &args, operation)
                                 : swap_chain_present(swap_chain, &args, operation);
    if ((status == STATUS_SUCCESS || status == DXGI_STATUS_OCCLUDED) &&
        !(args.flags & PRESENT_TEST)) {
        chain->present_numbers[chain->presented_frames++ % MAX_FRAME_LATENCY] =
            ++chain->window->present_count;
    }
    return status;
}

bool window_chain_has_visible_sibling(const WindowChain *chain)
{
    LIST_FOR_EACH(WindowChain, other, &host_of(chain)->window_chains, link) {
        if (is_sibling(chain, other) && other->on_desktop.planned.role != ROLE_ABSENT &&
            !other->on_desktop.chain->queue->occluded) {
            return true;
        }
    }
    return false;
}

bool window_chain_covers_another(const WindowChain *chain)
{
    return chain->on_desktop.chain && chain->presented_frames > 0 &&
           chain->window->chain_count > 1 &&
           present_number(chain, chain->presented_frames) == chain->window->present_count;
}

void window_chain_init(WindowChain *chain)
{
    timer_init(&chain->restack, host_of(chain)->sim, restack, chain);
    object_hold(&chain->window->object);
    chain->window->chain_count++;
    list_append(&host_of(chain)->window_chains, &chain->link);
}

void window_chain_fini(WindowChain *chain)
{
    window_chain_close(chain);
    list_remove(&chain->link);
    chain->window->chain_count--;
    object_drop_hold(&chain->window->object);
}

static bool add_stream(WindowChain *chain, const char *runtime)
{
    const Host *host = host_of(chain);
    const Caller *caller = chain->caller;
    if (caller->spare_stream && *caller->spare_stream) {
        chain->stream = *caller->spare_stream;
        chain->stream->runtime = runtime;
        chain->stream->output = chain->output;
        *caller->spare_stream = NULL;
        return true;
    }
    const StreamInfo stream = {.application = caller->name,
                               runtime,
                               caller->process_id,
                               host->streams->count + 1,
                               sim_now_ps(host->sim),
                               NEVER_PS,
                               .output = chain->output};
    chain->stream = caller->is_scenery ? NULL : stream_table_add(host->streams, &stream);
    return chain->stream || caller->is_scenery;
}

static Status create_swap_chain(WindowChain *chain, Device *device, uint32_t output,
                                SwapChainDesc desc, SwapChain **made)
{
    desc.presented.rendered = frame_rendered;
    desc.presented.retired = frame_retired;
    desc.presented.context = chain;
    desc.presented.source = host_of(chain)->desktop->outputs[output].head;
    return swap_chain_create(device, &desc, made);
}

/* The stream is added last, so that a refused swap chain is not reported. */
Status window_chain_open(WindowChain *chain, Device *device, SwapChainDesc desc,
                         const char *runtime)
{
    const Status status =
        create_swap_chain(chain, device, chain->output, desc, &chain->on_desktop.chain);
    if (status != STATUS_SUCCESS) {
        return status;
    }
    if (!add_stream(chain, runtime)) {
        window_chain_close(chain);
        return STATUS_NO_MEMORY;
    }
    chain->on_desktop.chain->queue->desc.stream = chain->stream;
    return STATUS_SUCCESS;
}

Rect window_chain_rect(const WindowChain *chain)
{
    return chain->path.is_exclusive ? output_rect(&host_of(chain)->desktop->outputs[chain->output])
                                    : chain->window->rect;
}

/*
 * Sizes the compositor's window to window_chain_rect(), and returns that rectangle's top left
 * corner.
 */
static Point fit(WindowChain *chain)
{
    const Rect rect = window_chain_rect(chain);
    chain->on_desktop.width = rect_width(rect);
    chain->on_desktop.height = rect_height(rect);
    return (Point){rect.left, rect.top};
}

void window_chain_show(WindowChain *chain)
{
    virtual_desktop_add_window(host_of(chain)->desktop, chain->output, &chain->on_desktop,
                               fit(chain));
    stack_above_siblings(chain);
}

void window_chain_place(WindowChain *chain)
{
    virtual_desktop_move_window(&chain->on_desktop, fit(chain));
}

void window_chains_follow(const AppWindow *window)
{
    LIST_FOR_EACH(WindowChain, chain, &window->object.host->window_chains, link) {
        if (chain->window == window && chain->on_desktop.compositor) {
            window_chain_place(chain);
        }
    }
}

void window_chain_close(WindowChain *chain)
{
    if (!chain->on_desktop.chain) {
        return;
    }
    device_flush(chain->on_desktop.chain->device);
    virtual_desktop_close_window(&chain->on_desktop);
    timer_cancel(&chain->restack);
    if (chain->stream) {
        chain->stream->closes_ps = sim_now_ps(host_of(chain)->sim);
    }
}

Status window_chain_move(WindowChain *chain, uint32_t output, SwapChainDesc desc)
{
    const SwapChain *old = chain->on_desktop.chain;
    SwapChain *made = NULL;
    desc.presented.stream = chain->stream;
    const Status status = create_swap_chain(chain, old->device, output, desc, &made);
    if (status != STATUS_SUCCESS) {
        return status;
    }
    made->queue->presented = old->queue->presented;
    present_queue_set_frame_latency(made->queue, old->queue->frame_latency);
    window_chain_close(chain);
    chain->on_desktop.chain = made;
    chain->output = output;
    chain->rendered_frames = chain->presented_frames;
    if (chain->stream) {
        chain->stream->closes_ps = NEVER_PS;
        chain->stream->output = output;
    }
    window_chain_show(chain);
    return STATUS_SUCCESS;
}

static const WhatIf *what_if_of(const WindowChain *chain)
{
    static const WhatIf none;
    return chain->caller->is_scenery ? &none : &host_of(chain)->what_if;
}

WindowPath window_chain_path(const WindowChain *chain)
{
    return what_if_of(chain)->sets_path ? what_if_of(chain)->path : chain->path;
}

void window_chain_follow_path(WindowChain *chain, bool copies)
{
    Window *window = &chain->on_desktop;
    WindowPath path = window_chain_path(chain);
    path.copies = copies;
    swap_chain_set_modes(window->chain, what_if_of(chain)->modes);
    if (path.is_exclusive != window->chain->fullscreen || path.policy != window->policy ||
        path.copies == swap_effect_flips(window->chain->effect)) {
        window_set_path(window, path);
    }
}

ForcedSync window_chain_forced_sync(const WindowChain *chain)
{
    return what_if_of(chain)->sync;
}
