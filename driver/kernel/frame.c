/* The life of a frame: its buffer, its references, and whether it is displayed or dropped. */
#include <stdlib.h>

#include "driver/kernel/present_queue.h"

void frame_bind(Frame *frame, Allocation *buffer)
{
    Kernel *kernel = frame->queue->kernel;
    list_remove(&frame->unbound);
    event_pulse(&frame->queue->unbound_shrank);
    allocation_bind(frame->surface, buffer);
    frame->record.buffer_ps = sim_now_ps(kernel->sim);
    scheduler_wake(&kernel->scheduler);
}

void present_queue_bind_buffers(PresentQueue *queue)
{
    BufferSet *set = &queue->buffers;
    for (Frame *frame; (frame = LIST_FIRST(&queue->unbound, Frame, unbound));) {
        if (buffer_set_next(set, queue->strict_rotation) == set->count &&
            set->count < queue->desc.buffer_limit) {
            buffer_set_grow(set, &queue->kernel->memory, &queue->desc.surface, set->count + 1);
        }
        const uint32_t index = buffer_set_next(set, queue->strict_rotation);
        if (index == set->count) {
            break;
        }
        frame->buffer_sequence = set->sequences[index];
        frame_bind(frame, buffer_set_take(set, index, frame->sequence));
    }
}

uint64_t frame_buffer_sequence(const Frame *frame)
{
    const PresentQueue *queue = frame->queue;
    const BufferSet *set = &queue->buffers;
    if (allocation_is_bound(frame->surface)) {
        return frame->buffer_sequence;
    }
    if (!queue->strict_rotation) {
        return buffer_set_oldest(set, 0);
    }
    /* The frames that wait ahead of it take the oldest buffers first. */
    const uint64_t ahead = frame->sequence - LIST_FIRST(&queue->unbound, Frame, unbound)->sequence;
    return ahead < set->count ? buffer_set_oldest(set, (uint32_t)ahead)
                              : frame->sequence - set->count;
}

static void free_frame(Frame *frame)
{
    PresentQueue *queue = frame->queue;
    fence_waiter_cancel(&frame->rendered);
    list_remove(&frame->unbound);
    event_pulse(&queue->unbound_shrank);
    if (!frame->repeats) {
        frame->surface->abandoned = !allocation_is_bound(frame->surface);
        buffer_set_return(&queue->buffers, frame->surface->owner);
        scheduler_wake(&queue->kernel->scheduler);
    }
    allocation_release(frame->surface);
    free(frame);
    if (!queue->closed) {
        present_queue_bind_buffers(queue);
    }
    present_queue_release(queue);
}

void frame_release(Frame *frame)
{
    while (frame && --frame->references == 0) {
        Frame *repeated = frame->repeats;
        free_frame(frame);
        frame = repeated;
    }
}

void frame_emit(const Frame *frame, ProbeType type)
{
    if (frame->record.stream) {
        sim_emit(frame->queue->kernel->sim, (ProbeEvent){type, .frame = &frame->record});
    }
}

void present_queue_emit_picture(const PresentQueue *queue, const FlipQueue *on, uint64_t refresh)
{
    const PictureRecord picture = {queue->desc.stream, on->source, refresh};
    if (picture.stream) {
        sim_emit_for_head(on->miniport->sim, on->source,
                          (ProbeEvent){PROBE_PICTURE, .picture = &picture});
    }
}

static void report_progress(const PresentQueue *queue)
{
    if (!queue->closed) {
        event_pulse(queue->desc.progress);
    }
}

static void retire(Frame *frame, FrameFate fate)
{
    PresentQueue *queue = frame->queue;
    frame->record.fate = fate;
    queue->outstanding -= !frame->record.is_generated;
    present_queue_set_frame_latency(queue, queue->frame_latency);
    frame_emit(frame, PROBE_FRAME_RETIRED);
    if (!queue->closed && queue->desc.retired) {
        queue->desc.retired(queue->desc.context, &frame->record);
    }
    report_progress(queue);
}

void frame_displayed(Frame *frame, uint64_t displayed_ps, uint64_t refresh)
{
    PresentQueue *queue = frame->queue;
    const RefreshControl *control = &queue->display->refresh;
    if (frame->record.fate != FRAME_PENDING) {
        return;
    }
    /* The hardware counts whole nanoseconds, so its time may fall just before the Present. */
    frame->record.displayed_ps = MAX(displayed_ps, frame->record.present_ps);
    frame->record.refresh = refresh;
    frame->expected_ps = displayed_ps;
    frame_account_add(&queue->account, &frame->record,
                      (FrameConditions){frame->gpu_free_ps, refresh_period_ps(control),
                                        frame->immediate,
                                        !frame->immediate && !refresh_follows_flips(control)});
    retire(frame, FRAME_DISPLAYED);
}

