#include "driver/compositor/compositor.h"

#include "driver/compositor/commit.h"
#include "driver/compositor/plan.h"
#include "driver/compositor/scene.h"
#include "driver/compositor/span.h"

#define MODE_CHANGE_POLL_PS PS_PER_MS

enum {
    CROWD_WINDOWS = 32
};

static void check(Compositor *compositor, Status status)
{
    Error error;
    if (!status_check(status, "the compositor", &error)) {
        timebase_fail(compositor->kernel->sim->time, &error);
    }
}

static void report_path(Compositor *compositor, Window *window)
{
    const WindowPlan *plan = &window->planned;
    const PresentMode composed = swap_effect_flips(window->chain->effect)
                                     ? PRESENT_MODE_COMPOSED_FLIP
                                     : PRESENT_MODE_COMPOSED_COPY_GPU;
    const PathRecord path = {window->chain->queue->desc.stream,
                             plan->refusal.reason ? composed : plan->grant.mode,
                             plan->refusal.text};
    if (path.stream && plan->role != ROLE_ABSENT &&
        (path.mode != window->path.mode || path.refusal != window->path.refusal)) {
        window->path = path;
        sim_emit(compositor->kernel->sim, (ProbeEvent){PROBE_PATH, .path = &path});
    }
}

/* A window that is to lose its plane stops flipping at once. */
static void replan(Compositor *compositor)
{
    plan_windows(compositor);
    LIST_FOR_EACH(Window, window, &compositor->windows, link) {
        PresentQueue *queue = window->chain->queue;
        if (window->is_mirror) {
            continue;
        }
        report_path(compositor, window);
        span_update_mirrors(window);
        queue->occluded = window->planned.role == ROLE_HIDDEN && !span_visible_mirror(window);
        if (plan_keeps_plane(window)) {
            queue->grant.mode = window->planned.grant.mode;
        } else {
            present_queue_stop_flipping(queue);
        }
    }
}

/*
 * Cancels the queued flips of windows that have lost their plane, so that the commit can show those
 * frames instead, and plans again. It returns false if a flip can no longer be cancelled.
 */
static bool recall_flips(Compositor *compositor)
{
    for (bool again = true; again;) {
        again = false;
        LIST_FOR_EACH(Window, window, &compositor->windows, link) {
            PresentQueue *queue = window->chain->queue;
            if (!window->is_mirror && !queue->independent && !list_is_empty(&queue->flipping)) {
                if (!present_queue_recall(queue)) {
                    return false;
                }
                again = true;
            }
        }
        if (again) {
            replan(compositor);
        }
    }
    return true;
}

static bool window_needs_attention(const Window *window)
{
    const PresentQueue *queue = window->chain->queue;
    const WindowPlan *now = &window->committed;
    const WindowPlan *next = &window->planned;
    const bool altered = now->role != next->role || now->opaque != next->opaque ||
                         !rects_equal(now->rect, next->rect);
    if (window->is_mirror) {
        return altered || mirror_needs_redraw(window_as_mirror(window));
    }
    return !queue->independent &&
           (queue->outstanding > 0 || next->role == ROLE_ON_PLANE || altered);
}

static bool has_work(const Compositor *compositor)
{
    bool work = compositor->damage.count > 0 || compositor->commit.state != COMMIT_IDLE;
    uint32_t planes = 0;
    LIST_FOR_EACH(Window, window, &compositor->windows, link) {
        work |= window_needs_attention(window);
        planes |= window->planned.role == ROLE_ON_PLANE ? 1U << window->planned.grant.plane : 0;
    }
    return work || planes != compositor->window_planes;
}

static void cancel_vblank_wait(Compositor *compositor)
{
    operation_reset(&compositor->vblank_wait);
    timer_cancel(&compositor->vblank);
}

static void await_cutoff(Compositor *compositor, bool blank_just_began)
{
    const Sim *sim = compositor->kernel->sim;
    const ScanoutStatus *status = &compositor->display->status;
    const uint64_t cutoff_ps =
        status->vblank_ps + to_ps(sim->settings.compositor_latch_delay_us, PS_PER_US);
    if (status->refresh >= compositor->cutoffs_done &&
        (blank_just_began || sim_now_ps(sim) <= cutoff_ps)) {
        timer_arm_by(&compositor->cutoff, cutoff_ps);
    } else {
        cancel_vblank_wait(compositor);
        flip_queue_wait_for_vblank(compositor->display, NULL, 0, &compositor->vblank_wait);
    }
}

