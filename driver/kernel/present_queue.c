#include "driver/kernel/present_queue.h"

#include <stdlib.h>

#include "sim/stream_table.h"

void present_queue_release(PresentQueue *queue)
{
    if (--queue->references == 0) {
        free(queue);
    }
}

Status present_queue_create(Kernel *kernel, const PresentQueueDesc *desc, PresentQueue **queue)
{
    PresentQueue *made = malloc(sizeof *made);
    if (!made) {
        return STATUS_NO_MEMORY;
    }
    *made = (PresentQueue){kernel, &kernel->sources[desc->source], *desc, .references = 1};
    list_init(&made->unbound);
    list_init(&made->frames);
    list_init(&made->flipping);
    const Status status =
        buffer_set_grow(&made->buffers, &kernel->memory, &desc->surface, desc->buffer_count);
    if (status != STATUS_SUCCESS) {
        present_queue_close(made);
        return status;
    }
    *queue = made;
    return STATUS_SUCCESS;
}

static void drop(Frame *frame, FrameCause cause)
{
    const PresentQueue *queue = frame->queue;
    frame->record.cause = cause;
    frame_leave_queue(frame, queue->independent ? queue->grant.mode : frame_composed_mode(frame));
    frame_put_in_flight(frame);
}

/* Drops every frame that has not been taken, or can still be recalled. */
static void drop_waiting(PresentQueue *queue, FrameCause cause)
{
    present_queue_recall_all_but_current(queue);
    for (Frame *frame; (frame = LIST_POP(&queue->frames, Frame, link));) {
        drop(frame, cause);
    }
}

void present_queue_close(PresentQueue *queue)
{
    if (!queue) {
        return;
    }
    queue->closed = true;
    queue->changed = (Callback){0};
    drop_waiting(queue, CAUSE_CLOSED);
    present_queue_stop_flipping(queue);
    frame_release(queue->building);
    frame_release(queue->current);
    queue->building = queue->current = NULL;
    buffer_set_clear(&queue->buffers);
    event_fini(&queue->has_room);
    event_fini(&queue->unbound_shrank);
    event_pulse(queue->desc.progress);
    present_queue_release(queue);
}

/* A presented frame that still waits for one of the old buffers gets one of its own. */
static Status bind_waiting_frames(PresentQueue *queue)
{
    LIST_FOR_EACH_SAFE(Frame, frame, &queue->unbound, unbound) {
        if (frame == queue->building) {
            break;
        }
        Allocation *buffer = NULL;
        const Status status =
            allocation_create(&queue->kernel->memory, &queue->desc.surface, &buffer);
        if (status != STATUS_SUCCESS) {
            return status;
        }
        frame_bind(frame, buffer);
        allocation_release(buffer);
    }
    return STATUS_SUCCESS;
}

Status present_queue_resize(PresentQueue *queue, const AllocationDesc *surface, uint32_t count)
{
    BufferSet fresh = {0};
    Status status = buffer_set_grow(&fresh, &queue->kernel->memory, surface, count);
    if (status == STATUS_SUCCESS) {
        status = bind_waiting_frames(queue);
    }
    if (status != STATUS_SUCCESS) {
        buffer_set_clear(&fresh);
        return status;
    }
    frame_release(queue->building);
    queue->building = NULL;
    buffer_set_clear(&queue->buffers);
    queue->buffers = fresh;
    queue->desc.surface = *surface;
    queue->desc.buffer_count = count;
    return STATUS_SUCCESS;
}

void present_queue_set_frame_latency(PresentQueue *queue, uint32_t frames)
{
    if (frames < queue->frame_latency && queue->outstanding >= frames) {
        present_queue_end_quiet(queue);
    }
    queue->frame_latency = frames;
    if (queue->outstanding < frames) {
        event_set(&queue->has_room);
    } else {
        event_reset(&queue->has_room);
    }
}

bool present_queue_awaits_buffer(const PresentQueue *queue)
{
    const Frame *waiting = LIST_FIRST(&queue->unbound, Frame, unbound);
    return waiting && waiting != queue->building;
}

void present_queue_set_strict_rotation(PresentQueue *queue, bool strict)
{
    queue->strict_rotation =
        strict || (queue->strict_rotation && present_queue_awaits_buffer(queue));
}

