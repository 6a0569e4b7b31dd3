#include "driver/kernel/present_queue.h"

#include <stdlib.h>

static void release_queue(PresentQueue *queue)
{
    if (--queue->references == 0) {
        free(queue);
    }
}

static Status add_buffer(PresentQueue *queue)
{
    const Status status = allocation_create(&queue->kernel->memory, &queue->desc.surface,
                                            &queue->spares[queue->spare_count]);
    if (status == STATUS_SUCCESS) {
        queue->spare_count++;
        queue->buffer_count++;
    }
    return status;
}

static bool has_spare(PresentQueue *queue)
{
    return queue->spare_count > 0 ||
           (queue->buffer_count < queue->desc.buffer_limit && add_buffer(queue) == STATUS_SUCCESS);
}

/* RotateResourceIdentities: storage passes from a retired frame's handle to a new frame's. */
static void bind_buffers(PresentQueue *queue)
{
    while (!list_is_empty(&queue->unbound) && has_spare(queue)) {
        Frame *frame = LIST_POP(&queue->unbound, Frame, unbound);
        range_move(&queue->spares[0]->storage, &frame->surface->storage);
        allocation_release(queue->spares[0]);
        queue->spare_count--;
        for (uint32_t i = 0; i < queue->spare_count; i++) {
            queue->spares[i] = queue->spares[i + 1];
        }
        scheduler_wake(&queue->kernel->scheduler);
    }
}

static void release_frame(Frame *frame)
{
    if (!frame || --frame->references > 0) {
        return;
    }
    PresentQueue *queue = frame->queue;
    fence_waiter_cancel(&frame->rendered);
    list_remove(&frame->unbound);
    if (queue->closed) {
        frame->surface->abandoned = !allocation_is_resident(frame->surface);
        allocation_release(frame->surface);
    } else {
        queue->spares[queue->spare_count++] = frame->surface;
        bind_buffers(queue);
    }
    free(frame);
    release_queue(queue);
}

static void emit(const Frame *frame, ProbeType type)
{
    if (frame->record.stream) {
        sim_emit(frame->queue->kernel->sim, (ProbeEvent){type, .frame = &frame->record});
    }
}

static void retire(Frame *frame, FrameFate fate)
{
    PresentQueue *queue = frame->queue;
    frame->record.fate = fate;
    queue->outstanding--;
    emit(frame, PROBE_FRAME_RETIRED);
    if (!queue->closed && queue->desc.retired) {
        queue->desc.retired(queue->desc.context, &frame->record);
    }
}

void frame_displayed(Frame *frame, uint64_t displayed_ps, uint64_t refresh)
{
    /* The hardware's clock counts whole nanoseconds. */
    frame->record.displayed_ps = MAX(displayed_ps, frame->record.present_ps);
    frame->record.refresh = refresh;
    if (frame == frame->queue->current) {
        frame->queue->current_refresh = refresh;
    }
    retire(frame, FRAME_DISPLAYED);
}

void frame_release_taken(Frame *frame)
{
    if (frame->record.fate == FRAME_PENDING) {
        retire(frame, FRAME_DROPPED);
    }
    release_frame(frame);
}

static void leave_queue(Frame *frame)
{
    const PresentQueue *queue = frame->queue;
    const PresentMode composed =
        frame->copied ? PRESENT_MODE_COMPOSED_COPY_GPU : PRESENT_MODE_COMPOSED_FLIP;
    frame->record.mode = queue->display ? queue->display_mode : composed;
    list_remove(&frame->link);
}

/* A frame of interval 0 gives way to a newer one, unless it is about to tear onto the screen. */
static void drop_superseded(PresentQueue *queue)
{
    LIST_FOR_EACH_SAFE(Frame, frame, &queue->frames, link) {
        Frame *newer = LIST_NEXT(&queue->frames, frame, Frame, link);
        if (!newer || !newer->rendered.signalled) {
            break;
        }
        if (frame->record.sync_interval == 0 && !(queue->display && frame->record.allows_tearing)) {
            newer->cuts_short = true;
            leave_queue(frame);
            frame_release_taken(frame);
        }
    }
}

static void frames_changed(PresentQueue *queue)
{
    drop_superseded(queue);
    present_queue_feed_display(queue);
}

