/*
 * A swap chain's frames on their way to the screen, and the buffers that carry them.
 *
 * A frame gets a buffer when one is free, which may be after its Present: the GPU waits, not the
 * application. It is ready once it is presented and rendered. Then either the compositor takes it
 * or, in independent flip, the queue hands it to the display itself.
 */
#ifndef DRIVER_KERNEL_PRESENT_QUEUE_H
#define DRIVER_KERNEL_PRESENT_QUEUE_H

#include "driver/kernel/kernel.h"

enum {
    MAX_BUFFERS = 16,
    MAX_SYNC_INTERVAL = 4,
};

typedef struct PresentQueue PresentQueue;

typedef struct Frame {
    ListNode link;    /* in the queue, and after that for the use of whoever took it */
    ListNode unbound; /* while it has no buffer */
    PresentQueue *queue;
    uint32_t references;
    Allocation *surface;
    FrameRecord record;
    FenceWaiter rendered;
    uint64_t not_before_ps;
    Flip flip;
    bool sealed, copied;
    bool cuts_short; /* it stands in for a dropped frame of interval 0 */
} Frame;

typedef struct PresentQueueDesc {
    AllocationDesc surface;
    uint32_t buffer_count;
    uint32_t buffer_limit;    /* more are made, up to this, when a frame would have to wait */
    const StreamInfo *stream; /* NULL keeps the frames from the probes */
    /* It may arm a timer, but must not present or close the queue. May be NULL. */
    void (*retired)(void *context, const FrameRecord *record);
    void *context;
} PresentQueueDesc;

typedef struct PresentArgs {
    uint32_t sync_interval;
    bool allow_tearing;
    uint64_t in_present_ps; /* for the record only */
} PresentArgs;

struct PresentQueue {
    Kernel *kernel;
    PresentQueueDesc desc;
    uint32_t references; /* the owner's, and one for each frame */
    bool closed;

    Allocation *spares[MAX_BUFFERS]; /* longest idle first */
    uint32_t spare_count, buffer_count;
    List unbound;

    Frame *building;
    List frames;    /* presented and not yet taken */
    Frame *current; /* the last that was taken */
    uint64_t current_refresh;
    uint64_t presented;
    uint32_t outstanding; /* presented, and neither displayed nor dropped */

    FlipQueue *display; /* in independent flip; else NULL */
    PresentMode display_mode;
    FlipListener listener;
};

Status present_queue_create(Kernel *kernel, const PresentQueueDesc *desc, PresentQueue **queue);

/* Drops the waiting frames. One that is on screen stays until it is replaced. Takes NULL. */
void present_queue_close(PresentQueue *queue);

/* The frame that the next Present will send. */
Status present_queue_building(PresentQueue *queue, Frame **frame);

/* Marks the end of that frame's GPU work in a context. See context_signal() for the time. */
Status frame_seal(Frame *frame, Context *context, uint64_t not_before_ps);

/* Queues the frame, which is sealed. */
void present_queue_present(PresentQueue *queue, const PresentArgs *args);

/* The next frame if it is ready, whether or not it is due. */
Frame *present_queue_peek(const PresentQueue *queue);

/* Whether the frame before it will have had its interval by a refresh. */
bool frame_is_due(const Frame *frame, uint64_t refresh);

/* Makes the next frame the current one. The caller gets a reference, and settles its fate. */
void frame_take(Frame *frame, uint64_t refresh);

void frame_displayed(Frame *frame, uint64_t displayed_ps, uint64_t refresh);

/* A frame that was not displayed is dropped by the release of its taker's reference. */
void frame_release_taken(Frame *frame);

/* Starts or, with NULL, ends independent flip. `mode` is what its frames are recorded as. */
void present_queue_set_display(PresentQueue *queue, FlipQueue *display, PresentMode mode);

/* In independent flip: sends the display whatever is ready and due. */
void present_queue_feed_display(PresentQueue *queue);

#endif