void frame_get_in_flight(Frame *frame)
{
    frame->in_flight_count++;
    frame->references++;
}

/* Recalled frames come back oldest first, and all are older than those that never left. */
static void return_to_queue(Frame *frame)
{
    List *frames = &frame->queue->frames;
    Frame *later = LIST_FIRST(frames, Frame, link);
    while (later && later->record.number < frame->record.number) {
        later = LIST_NEXT(frames, later, Frame, link);
    }
    list_insert_before(later ? &later->link : &frames->head, &frame->link);
    frame->recalled = frame->immediate = false;
    frame->references++;
}

void frame_put_in_flight(Frame *frame)
{
    if (--frame->in_flight_count == 0 && frame->record.fate == FRAME_PENDING) {
        list_remove(&frame->link);
        if (frame->recalled && !frame->queue->closed) {
            return_to_queue(frame);
        } else {
            const FrameCause usual = frame->queue->closed ? CAUSE_CLOSED : CAUSE_SUPERSEDED;
            frame->record.cause = frame->record.cause ? frame->record.cause : usual;
            retire(frame, FRAME_DROPPED);
        }
    }
    frame_release(frame);
}

void frame_make_current(Frame *frame)
{
    PresentQueue *queue = frame->queue;
    Frame *previous = queue->current;
    if (!queue->closed) {
        frame->references++;
        queue->current = frame;
        frame_release(previous);
    }
}

/* The queue's reference to the frame becomes an in-flight reference. */
void frame_leave_queue(Frame *frame, PresentMode mode)
{
    list_remove(&frame->link);
    frame->record.mode = mode;
    frame->in_flight_count++;
}

static void flip_event(Flippable *flippable, FlipEvent event, const FlipOutcome *outcome)
{
    Frame *frame = CONTAINER_OF(flippable, Frame, flippable);
    if (event == FLIP_QUEUED) {
        frame_get_in_flight(frame);
    } else if (event == FLIP_RELEASED) {
        frame_put_in_flight(frame);
    } else {
        if (frame->flip_id == outcome->flip_id && frame->record.fate == FRAME_PENDING) {
            list_remove(&frame->link);
            frame_make_current(frame);
        }
        if (frame->record.fate == FRAME_PENDING) {
            present_queue_emit_picture(frame->queue, frame->queue->display, outcome->refresh);
        }
        frame_displayed(frame, outcome->time_ps, outcome->refresh);
    }
}

/*
 * A replayed frame's fence is held until its recorded completion, so its work lies just before that
 * and not where the simulated GPU did it. With vsync, what it waited for until then is a buffer.
 */
static void place_recorded_work(Frame *frame)
{
    FrameRecord *record = &frame->record;
    const uint64_t start_ps = earlier_by(record->gpu_done_ps, record->notes.gpu_ps);
    record->gpu_start_ps = MIN(MAX(start_ps, frame->gpu_free_ps), record->gpu_done_ps);
    record->buffer_ps = record->sync_interval > 0 ? record->gpu_start_ps : record->buffer_ps;
}

/* Where a recording has no GPU time for a frame, nothing says that it began before Present. */
static void report_held_fence(Frame *frame)
{
    FrameRecord *record = &frame->record;
    if (record->notes.gpu_ps == 0) {
        record->gpu_start_ps =
            MIN(MAX(record->gpu_start_ps, record->present_ps), record->gpu_done_ps);
    }
    frame_emit(frame, PROBE_FENCE_RELEASED);
}

static void count_gpu_time(PresentQueue *queue, uint64_t gpu_ps)
{
    const uint64_t mean_ps = queue->gpu_mean_ps ? queue->gpu_mean_ps : gpu_ps;
    const uint64_t error_ps = MAX(gpu_ps, mean_ps) - MIN(gpu_ps, mean_ps);
    queue->gpu_mean_ps = (7 * mean_ps + gpu_ps) / 8;
    queue->gpu_spread_ps = (7 * queue->gpu_spread_ps + error_ps) / 8;
}

/* Whether a vertical blank has found nothing new to show, since the frame before this one. */
static bool has_missed_a_refresh(const Frame *frame)
{
    const PresentQueue *queue = frame->queue;
    const FlipQueue *display = queue->display;
    const Frame *previous = present_queue_last_sent(queue);
    return queue->independent && !display->refresh.variable &&
           frame == LIST_FIRST(&queue->frames, Frame, link) && previous &&
           previous->record.fate == FRAME_DISPLAYED &&
           miniport_scanout_status(display->miniport, display->source).vblank_ps >
               previous->record.displayed_ps;
}