/* Composing waits for the cut-off. A change of planes that needs no composition does not. */
static void update(Compositor *compositor, bool at_cutoff)
{
    if (compositor->memory_epoch != compositor->kernel->memory.epoch) {
        compositor->memory_epoch = compositor->kernel->memory.epoch;
        scene_damage(compositor, flip_queue_screen(compositor->display));
    }
    flip_queue_poll(compositor->display);
    replan(compositor);
    check(compositor, device_removed_reason(compositor->device));
    check(compositor, commit_advance(compositor));
    if (compositor_is_changing_mode(compositor)) {
        return;
    }
    if (compositor->commit.state == COMMIT_IDLE && (at_cutoff || !compositor->needs_primary) &&
        recall_flips(compositor) && (at_cutoff || !compositor->needs_primary)) {
        check(compositor, commit_begin(compositor, at_cutoff));
        LIST_FOR_EACH(Window, window, &compositor->windows, link) {
            span_update_mirrors(window);
        }
    }
    if (has_work(compositor) && !compositor->vblank_wait.is_pending) {
        await_cutoff(compositor, false);
    }
}

static void cutoff_fired(void *context)
{
    Compositor *compositor = context;
    /* The cut-off is exact: a fence counts even if its interrupt is still on the way. */
    contexts_poll(&compositor->kernel->scheduler);
    flip_queue_poll(compositor->display);
    compositor->cutoffs_done = compositor->display->status.refresh + 1;
    update(compositor, true);
}

static void vblank_wait_completed(void *context)
{
    timer_arm_after(&((Compositor *)context)->vblank, 0);
}

static void vblank_fired(void *context)
{
    cancel_vblank_wait(context);
    await_cutoff(context, true);
}

static void review(void *context)
{
    update(context, false);
}

void compositor_review_soon(Compositor *compositor)
{
    timer_arm_by(&compositor->review, sim_now_ps(compositor->kernel->sim));
}

static void review_soon(void *context)
{
    compositor_review_soon(context);
}

/*
 * Planning takes a look at every window. To do it for each change of each window of a crowd would
 * cost their number squared, so there a change waits for the cut-off. Returns whether it does.
 */
static bool waits_for_cutoff(Compositor *compositor)
{
    if (compositor->window_count <= CROWD_WINDOWS || compositor_is_changing_mode(compositor)) {
        return false;
    }
    if (!compositor->vblank_wait.is_pending) {
        flip_queue_poll(compositor->display);
        await_cutoff(compositor, false);
    }
    return true;
}

static void window_queue_changed(void *context)
{
    const Window *window = context;
    if (window->planned.role == ROLE_ON_PLANE || span_is_on_other_monitor(window) ||
        !waits_for_cutoff(window->compositor)) {
        review_soon(window->compositor);
    }
}

static void display_changed(void *context)
{
    const Compositor *compositor = context;
    if (compositor->commit.state != COMMIT_IDLE) {
        review_soon(context);
    }
}

static void composition_retired(void *context, const FrameRecord *record)
{
    Compositor *compositor = context;
    LIST_FOR_EACH(Window, window, &compositor->windows, link) {
        if (window->composing && record->fate == FRAME_DISPLAYED) {
            present_queue_emit_picture(window->chain->queue, compositor->display, record->refresh);
        }
        window->composing = false;
    }
    commit_settle_frames(&compositor->commit, record);
}

static Status create_chain(Compositor *compositor, const VideoTiming *mode, SwapChain **chain)
{
    const PresentQueueDesc primaries = {
        .surface = {mode->horizontal.active, mode->vertical.active, .format = FORMAT_B8G8R8X8},
        .buffer_count = COUNT_OF(compositor->primaries),
        .retired = composition_retired,
        .context = compositor,
        .source = compositor->display->source,
    };
    /* Composing into plain buffers costs less than resolving compressed ones. */
    const SwapChainDesc desc = {SWAP_FLIP_SEQUENTIAL, .presented = primaries,
                                .compression =
                                    compositor->kernel->adapter.scans_compressed ? 0 : 1};
    const Status status = swap_chain_create(compositor->device, &desc, chain);
    if (status != STATUS_SUCCESS) {
        return status;
    }
    /*
     * Three screens must fit in video memory: the buffer that is being drawn, the one that is
     * shown, and a full-screen window to draw from.
     */
    const Kernel *kernel = compositor->kernel;
    uint64_t needed_bytes = 3 * (*chain)->queue->buffers.buffers[0]->info.size_bytes;
    for (uint32_t other = 0; other < kernel->source_count; other++) {
        const Rect screen = flip_queue_screen(&kernel->sources[other]);
        needed_bytes += other == primaries.source
                            ? 0
                            : UINT64_C(3) * 4 * rect_width(screen) * rect_height(screen);
    }
    return needed_bytes > kernel->memory.segments[SEGMENT_VIDEO].descriptor.size_bytes
               ? STATUS_GRAPHICS_NO_VIDEO_MEMORY
               : STATUS_SUCCESS;
}

