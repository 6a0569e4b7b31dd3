#include "driver/kernel/flip_queue.h"

#include <stdlib.h>
#include <string.h>

enum {
    MAX_IDLE_REFRESHES = 10
};

static Sim *sim_of(const FlipQueue *queue)
{
    return queue->miniport->sim;
}

static void notify_layer(const Layer *layer, FlipEvent event, const FlipOutcome *outcome)
{
    if (layer->content && event == FLIP_RELEASED) {
        scanout_unpin(layer->content->surface);
    }
    if (layer->content) {
        layer->content->notify(layer->content, event, outcome);
    }
}

static void blank_event(Flippable *blank, FlipEvent event, const FlipOutcome *outcome)
{
    (void)outcome;
    if (event == FLIP_QUEUED) {
        allocation_retain(blank->surface);
    } else if (event == FLIP_RELEASED) {
        allocation_release(blank->surface);
    }
}

static void call_listeners(void *context)
{
    FlipQueue *queue = context;
    LIST_FOR_EACH_SAFE(FlipListener, listener, &queue->listeners, link) {
        callback_invoke(listener->callback);
    }
}

void flip_queue_init(FlipQueue *queue, Miniport *miniport, uint32_t source)
{
    queue->miniport = miniport;
    queue->source = source;
    queue->blank.notify = blank_event;
    list_init(&queue->listeners);
    timer_init(&queue->programming, miniport->sim, call_listeners, queue);
}

static void end_flip(FlipQueue *queue, uint32_t index, const FlipOutcome *outcome)
{
    const Flip flip = queue->pending[index];
    memmove(&queue->pending[index], &queue->pending[index + 1],
            (--queue->pending_count - index) * sizeof *queue->pending);
    for (uint32_t plane = 0; plane < PLANE_COUNT; plane++) {
        Layer released = flip.layers[plane];
        if (outcome->shown_planes >> plane & 1) {
            released = queue->shown[plane];
            queue->shown[plane] = flip.layers[plane];
            notify_layer(&flip.layers[plane], FLIP_SHOWN, outcome);
        }
        notify_layer(&released, FLIP_RELEASED, NULL);
    }
}

static void release_planes(FlipQueue *queue)
{
    for (uint32_t plane = 0; plane < PLANE_COUNT; plane++) {
        const Layer released = queue->shown[plane];
        queue->shown[plane] = queue->programmed[plane] = (Layer){0};
        notify_layer(&released, FLIP_RELEASED, NULL);
    }
}

void flip_queue_fini(FlipQueue *queue)
{
    while (queue->pending_count > 0) {
        end_flip(queue, 0, &(FlipOutcome){0});
    }
    release_planes(queue);
    scanout_pins_drop_awaited(&queue->pins);
    context_close(queue->context);
    free(queue->pointer.pixels);
    event_fini(&queue->vblank);
    timer_cancel(&queue->programming);
}

Status flip_queue_start(FlipQueue *queue, Scheduler *scheduler, const VideoTiming *mode,
                        RefreshRange range)
{
    const AdapterInfo adapter = miniport_query_adapter(queue->miniport);
    const AllocationDesc desc = {mode->horizontal.active, mode->vertical.active,
                                 .format = FORMAT_B8G8R8X8, .source = queue->source};
    queue->mode = *mode;
    queue->range = range;
    queue->depth = adapter.max_queued_flips;
    refresh_control_init(&queue->refresh, queue->miniport, queue->source, mode, range);
    Status status = miniport_commit_mode(queue->miniport, queue->source, mode);
    if (status == STATUS_SUCCESS) {
        status = allocation_create(scheduler->pool.manager, &desc, &queue->blank.surface);
    }
    if (status == STATUS_SUCCESS) {
        /* Nothing has been drawn since power-on, so its memory is zero and needs no fill. */
        queue->blank.surface->storage.was_used = false;
        Flip flip = {1U << PRIMARY_PLANE,
                     {{&queue->blank, flip_queue_whole_screen(queue)}},
                     .flags = FLIP_MODE_CHANGE};
        status = flip_queue_submit(queue, &flip);
        allocation_release(queue->blank.surface);
    }
    if (status == STATUS_SUCCESS && !(adapter.flip_caps & FLIP_CAPS_ON_VSYNC_MMIO)) {
        status = context_create(scheduler, &(ContextDesc){PRIORITY_KERNEL, .process_name = "flips"},
                                &queue->context);
    }
    return status;
}