/* A frame is ready once it is both presented and rendered, in either order. */
void frame_became_ready(Frame *frame)
{
    PresentQueue *queue = frame->queue;
    const FrameRecord *record = &frame->record;
    if (frame->not_before_ps > 0 && record->notes.gpu_ps > 0) {
        place_recorded_work(frame);
    }
    if (frame->is_relaxed && has_missed_a_refresh(frame)) {
        frame->record.sync_interval = 0;
        frame->record.allows_tearing = true;
    }
    count_gpu_time(queue, record->gpu_done_ps - record->gpu_start_ps);
    frame->record.gpu_start_ps = MAX(earlier_by(record->gpu_start_ps, record->notes.early_gpu_ps),
                                     MIN(frame->gpu_free_ps, record->gpu_start_ps));
    if (frame->not_before_ps > 0) {
        report_held_fence(frame);
    }
    const bool follows_flips = refresh_follows_flips(&queue->display->refresh);
    const bool is_metered = queue->kernel->sim->settings.driver_flip_metering &&
                            queue->independent && (follows_flips || frame_would_tear(frame));
    frame->paced_ps =
        flip_pacing_add(&queue->pacing, (PacedFrame){record->gpu_done_ps, frame->group_frames,
                                                     record->is_generated, is_metered});
}

static void frame_rendered(void *context)
{
    Frame *frame = context;
    PresentQueue *queue = frame->queue;
    const uint64_t done_ps = frame->rendered.signalled_ps;
    if (frame->rendered.failed) {
        present_queue_frames_changed(queue);
        return;
    }
    /* A frame that was sealed again keeps its first start time. */
    if (frame->record.gpu_done_ps == NEVER_PS) {
        frame->record.gpu_start_ps =
            MIN(MAX(frame->rendered.started_ps, queue->last_gpu_done_ps), done_ps);
        frame->gpu_free_ps = queue->last_gpu_done_ps;
    }
    frame->record.gpu_done_ps = done_ps;
    queue->last_gpu_done_ps = done_ps;
    if (frame->not_before_ps > 0 && done_ps > frame->not_before_ps) {
        frame->record.gpu_late_ps = done_ps - frame->not_before_ps;
    }
    if (frame->group_frames > 0) {
        frame_became_ready(frame);
    }
    if (!queue->closed && !frame->record.is_generated) {
        callback_invoke((Callback){queue->desc.rendered, queue->desc.context});
    }
    report_progress(queue);
    present_queue_frames_changed(queue);
}

Status frame_create(PresentQueue *queue, Frame *repeats, Frame **frame)
{
    Frame *made = calloc(1, sizeof *made);
    if (!made) {
        return STATUS_NO_MEMORY;
    }
    if (repeats) {
        made->repeats = repeats->repeats ? repeats->repeats : repeats;
        made->repeats->references++;
        made->surface = allocation_retain(repeats->surface);
    } else {
        const Status status = allocation_create_unbacked(&queue->kernel->memory,
                                                         &queue->desc.surface, &made->surface);
        if (status != STATUS_SUCCESS) {
            free(made);
            return status;
        }
        made->sequence = ++queue->last_sequence;
        list_append(&queue->unbound, &made->unbound);
    }
    made->queue = queue;
    made->references = 1;
    made->record = (FrameRecord){.stream = queue->desc.stream, .gpu_done_ps = NEVER_PS};
    made->rendered.callback = (Callback){frame_rendered, made};
    made->flippable = (Flippable){made->surface, flip_event};
    queue->references++;
    present_queue_bind_buffers(queue);
    if (list_is_linked(&made->unbound)) {
        present_queue_end_quiet(queue);
    }
    *frame = made;
    return STATUS_SUCCESS;
}

void frame_unseal(Frame *frame)
{
    fence_waiter_cancel(&frame->rendered);
    frame->sealed = frame->surface->read_only = false;
}

Status frame_seal(Frame *frame, Context *context, uint64_t not_before_ps)
{
    /* Even a frame that nothing was drawn on is not ready before it has a buffer. */
    Status status = context_await_storage(context, frame->surface);
    if (status == STATUS_SUCCESS) {
        status = context_signal(context, not_before_ps, &frame->rendered);
    }
    frame->sealed_ps = sim_now_ps(frame->queue->kernel->sim);
    frame->not_before_ps = not_before_ps;
    frame->sealed = status == STATUS_SUCCESS;
    frame->surface->read_only |= frame->sealed;
    return status;
}
