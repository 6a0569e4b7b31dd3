/* The flips of one video present source: the one on screen, and at most one pending in hardware. */
#ifndef DRIVER_KERNEL_FLIP_QUEUE_H
#define DRIVER_KERNEL_FLIP_QUEUE_H

#include "driver/kernel/video_memory.h"

typedef enum FlipEvent {
    FLIP_SHOWN,
    FLIP_RELEASED, /* it left the screen, or was replaced before it got there */
} FlipEvent;

/* Its owner keeps it and its surface alive until FLIP_RELEASED. */
typedef struct Flip {
    Allocation *surface;
    void (*notify)(struct Flip *flip, FlipEvent event);
    uint32_t id;
    uint64_t shown_ps, shown_refresh;
} Flip;

typedef struct FlipListener {
    ListNode link;
    /* At each vertical blank, and when an immediate flip has latched. */
    void (*notify)(void *context, bool vblank);
    void *context;
} FlipListener;

typedef struct FlipQueue {
    Miniport *miniport;
    uint32_t source;
    VideoTiming mode;
    ScanoutStatus status; /* as last polled */
    Flip *pending, *shown;
    Flip blank; /* what a mode change shows */
    uint32_t last_id;
    List listeners;
} FlipQueue;

void flip_queue_init(FlipQueue *queue, Miniport *miniport, uint32_t source);
void flip_queue_fini(FlipQueue *queue);

/* Starts the source, showing black. */
Status flip_queue_start(FlipQueue *queue, VideoMemory *manager, const VideoTiming *mode);

/* Catches up with the hardware, which may have latched since the last interrupt was handled. */
void flip_queue_poll(FlipQueue *queue);

/* Replaces the pending flip, if there is one. `flags` are SourceAddress's. */
Status flip_queue_submit(FlipQueue *queue, Flip *flip, uint32_t flags);

/* The flip queue's part of the deferred procedure call. */
void flip_queue_notify(FlipQueue *queue, bool vblank);

/* The refresh that a flip would reach if it were submitted now. */
static inline uint64_t flip_queue_next_refresh(const FlipQueue *queue)
{
    return queue->status.refresh + 1;
}

static inline Rect flip_queue_screen(const FlipQueue *queue)
{
    return rect_at(0, 0, queue->mode.horizontal.active, queue->mode.vertical.active);
}

#endif