Status flip_queue_set_mode(FlipQueue *queue, const VideoTiming *mode)
{
    refresh_control_set_variable(&queue->refresh, false);
    const Status status = miniport_commit_mode(queue->miniport, queue->source, mode);
    if (status == STATUS_SUCCESS) {
        queue->mode = *mode;
    } else {
        miniport_commit_mode(queue->miniport, queue->source, &queue->mode);
    }
    refresh_control_init(&queue->refresh, queue->miniport, queue->source, &queue->mode,
                         queue->range);
    release_planes(queue);
    pointer_restore(queue);
    flip_queue_poll(queue);
    return status;
}

void flip_queue_set_range(FlipQueue *queue, RefreshRange range)
{
    refresh_control_set_variable(&queue->refresh, false);
    queue->range = range;
    refresh_control_init(&queue->refresh, queue->miniport, queue->source, &queue->mode, range);
}

static uint32_t index_of(const FlipQueue *queue, uint32_t id)
{
    uint32_t index = 0;
    while (index < queue->pending_count && queue->pending[index].id != id) {
        index++;
    }
    return index;
}

bool flip_queue_is_pending(const FlipQueue *queue, uint32_t id)
{
    return index_of(queue, id) < queue->pending_count;
}

void flip_queue_poll(FlipQueue *queue)
{
    queue->status = miniport_scanout_status(queue->miniport, queue->source);
    for (FlipOutcome outcome;
         miniport_next_flip_outcome(queue->miniport, queue->source, &outcome);) {
        if (flip_queue_is_pending(queue, outcome.flip_id)) {
            end_flip(queue, index_of(queue, outcome.flip_id), &outcome);
        }
    }
}

/* A FLIP packet changes one plane's surface, and nothing else about it. */
static Allocation *surface_for_packet(const FlipQueue *queue, const Flip *flip)
{
    if (!queue->context || !is_power_of_two(flip->planes)) {
        return NULL;
    }
    const uint32_t plane = (uint32_t)__builtin_ctz(flip->planes);
    const Layer *layer = &flip->layers[plane];
    const Layer *shown = &queue->shown[plane];
    const bool same = layer->content && shown->content &&
                      placements_equal(&layer->placement, &shown->placement) &&
                      placements_equal(&layer->placement, &queue->programmed[plane].placement) &&
                      allocation_descs_match(&layer->content->surface->info.desc,
                                             &shown->content->surface->info.desc);
    return same ? layer->content->surface : NULL;
}

/*
 * Where the refresh rate can vary nobody can say when a flip will latch, so none is queued behind
 * it. Nor is an immediate flip, which would take the one before it onto the screen early.
 */
static bool plane_has_room(const FlipQueue *queue, const Flip *flip, uint32_t plane)
{
    const Flip *newest = NULL;
    uint32_t count = 0;
    for (const Flip *other = queue->pending; other < queue->pending + queue->pending_count;
         other++) {
        if (other->planes >> plane & 1) {
            newest = other;
            count++;
        }
    }
    /* A flip by register could overtake a FLIP packet that is still in the DMA stream. */
    if (!newest || (newest->by_dma && !surface_for_packet(queue, flip))) {
        return !newest;
    }
    const bool shallow =
        queue->refresh.longest_ps > 0 || queue->context || flip->flags & FLIP_IMMEDIATE;
    count -= flip->replaces && !(newest->planes & ~flip->planes) &&
             flip->target_ps <= MAX(newest->target_ps, sim_now_ps(sim_of(queue)));
    return count < (shallow ? 1 : queue->depth);
}