Status present_queue_building(PresentQueue *queue, Frame **frame)
{
    const Status status =
        queue->building ? STATUS_SUCCESS : frame_create(queue, NULL, &queue->building);
    *frame = queue->building;
    return status;
}

Status present_queue_repeat(PresentQueue *queue, Frame **frame)
{
    Frame *last = present_queue_last_presented(queue);
    *frame = NULL;
    return last ? frame_create(queue, last, frame) : STATUS_SUCCESS;
}

static bool tears_onto_plane(const Frame *frame)
{
    return frame->queue->independent && frame_would_tear(frame);
}

/* Whether a frame's dirty rectangles are all that differs from an earlier frame. */
static bool is_dirty_against(const Frame *frame, const Frame *earlier)
{
    return earlier && frame->dirty_from == earlier->record.number + 1 &&
           allocation_descs_match(&earlier->surface->info.desc, &frame->surface->info.desc);
}

static void inherit_dirty_rects(Frame *successor, const Frame *dropped)
{
    if (is_dirty_against(successor, dropped)) {
        region_add_all_or_bound(&successor->dirty, &dropped->dirty);
        successor->dirty_from = dropped->dirty_from;
    }
}

/* A frame of interval 0 gives way to a newer one, unless it is about to tear onto the screen. */
static void drop_superseded(PresentQueue *queue)
{
    LIST_FOR_EACH_SAFE(Frame, frame, &queue->frames, link) {
        Frame *newer = LIST_NEXT(&queue->frames, frame, Frame, link);
        if (!newer || !newer->rendered.signalled) {
            break;
        }
        if (frame->restarted) {
            inherit_dirty_rects(newer, frame);
            drop(frame, CAUSE_RESTART);
        } else if (frame->record.sync_interval == 0 && !tears_onto_plane(frame) &&
                   MAX(newer->record.target_ps, newer->paced_ps) <=
                       MAX(frame->record.target_ps, sim_now_ps(queue->kernel->sim))) {
            newer->cuts_short = true;
            inherit_dirty_rects(newer, frame);
            drop(frame, CAUSE_SUPERSEDED);
        }
    }
}

static void drop_unfinished(PresentQueue *queue)
{
    LIST_FOR_EACH_SAFE(Frame, frame, &queue->frames, link) {
        if (frame->rendered.failed) {
            drop(frame, CAUSE_DEVICE);
        }
    }
}

void present_queue_frames_changed(PresentQueue *queue)
{
    drop_unfinished(queue);
    drop_superseded(queue);
    present_queue_feed_display(queue);
    if (!queue->independent) {
        callback_invoke(queue->changed);
    }
}

Region present_args_region(const PresentArgs *args, Rect whole)
{
    Region region = region_of(args->dirty_count == 0 ? whole : (Rect){0});
    for (uint32_t i = 0; i < args->dirty_count; i++) {
        region_add_or_bound(&region, rect_intersection(args->dirty_rects[i], whole));
    }
    return region;
}

/*
 * In strict rotation a frame may be waiting for the buffer that is on screen, and only showing one
 * of the queued frames can free that. To drop them all would leave it waiting for ever.
 */
static bool may_drop_at_once(const PresentQueue *queue, const Frame *successor)
{
    return !queue->strict_rotation || (successor && allocation_is_bound(successor->surface));
}

bool present_queue_prepare_restart(PresentQueue *queue)
{
    if (!may_drop_at_once(queue, queue->building)) {
        return false;
    }
    present_queue_recall_all_but_current(queue);
    return !list_is_empty(&queue->frames);
}

static void restart(PresentQueue *queue, const Frame *successor)
{
    if (may_drop_at_once(queue, successor)) {
        drop_waiting(queue, CAUSE_RESTART);
        return;
    }
    present_queue_recall_all_but_current(queue);
    LIST_FOR_EACH(Frame, frame, &queue->frames, link) {
        frame->restarted = true;
    }
}

uint32_t present_queue_count_rendering(const PresentQueue *queue)
{
    uint32_t count = 0;
    LIST_FOR_EACH(Frame, frame, &queue->frames, link) {
        count += !frame->rendered.signalled && !frame->record.is_generated;
    }
    return count;
}

