#include "driver/kernel/flip_queue.h"

static void release(Flip *flip)
{
    if (flip) {
        flip->notify(flip, FLIP_RELEASED);
    }
}

static void blank_event(Flip *flip, FlipEvent event)
{
    if (event == FLIP_RELEASED) {
        allocation_release(flip->surface);
        flip->surface = NULL;
    }
}

void flip_queue_init(FlipQueue *queue, Miniport *miniport, uint32_t source)
{
    *queue = (FlipQueue){.miniport = miniport, .source = source, .blank.notify = blank_event};
    list_init(&queue->listeners);
}

void flip_queue_fini(FlipQueue *queue)
{
    release(queue->pending);
    release(queue->shown);
}

Status flip_queue_start(FlipQueue *queue, VideoMemory *manager, const VideoTiming *mode)
{
    const AllocationDesc desc = {mode->horizontal.active, mode->vertical.active,
                                 .format = FORMAT_B8G8R8X8};
    queue->mode = *mode;
    Status status = miniport_commit_mode(queue->miniport, queue->source, mode);
    if (status == STATUS_SUCCESS) {
        status = allocation_create(manager, &desc, &queue->blank.surface);
    }
    return status == STATUS_SUCCESS ? flip_queue_submit(queue, &queue->blank, FLIP_MODE_CHANGE)
                                    : status;
}

void flip_queue_poll(FlipQueue *queue)
{
    queue->status = miniport_scanout_status(queue->miniport, queue->source);
    Flip *latched = queue->pending;
    if (!latched || latched->id != queue->status.shown_id) {
        return;
    }
    Flip *previous = queue->shown;
    queue->shown = latched;
    queue->pending = NULL;
    latched->shown_ps = queue->status.shown_ps;
    latched->shown_refresh = queue->status.shown_refresh;
    release(previous);
    latched->notify(latched, FLIP_SHOWN);
}

Status flip_queue_submit(FlipQueue *queue, Flip *flip, uint32_t flags)
{
    flip_queue_poll(queue);
    flip->id = ++queue->last_id;
    const SourceAddress request = {queue->source, allocation_entry(flip->surface, false), flags,
                                   flip->id};
    const Status status = miniport_set_source_address(queue->miniport, &request);
    if (status == STATUS_SUCCESS) {
        Flip *replaced = queue->pending;
        queue->pending = flip;
        release(replaced);
    }
    return status;
}

void flip_queue_notify(FlipQueue *queue, bool vblank)
{
    flip_queue_poll(queue);
    LIST_FOR_EACH(FlipListener, listener, &queue->listeners, link) {
        listener->notify(listener->context, vblank);
    }
}