static void adopt_chain(Compositor *compositor, SwapChain *chain)
{
    swap_chain_destroy(compositor->chain);
    compositor->chain = chain;
    chain->queue->changed = (Callback){review_soon, compositor};
    for (size_t i = 0; i < COUNT_OF(compositor->primaries); i++) {
        compositor->primaries[i] = (Primary){chain->queue->buffers.buffers[i],
                                             region_of(flip_queue_screen(compositor->display))};
    }
}

Status compositor_init(Compositor *compositor, Kernel *kernel, uint32_t source)
{
    *compositor = (Compositor){
        .kernel = kernel,
        .display = &kernel->sources[source],
        .listener.callback = {display_changed, compositor},
        .vblank_wait.completed = {vblank_wait_completed, compositor},
        .primary_on = true,
    };
    list_init(&compositor->windows);
    list_init(&compositor->commit.composed);
    timer_init(&compositor->cutoff, kernel->sim, cutoff_fired, compositor);
    timer_init(&compositor->review, kernel->sim, review, compositor);
    timer_init(&compositor->vblank, kernel->sim, vblank_fired, compositor);
    list_append(&compositor->display->listeners, &compositor->listener.link);
    SwapChain *chain = NULL;
    Status status = device_create(kernel, PRIORITY_COMPOSITOR, &compositor->device);
    if (status == STATUS_SUCCESS) {
        status = create_chain(compositor, &compositor->display->mode, &chain);
    }
    if (chain) {
        adopt_chain(compositor, chain);
    }
    return status;
}

void compositor_fini(Compositor *compositor)
{
    list_remove(&compositor->listener.link);
    commit_abandon(&compositor->commit);
    timer_cancel(&compositor->mode_change.poll);
    swap_chain_destroy(compositor->mode_change.chain);
    swap_chain_destroy(compositor->chain);
    device_destroy(compositor->device);
    cancel_vblank_wait(compositor);
    timer_cancel(&compositor->cutoff);
    timer_cancel(&compositor->review);
}

static void recall_window_flips(const Window *window)
{
    if (!window->is_mirror) {
        present_queue_stop_flipping(window->chain->queue);
        present_queue_recall(window->chain->queue);
    }
}

/* Stops the windows' flips, and says whether the last commit has reached the screen. */
static bool quiesce(Compositor *compositor)
{
    FlipQueue *display = compositor->display;
    LIST_FOR_EACH(Window, window, &compositor->windows, link) {
        recall_window_flips(window);
    }
    flip_queue_poll(display);
    if (compositor->commit.state == COMMIT_IDLE && display->pending_count > 0) {
        flip_queue_cancel(display, display->pending[0].id);
    }
    return compositor->commit.state == COMMIT_IDLE && display->pending_count == 0;
}

/* After a mode change every plane is off, and the whole screen must be redrawn. */
static void reset_after_mode_change(Compositor *compositor)
{
    LIST_FOR_EACH(Window, window, &compositor->windows, link) {
        window->committed = (WindowPlan){.role = ROLE_ABSENT};
    }
    compositor->window_planes = 0;
    compositor->primary_on = compositor->direct_on = false;
    compositor->damage = region_of(flip_queue_screen(compositor->display));
    compositor->cutoffs_done = compositor->display->status.refresh;
    timer_cancel(&compositor->cutoff);
    cancel_vblank_wait(compositor);
    compositor_windows_changed(compositor);
}