uint64_t present_queue_expected_idle_ps(const PresentQueue *queue)
{
    uint64_t idle_ps = queue->last_gpu_done_ps;
    LIST_FOR_EACH(Frame, frame, &queue->frames, link) {
        if (!frame->rendered.signalled) {
            idle_ps = MAX(idle_ps, frame->sealed_ps) + queue->gpu_mean_ps;
        }
    }
    return idle_ps;
}

void present_queue_present(Frame *frame, const PresentArgs *args)
{
    PresentQueue *queue = frame->queue;
    FrameRecord *record = &frame->record;
    if (args->flags & PRESENT_RESTART) {
        restart(queue, frame);
    }
    record->serial = record->stream ? record->stream->table->present_count++ : 0;
    record->number = queue->presented++;
    record->notes = args->notes;
    record->present_ps = sim_now_ps(queue->kernel->sim) - args->waited_ps;
    record->is_generated = args->is_generated;
    record->target_ps = args->target_ps;
    record->sync_interval = args->sync_interval;
    record->allows_tearing = args->flags & PRESENT_ALLOW_TEARING;
    frame->duration_ps = args->flags & PRESENT_USE_DURATION ? args->duration_ps : 0;
    frame->quiet = args->quiet;
    frame->is_relaxed = args->is_relaxed;
    frame->group_frames = MAX(args->group_frames, 1);
    frame->dirty_from = record->number;
    frame->dirty = present_args_region(args, allocation_rect(frame->surface));

    queue->building = frame == queue->building ? NULL : queue->building;
    queue->wants_tearing = record->allows_tearing;
    queue->outstanding += !record->is_generated;
    present_queue_set_frame_latency(queue, queue->frame_latency);
    list_append(&queue->frames, &frame->link);
    if (record->gpu_done_ps != NEVER_PS && frame->rendered.signalled) {
        frame_became_ready(frame);
    }
    frame_emit(frame, PROBE_FRAME_PRESENTED);
    present_queue_frames_changed(queue);
}

Frame *present_queue_peek(const PresentQueue *queue)
{
    Frame *first = LIST_FIRST(&queue->frames, Frame, link);
    return first && first->rendered.signalled ? first : NULL;
}

/*
 * In the flip model an interval says how long a frame stays; in the copy model, how long it waits.
 * Every frame of interval 1 or more gets one refresh, even if the next cuts it short.
 */
static uint64_t due_after(const Frame *previous, const Frame *frame, uint64_t slack_ps)
{
    const uint64_t period_ps = refresh_period_ps(&frame->queue->display->refresh);
    const bool pending = previous->record.fate == FRAME_PENDING;
    const uint32_t asked = (frame->copied ? frame : previous)->record.sync_interval;
    const uint32_t interval = previous->restarted ? MIN(asked, 1) : asked;
    if (interval == 0 && previous->record.sync_interval == 0) {
        return pending ? previous->due_ps : 0;
    }
    if (frame->record.sync_interval == 0 || frame->cuts_short) {
        const bool needs_a_refresh = pending || previous->record.sync_interval > 0;
        return needs_a_refresh ? previous->expected_ps + period_ps / 2 : 0;
    }
    return previous->expected_ps + interval * period_ps - slack_ps;
}

uint64_t frame_due_ps(const Frame *frame)
{
    const RefreshControl *control = &frame->queue->display->refresh;
    const bool on_grid = !refresh_follows_flips(control) && !tears_onto_plane(frame);
    const uint64_t slack_ps = on_grid ? refresh_period_ps(control) / 2 : 0;
    const Frame *previous = present_queue_last_sent(frame->queue);
    const uint64_t wanted_ps =
        frame->restarted ? 0 : MAX(earlier_by(frame->record.target_ps, slack_ps), frame->paced_ps);
    const uint64_t turn_ps = previous ? due_after(previous, frame, slack_ps) : 0;
    return MAX(wanted_ps, turn_ps);
}

Region frame_damage(const Frame *frame)
{
    return is_dirty_against(frame, frame->queue->current)
               ? frame->dirty
               : region_of(allocation_rect(frame->surface));
}

void frame_take(Frame *frame, PresentMode mode)
{
    frame->taken_early =
        MAX(frame_due_ps(frame), frame->record.target_ps) > sim_now_ps(frame->queue->kernel->sim);
    frame->due_ps = 0;
    frame->flip_id = 0;
    frame->expected_ps = flip_queue_latch_ps(frame->queue->display, 0);
    frame_leave_queue(frame, mode);
    frame_make_current(frame);
}
