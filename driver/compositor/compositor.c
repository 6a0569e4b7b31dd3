#include "driver/compositor/compositor.h"

#include "driver/compositor/scene.h"

static bool composition_in_flight(const Compositor *compositor)
{
    return compositor->chain->queue->outstanding > 0;
}

/* A window that has the display hides nothing until it has flipped a frame of its own. */
static bool is_bypassed(const Compositor *compositor)
{
    const Frame *frame = compositor->direct ? compositor->direct->chain->queue->current : NULL;
    const FlipQueue *display = compositor->display;
    return frame && &frame->flip == (display->pending ? display->pending : display->shown);
}

static PresentMode mode_if_scanned(const Window *window)
{
    return window->policy == WINDOW_EXCLUSIVE ? PRESENT_MODE_LEGACY_FLIP
                                              : PRESENT_MODE_INDEPENDENT_FLIP;
}

static void announce_path(Compositor *compositor, Window *window, const char *refusal)
{
    const PresentMode composed = window->chain->model == SWAP_COPY ? PRESENT_MODE_COMPOSED_COPY_GPU
                                                                   : PRESENT_MODE_COMPOSED_FLIP;
    const PathRecord path = {window->chain->queue->desc.stream,
                             refusal ? composed : mode_if_scanned(window), refusal};
    if (path.stream && (path.mode != window->path.mode || path.refusal != window->path.refusal)) {
        window->path = path;
        sim_emit(compositor->kernel->sim, (ProbeEvent){PROBE_PATH, .path = &path});
    }
}

static void demote(Compositor *compositor)
{
    if (compositor->direct) {
        present_queue_set_display(compositor->direct->chain->queue, NULL, PRESENT_MODE_OTHER);
        compositor->direct = NULL;
    }
}

/*
 * Demotion is at once. Promotion waits until the screen is up to date, so that no frame overtakes
 * a composed one and nothing stale stays up if the application has stopped presenting.
 */
static void choose_path(Compositor *compositor)
{
    Window *chosen = NULL;
    LIST_FOR_EACH(Window, window, &compositor->windows, link) {
        const char *refusal = scene_direct_flip_refusal(compositor, window);
        announce_path(compositor, window, refusal);
        chosen = refusal ? chosen : window;
    }
    if (chosen && chosen == compositor->direct) {
        chosen->chain->queue->display_mode = mode_if_scanned(chosen);
        compositor->dirty &= !is_bypassed(compositor);
        return;
    }
    demote(compositor);
    if (chosen && !compositor->dirty && !composition_in_flight(compositor)) {
        compositor->direct = chosen;
        present_queue_set_display(chosen->chain->queue, compositor->display,
                                  mode_if_scanned(chosen));
    }
}

static void settle_composed_frames(Compositor *compositor, const FrameRecord *composition)
{
    for (Frame *frame; (frame = LIST_POP(&compositor->composing, Frame, link));) {
        if (composition && composition->fate == FRAME_DISPLAYED) {
            frame_displayed(frame, composition->displayed_ps, composition->refresh);
        }
        frame_release_taken(frame);
    }
}

static void composition_retired(void *context, const FrameRecord *record)
{
    settle_composed_frames(context, record);
}

/* A hidden window's frames are dropped, but at the pace at which they would have shown. */
static void take_ready_frames(Compositor *compositor)
{
    const uint64_t refresh = flip_queue_next_refresh(compositor->display);
    const Window *backdrop = scene_backdrop(compositor);
    const bool bypassed = is_bypassed(compositor);
    bool hidden = bypassed || backdrop;
    LIST_FOR_EACH(Window, window, &compositor->windows, link) {
        hidden &= bypassed || window != backdrop;
        Frame *frame =
            window == compositor->direct ? NULL : present_queue_peek(window->chain->queue);
        if (!frame || !frame_is_due(frame, refresh)) {
            continue;
        }
        frame_take(frame, refresh);
        if (hidden) {
            frame_release_taken(frame);
        } else {
            list_append(&compositor->composing, &frame->link);
            compositor->dirty = true;
        }
    }
}

static Status compose(Compositor *compositor)
{
    Allocation *target = NULL;
    Status status = swap_chain_back_buffer(compositor->chain, &target);
    if (status == STATUS_SUCCESS) {
        status = scene_draw(compositor, target);
    }
    compositor->dirty = false;
    compositor->kernel->sim->counters.compositions++;
    return status == STATUS_SUCCESS
               ? swap_chain_present(compositor->chain, &(PresentArgs){.sync_interval = 1})
               : status;
}

static void wake(void *context)
{
    Compositor *compositor = context;
    /* The cut-off is exact: a fence counts even if its interrupt is still on the way. */
    contexts_poll(&compositor->kernel->scheduler);
    flip_queue_poll(compositor->display);
    choose_path(compositor);
    if (!is_bypassed(compositor) &&
        (composition_in_flight(compositor) || compositor->display->pending)) {
        return;
    }
    take_ready_frames(compositor);
    if (is_bypassed(compositor) || !compositor->dirty) {
        return;
    }
    demote(compositor);
    Error error;
    if (!status_check(compose(compositor), "the compositor", &error)) {
        sim_fail(compositor->kernel->sim, &error);
    }
}

static void display_changed(void *context, bool vblank)
{
    Compositor *compositor = context;
    const double delay_us = compositor->kernel->sim->settings.compositor_latch_delay_us;
    if (vblank) {
        timer_arm_by(&compositor->wake,
                     compositor->display->status.vblank_ps + to_ps(delay_us, PS_PER_US));
    }
}

Status compositor_init(Compositor *compositor, Kernel *kernel)
{
    *compositor = (Compositor){
        .kernel = kernel,
        .display = &kernel->source,
        .listener = {.notify = display_changed, .context = compositor},
    };
    list_init(&compositor->windows);
    list_init(&compositor->composing);
    timer_init(&compositor->wake, kernel->sim, wake, compositor);
    const Rect screen = flip_queue_screen(compositor->display);
    const PresentQueueDesc primaries = {
        .surface = {rect_width(screen), rect_height(screen), .format = FORMAT_B8G8R8X8},
        .buffer_count = MIN_FLIP_BUFFERS,
        .retired = composition_retired,
        .context = compositor,
    };
    Status status = device_create(kernel, PRIORITY_COMPOSITOR, &compositor->device);
    if (status == STATUS_SUCCESS) {
        status = swap_chain_create(compositor->device,
                                   &(SwapChainDesc){SWAP_FLIP, .presented = primaries},
                                   &compositor->chain);
    }
    if (status == STATUS_SUCCESS) {
        present_queue_set_display(compositor->chain->queue, compositor->display,
                                  PRESENT_MODE_LEGACY_FLIP);
        list_append(&compositor->display->listeners, &compositor->listener.link);
    }
    return status;
}

void compositor_fini(Compositor *compositor)
{
    timer_cancel(&compositor->wake);
    list_remove(&compositor->listener.link);
    settle_composed_frames(compositor, NULL);
    swap_chain_destroy(compositor->chain);
    device_destroy(compositor->device);
}

void compositor_add_window(Compositor *compositor, Window *window, bool on_top)
{
    (on_top ? list_append : list_prepend)(&compositor->windows, &window->link);
    compositor_window_changed(compositor, window);
}

void compositor_remove_window(Compositor *compositor, Window *window)
{
    if (window == compositor->direct) {
        demote(compositor);
    }
    list_remove(&window->link);
    compositor_window_changed(compositor, window);
}

void compositor_window_changed(Compositor *compositor, const Window *window)
{
    compositor->dirty |= window_has_picture(window);
    choose_path(compositor);
}