static void continue_mode_change(void *context)
{
    Compositor *compositor = context;
    ModeChange *change = &compositor->mode_change;
    SwapChain *chain = change->chain;
    if (!quiesce(compositor)) {
        timer_arm_last(&change->poll, sim_now_ps(compositor->kernel->sim) + MODE_CHANGE_POLL_PS);
        return;
    }
    change->status = flip_queue_set_mode(compositor->display, &change->mode);
    change->chain = NULL;
    if (change->status == STATUS_SUCCESS) {
        adopt_chain(compositor, chain);
    } else {
        swap_chain_destroy(chain);
    }
    reset_after_mode_change(compositor);
    callback_invoke(change->ended);
}

Status compositor_begin_mode_change(Compositor *compositor, const VideoTiming *mode, Callback ended)
{
    Kernel *kernel = compositor->kernel;
    ModeChange *change = &compositor->mode_change;
    SwapChain *chain = NULL;
    Error error;
    Status status = create_chain(compositor, mode, &chain);
    if (status == STATUS_SUCCESS &&
        !miniport_check_source_mode(&kernel->miniport, compositor->display->source, mode, &error)) {
        status = REFUSE(kernel->sim, STATUS_GRAPHICS_VIDPN_MODALITY_NOT_SUPPORTED,
                        "SetDisplayMode: %s", error.text);
    }
    if (status != STATUS_SUCCESS) {
        swap_chain_destroy(chain);
        return status;
    }
    timer_cancel(&change->poll);
    swap_chain_destroy(change->chain);
    *change = (ModeChange){chain, *mode, .ended = ended};
    timer_init(&change->poll, kernel->sim, continue_mode_change, compositor);
    continue_mode_change(compositor);
    return STATUS_SUCCESS;
}

void compositor_set_refresh_range(Compositor *compositor, RefreshRange range)
{
    flip_queue_set_range(compositor->display, range);
    refresh_control_set_variable(&compositor->display->refresh,
                                 compositor->commit.variable_refresh);
}

static void insert(Compositor *compositor, Window *window, bool on_top)
{
    Window *below = NULL;
    if (on_top || window->policy == WINDOW_CURSOR) {
        below = LIST_LAST(&compositor->windows, Window, link);
    }
    while (below && below->policy == WINDOW_CURSOR && window->policy != WINDOW_CURSOR) {
        below = LIST_PREVIOUS(&compositor->windows, below, Window, link);
    }
    list_insert_before(below ? below->link.next : compositor->windows.head.next, &window->link);
}

void compositor_add_window(Compositor *compositor, Window *window, bool on_top)
{
    window->committed = window->planned = (WindowPlan){.role = ROLE_ABSENT};
    window->compositor = compositor;
    window->path = (PathRecord){0};
    window->composing = false;
    window->mirrors = NULL;
    if (!window->is_mirror) {
        window->chain->queue->changed = (Callback){window_queue_changed, window};
    }
    insert(compositor, window, on_top);
    compositor->window_count++;
    compositor_windows_changed(compositor);
}

void compositor_remove_window(Compositor *compositor, Window *window)
{
    if (!window->is_mirror) {
        window->chain->queue->changed = (Callback){0};
    }
    recall_window_flips(window);
    window->planned = (WindowPlan){.role = ROLE_ABSENT};
    scene_damage_plan(compositor, window);
    list_remove(&window->link);
    compositor->window_count--;
    compositor_windows_changed(compositor);
}

static void restack(Compositor *compositor, Window *window, bool on_top)
{
    list_remove(&window->link);
    insert(compositor, window, on_top);
    if (window->committed.role == ROLE_COMPOSED || window->committed.role == ROLE_ON_PLANE) {
        scene_damage(compositor, window->committed.rect);
    }
    compositor_windows_changed(compositor);
}

void compositor_restack_window(Compositor *compositor, Window *window, bool on_top)
{
    restack(compositor, window, on_top);
    for (Mirror *mirror = window->mirrors; mirror; mirror = mirror->next) {
        restack(mirror->window.compositor, &mirror->window, on_top);
    }
}

void window_set_path(Window *window, WindowPath path)
{
    window->policy = path.policy;
    swap_chain_set_path(window->chain, path.copies, path.is_exclusive);
    compositor_windows_changed(window->compositor);
}

void compositor_windows_changed(Compositor *compositor)
{
    if (compositor->window_planes & ALL_BUT_CURSOR || !waits_for_cutoff(compositor)) {
        replan(compositor);
        review_soon(compositor);
    }
}