bool flip_queue_can_take(FlipQueue *queue, const Flip *flip)
{
    bool room = queue->pending_count < MAX_PENDING_FLIPS;
    for (uint32_t plane = 0; room && plane < PLANE_COUNT; plane++) {
        room = !(flip->planes >> plane & 1) || plane_has_room(queue, flip, plane);
    }
    bool resident = room;
    for (uint32_t plane = 0; room && plane < PLANE_COUNT; plane++) {
        const Flippable *content = flip->layers[plane].content;
        resident &= !content || scanout_pins_fetch(&queue->pins, plane, content->surface);
    }
    if (room && !resident) {
        flip_queue_want_vblanks(queue);
    }
    return resident;
}

static PlanesRequest request_of(const FlipQueue *queue, const Flip *flip)
{
    PlanesRequest request = {queue->source,   flip->flags, flip->id,
                             flip->target_ps, flip->quiet, .planes = flip->planes};
    for (uint32_t plane = 0; plane < PLANE_COUNT; plane++) {
        const Layer *layer = &flip->layers[plane];
        if (layer->content) {
            request.layers[plane] =
                (PlaneRequest){allocation_entry(layer->content->surface, false), layer->placement};
        }
    }
    return request;
}

/*
 * Whether SetVidPnSourceAddress can express the flip: one screen-sized surface, with no target
 * time.
 */
static bool is_plain(const FlipQueue *queue, const Flip *flip)
{
    const Layer *primary = &flip->layers[PRIMARY_PLANE];
    const PlanePlacement whole = flip_queue_whole_screen(queue);
    bool plain = primary->content && placements_equal(&primary->placement, &whole) &&
                 rects_equal(allocation_rect(primary->content->surface), whole.source) &&
                 flip->target_ps == 0 && !flip->quiet && !(flip->planes >> CURSOR_PLANE);
    for (uint32_t plane = PRIMARY_PLANE + 1; plain && plane < CURSOR_PLANE; plane++) {
        const bool was_on = queue->programmed[plane].content != NULL;
        plain = !flip->layers[plane].content && was_on == (flip->planes >> plane & 1);
    }
    return plain;
}

static Status send(FlipQueue *queue, Flip *flip)
{
    const PlanesRequest request = request_of(queue, flip);
    Allocation *surface = surface_for_packet(queue, flip);
    flip->by_dma = surface != NULL;
    if (flip->by_dma) {
        return context_present_flip(queue->context, surface, &request);
    }
    if (!is_plain(queue, flip)) {
        return miniport_set_planes(queue->miniport, &request);
    }
    return miniport_set_source_address(
        queue->miniport, &(SourceAddress){queue->source, request.layers[PRIMARY_PLANE].surface,
                                          flip->flags, flip->id});
}

Status flip_queue_submit(FlipQueue *queue, Flip *flip)
{
    flip_queue_poll(queue);
    if (!flip_queue_can_take(queue, flip)) {
        flip_queue_want_vblanks(queue);
        return STATUS_RETRY;
    }
    flip->id = queue->last_id = flip_queue_next_id(queue);
    const Status status = send(queue, flip);
    if (status != STATUS_SUCCESS) {
        return status;
    }
    queue->pending[queue->pending_count++] = *flip;
    for (uint32_t plane = 0; plane < PLANE_COUNT; plane++) {
        if (flip->planes >> plane & 1) {
            queue->programmed[plane] = flip->layers[plane];
            if (flip->layers[plane].content) {
                scanout_pin(&queue->pins, plane, flip->layers[plane].content->surface);
            }
            notify_layer(&flip->layers[plane], FLIP_QUEUED, NULL);
        }
    }
    if (flip->planes & ALL_BUT_CURSOR) {
        refresh_control_note_flip(&queue->refresh, MAX(flip->target_ps, sim_now_ps(sim_of(queue))),
                                  flip->duration_ps);
    }
    flip_queue_poll(queue);
    return STATUS_SUCCESS;
}

