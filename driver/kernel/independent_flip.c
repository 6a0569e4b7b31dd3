/* A present queue that flips its own buffers on a plane, while the compositor sleeps. */
#include "driver/kernel/present_queue.h"

/* Under variable refresh, by default only frames that come faster than the monitor can follow tear.
 */
bool frame_would_tear(const Frame *frame)
{
    const PresentQueue *queue = frame->queue;
    const RefreshControl *control = &queue->display->refresh;
    if (frame->record.sync_interval != 0 || !frame->record.allows_tearing ||
        !(queue->kernel->adapter.flip_caps & FLIP_CAPS_IMMEDIATE_MMIO)) {
        return false;
    }
    return !control->variable || queue->kernel->sim->settings.driver_tear_in_range ||
           (frame->record.number > 0 &&
            frame->record.gpu_done_ps < frame->gpu_free_ps + refresh_period_ps(control));
}

static Flip flip_of(Frame *frame)
{
    const PresentQueue *queue = frame->queue;
    const PlaneGrant *grant = &queue->grant;
    const Frame *previous = present_queue_last_sent(queue);
    const bool behind = previous && previous->record.fate == FRAME_PENDING;
    const uint64_t due_ps = frame_due_ps(frame);
    const bool tears = frame_would_tear(frame);
    const RefreshControl *control = &queue->display->refresh;
    const bool keeps_grid = !control->variable ||
                            (frame->duration_ps > 0 && frame->duration_ps == control->duration_ps);
    const bool next_refresh_will_do =
        !behind && !tears && keeps_grid && due_ps <= flip_queue_latch_ps(queue->display, 0);
    Flip flip = {
        .planes = 1U << grant->plane,
        .flags = (tears ? FLIP_IMMEDIATE : FLIP_ON_NEXT_VSYNC) |
                 (grant->mode == PRESENT_MODE_INDEPENDENT_FLIP ? FLIP_INDEPENDENT_EXCLUSIVE : 0),
        .target_ps = next_refresh_will_do ? 0 : due_ps,
        .duration_ps = frame->duration_ps,
        .quiet = frame->quiet,
        /* Of the frames of interval 0 that aim at one vertical blank, the newest is shown. */
        .replaces = behind && previous->record.sync_interval == 0,
    };
    flip.layers[grant->plane] = (Layer){&frame->flippable, grant->placement};
    return flip;
}

/* Returns false if the frame must wait. */
static bool send(Frame *frame)
{
    PresentQueue *queue = frame->queue;
    const Frame *previous = present_queue_last_sent(queue);
    if (previous && previous->immediate && previous->record.fate == FRAME_PENDING) {
        return false;
    }
    Flip flip = flip_of(frame);
    if (!flip_queue_can_take(queue->display, &flip)) {
        return false;
    }
    frame->immediate = flip.flags & FLIP_IMMEDIATE;
    frame->due_ps = flip.target_ps;
    frame->expected_ps = flip_queue_latch_ps(queue->display, flip.target_ps);
    frame->flip_id = flip_queue_next_id(queue->display);
    frame_leave_queue(frame, queue->grant.mode);
    list_append(&queue->flipping, &frame->link);
    flip_queue_submit(queue->display, &flip);
    frame_put_in_flight(frame);
    return true;
}

static bool suits_grant(const Frame *frame)
{
    const PresentQueue *queue = frame->queue;
    const bool can_tear = queue->kernel->adapter.flip_caps & FLIP_CAPS_IMMEDIATE_MMIO;
    return allocation_descs_match(&frame->surface->info.desc, &queue->grant.surface) &&
           (can_tear || !queue->wants_tearing || queue->grant.mode == PRESENT_MODE_LEGACY_FLIP ||
            queue->grant.mode == PRESENT_MODE_LEGACY_COPY);
}

/* A newer frame takes over the wait of one that it supersedes, or fast frames would never show. */
static bool may_program(PresentQueue *queue, const Frame *frame)
{
    const uint64_t fence_ps =
        queue->awaited_fence_ps ? queue->awaited_fence_ps : frame->rendered.signalled_ps;
    const bool may = flip_queue_may_program(queue->display, fence_ps);
    queue->awaited_fence_ps = may ? 0 : fence_ps;
    return may;
}

void present_queue_feed_display(PresentQueue *queue)
{
    if (!queue->independent) {
        return;
    }
    flip_queue_poll(queue->display);
    for (Frame *frame; (frame = present_queue_peek(queue));) {
        if (!suits_grant(frame)) {
            present_queue_stop_flipping(queue);
            callback_invoke(queue->changed);
            break;
        }
        if (!may_program(queue, frame)) {
            break;
        }
        if (!send(frame)) {
            flip_queue_want_vblanks(queue->display);
            break;
        }
    }
}

static void display_changed(void *context)
{
    present_queue_feed_display(context);
}

void present_queue_start_flipping(PresentQueue *queue, const PlaneGrant *grant)
{
    present_queue_stop_flipping(queue);
    queue->independent = true;
    queue->grant = *grant;
    queue->listener.callback = (Callback){display_changed, queue};
    list_append(&queue->display->listeners, &queue->listener.link);
    present_queue_feed_display(queue);
}

void present_queue_stop_flipping(PresentQueue *queue)
{
    list_remove(&queue->listener.link);
    queue->independent = false;
    queue->awaited_fence_ps = 0;
}

void present_queue_end_quiet(PresentQueue *queue)
{
    const Frame *newest = LIST_LAST(&queue->flipping, Frame, link);
    if (newest && newest->quiet) {
        flip_queue_want_vblanks_until(queue->display, newest->flip_id);
    }
    LIST_FOR_EACH(Frame, frame, &queue->frames, link) {
        frame->quiet = false;
    }
}

/*
 * Only a flip that is cancelled here returns to the queue. The mark is cleared from the others, or
 * they would return when a later flip replaces them.
 */
static void recall_from(PresentQueue *queue, Frame *first)
{
    if (!first) {
        return;
    }
    for (Frame *frame = first; frame; frame = LIST_NEXT(&queue->flipping, frame, Frame, link)) {
        frame->recalled = true;
    }
    flip_queue_cancel(queue->display, first->flip_id);
    LIST_FOR_EACH(Frame, frame, &queue->flipping, link) {
        frame->recalled = false;
    }
}

bool present_queue_recall(PresentQueue *queue)
{
    flip_queue_poll(queue->display);
    recall_from(queue, LIST_FIRST(&queue->flipping, Frame, link));
    return list_is_empty(&queue->flipping);
}

void present_queue_recall_all_but_current(PresentQueue *queue)
{
    flip_queue_poll(queue->display);
    Frame *first = LIST_FIRST(&queue->flipping, Frame, link);
    const bool is_picture = first && queue->current && queue->current->in_flight_count == 0;
    recall_from(queue, is_picture ? LIST_NEXT(&queue->flipping, first, Frame, link) : first);
}