static void frame_rendered(void *context)
{
    Frame *frame = context;
    const uint64_t done_ps = frame->rendered.signalled_ps;
    frame->record.gpu_done_ps = done_ps;
    if (frame->not_before_ps > 0 && done_ps > frame->not_before_ps) {
        frame->record.gpu_late_ps = done_ps - frame->not_before_ps;
    }
    frames_changed(frame->queue);
}

Status present_queue_create(Kernel *kernel, const PresentQueueDesc *desc, PresentQueue **queue)
{
    PresentQueue *made = malloc(sizeof *made);
    if (!made) {
        return STATUS_NO_MEMORY;
    }
    *made = (PresentQueue){.kernel = kernel, .desc = *desc, .references = 1};
    list_init(&made->unbound);
    list_init(&made->frames);
    while (made->buffer_count < desc->buffer_count) {
        const Status status = add_buffer(made);
        if (status != STATUS_SUCCESS) {
            present_queue_close(made);
            return status;
        }
    }
    *queue = made;
    return STATUS_SUCCESS;
}

void present_queue_close(PresentQueue *queue)
{
    if (!queue) {
        return;
    }
    queue->closed = true;
    for (Frame *frame; (frame = LIST_POP(&queue->frames, Frame, link));) {
        leave_queue(frame);
        frame_release_taken(frame);
    }
    present_queue_set_display(queue, NULL, PRESENT_MODE_OTHER);
    release_frame(queue->building);
    release_frame(queue->current);
    queue->building = queue->current = NULL;
    while (queue->spare_count > 0) {
        allocation_release(queue->spares[--queue->spare_count]);
    }
    scheduler_wake(&queue->kernel->scheduler);
    release_queue(queue);
}

Status present_queue_building(PresentQueue *queue, Frame **frame)
{
    if (!queue->building) {
        Frame *made = calloc(1, sizeof *made);
        const Status status = made
                                  ? allocation_create_unbacked(&queue->kernel->memory,
                                                               &queue->desc.surface, &made->surface)
                                  : STATUS_NO_MEMORY;
        if (status != STATUS_SUCCESS) {
            free(made);
            return status;
        }
        made->queue = queue;
        made->references = 1;
        made->record = (FrameRecord){.stream = queue->desc.stream, .gpu_done_ps = NEVER_PS};
        made->rendered.callback = (Callback){frame_rendered, made};
        queue->references++;
        queue->building = made;
        list_append(&queue->unbound, &made->unbound);
        bind_buffers(queue);
    }
    *frame = queue->building;
    return STATUS_SUCCESS;
}

Status frame_seal(Frame *frame, Context *context, uint64_t not_before_ps)
{
    /* Even a frame that nothing was drawn on is not ready before it has a buffer. */
    Status status = context_await_storage(context, frame->surface);
    if (status == STATUS_SUCCESS) {
        status = context_signal(context, not_before_ps, &frame->rendered);
    }
    frame->not_before_ps = not_before_ps;
    frame->sealed = status == STATUS_SUCCESS;
    return status;
}

void present_queue_present(PresentQueue *queue, const PresentArgs *args)
{
    Frame *frame = queue->building;
    FrameRecord *record = &frame->record;
    record->serial = record->stream ? queue->kernel->presents++ : 0;
    record->number = queue->presented++;
    record->present_ps = queue->kernel->sim->now_ps;
    record->in_present_ps = args->in_present_ps;
    record->sync_interval = args->sync_interval;
    record->allows_tearing = args->allow_tearing;
    queue->building = NULL;
    queue->outstanding++;
    list_append(&queue->frames, &frame->link);
    emit(frame, PROBE_FRAME_PRESENTED);
    frames_changed(queue);
}

Frame *present_queue_peek(const PresentQueue *queue)
{
    Frame *first = LIST_FIRST(&queue->frames, Frame, link);
    return first && first->rendered.signalled ? first : NULL;
}

bool frame_is_due(const Frame *frame, uint64_t refresh)
{
    const PresentQueue *queue = frame->queue;
    return !queue->current || frame->record.sync_interval == 0 || frame->cuts_short ||
           refresh >= queue->current_refresh + queue->current->record.sync_interval;
}

void frame_take(Frame *frame, uint64_t refresh)
{
    PresentQueue *queue = frame->queue;
    Frame *previous = queue->current;
    leave_queue(frame);
    frame->references++;
    queue->current = frame;
    queue->current_refresh = refresh;
    release_frame(previous);
}
