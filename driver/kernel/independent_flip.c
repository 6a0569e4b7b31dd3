/* A present queue that flips its own buffers, while the compositor sleeps. */
#include "driver/kernel/present_queue.h"

static void flip_event(Flip *flip, FlipEvent event)
{
    Frame *frame = CONTAINER_OF(flip, Frame, flip);
    if (event == FLIP_SHOWN) {
        frame_displayed(frame, flip->shown_ps, flip->shown_refresh);
    } else {
        frame_release_taken(frame);
    }
}

static bool tears(const Frame *frame)
{
    return frame->record.sync_interval == 0 && frame->record.allows_tearing;
}

/* Of the frames of interval 0 that aim at one vertical blank, the newest is shown. */
static bool display_has_room(const PresentQueue *queue)
{
    const Flip *pending = queue->display->pending;
    const Frame *current = queue->current;
    return !pending || (current && pending == &current->flip &&
                        current->record.sync_interval == 0 && !tears(current));
}

void present_queue_feed_display(PresentQueue *queue)
{
    /* Polling may retire a frame, and whoever hears of that may end independent flip. */
    if (queue->display) {
        flip_queue_poll(queue->display);
    }
    for (Frame *frame;
         queue->display && display_has_room(queue) && (frame = present_queue_peek(queue));) {
        const uint64_t refresh = flip_queue_next_refresh(queue->display);
        if (!frame_is_due(frame, refresh)) {
            break;
        }
        frame_take(frame, refresh);
        frame->flip = (Flip){.surface = frame->surface, .notify = flip_event};
        if (flip_queue_submit(queue->display, &frame->flip,
                              tears(frame) ? FLIP_IMMEDIATE : FLIP_ON_NEXT_VSYNC) !=
            STATUS_SUCCESS) {
            frame_release_taken(frame);
        }
    }
}

static void display_changed(void *context, bool vblank)
{
    (void)vblank;
    present_queue_feed_display(context);
}

void present_queue_set_display(PresentQueue *queue, FlipQueue *display, PresentMode mode)
{
    list_remove(&queue->listener.link);
    queue->display = display;
    queue->display_mode = mode;
    if (display) {
        queue->listener = (FlipListener){.notify = display_changed, .context = queue};
        list_append(&display->listeners, &queue->listener.link);
        present_queue_feed_display(queue);
    }
}