void flip_queue_cancel(FlipQueue *queue, uint32_t first_id)
{
    miniport_cancel_flips(queue->miniport, queue->source, first_id);
    flip_queue_poll(queue);
}

static bool any_is_awaited(const FlipQueue *queue)
{
    bool awaited = false;
    for (uint32_t i = 0; i < queue->pending_count; i++) {
        awaited |= queue->pending[i].awaited;
    }
    return awaited;
}

void flip_queue_notify(FlipQueue *queue, bool vblank)
{
    flip_queue_poll(queue);
    if (vblank) {
        sim_of(queue)->counters->vsync_interrupts++;
        if (any_is_awaited(queue)) {
            queue->idle_refreshes = 0;
        } else if (++queue->idle_refreshes == MAX_IDLE_REFRESHES) {
            miniport_control_vsync_interrupt(queue->miniport, queue->source, false);
        }
        event_pulse(&queue->vblank);
    }
    call_listeners(queue);
}

bool flip_queue_may_program(FlipQueue *queue, uint64_t fence_ps)
{
    const Sim *sim = sim_of(queue);
    const uint64_t due_ps = fence_ps + to_ps(sim->settings.driver_flip_latency_us, PS_PER_US);
    if (sim_now_ps(sim) < due_ps) {
        timer_arm_by(&queue->programming, due_ps);
    }
    return sim_now_ps(sim) >= due_ps;
}

void flip_queue_want_vblanks(FlipQueue *queue)
{
    queue->idle_refreshes = 0;
    miniport_control_vsync_interrupt(queue->miniport, queue->source, true);
}

void flip_queue_want_vblanks_until(FlipQueue *queue, uint32_t id)
{
    if (flip_queue_is_pending(queue, id)) {
        queue->pending[index_of(queue, id)].awaited = true;
    }
    flip_queue_want_vblanks(queue);
}

Status flip_queue_wait_for_vblank(FlipQueue *queue, Event *const *events, uint32_t count,
                                  Operation *operation)
{
    WaitDesc wait = {operation->is_restarted && !operation->is_pending, NEVER_PS, {&queue->vblank}};
    for (uint32_t i = 0; i < count; i++) {
        if (count > MAX_VBLANK_WAIT_EVENTS || !events[i]) {
            return REFUSE(sim_of(queue), STATUS_INVALID_PARAMETER,
                          "WaitForVerticalBlankEvent2: give at most %d events, all valid",
                          MAX_VBLANK_WAIT_EVENTS);
        }
        wait.events[i + 1] = events[i];
        if (events[i]->is_set && !wait.is_satisfied) {
            wait.is_satisfied = true;
            operation->signalled_index = i + 1;
        }
    }
    if (!operation->is_restarted) {
        flip_queue_want_vblanks(queue);
    }
    const Status status = operation_wait(operation, sim_of(queue), &wait);
    return status == STATUS_SUCCESS ? (Status)operation->signalled_index : status;
}

uint64_t flip_queue_latch_ps(const FlipQueue *queue, uint64_t due_ps)
{
    const uint64_t period_ps = refresh_period_ps(&queue->refresh);
    const uint64_t next_ps = queue->status.vblank_ps + period_ps;
    /* The hardware's clock counts whole nanoseconds, so next_ps may fall a little short. */
    const uint64_t from_ps =
        MAX(MAX(due_ps, sim_now_ps(sim_of(queue))), next_ps + PS_PER_NS) - PS_PER_NS;
    return refresh_follows_flips(&queue->refresh)
               ? from_ps
               : next_ps + align_up(from_ps - next_ps, period_ps);
}
