/*
 * The flips of one video present source: what each plane shows, and what the hardware has queued.
 * The vertical blank interrupt stays on for ten refreshes after it was last needed. After that,
 * only a blank that shows a flip interrupts.
 */
#ifndef DRIVER_KERNEL_FLIP_QUEUE_H
#define DRIVER_KERNEL_FLIP_QUEUE_H

#include "driver/kernel/context.h"
#include "driver/kernel/operation.h"
#include "driver/kernel/pointer.h"
#include "driver/kernel/refresh_control.h"
#include "driver/kernel/scanout_pins.h"

enum {
    MAX_PENDING_FLIPS = 16 * PLANE_COUNT,
    MAX_VBLANK_WAIT_EVENTS = MAX_WAIT_EVENTS - 1,
};

typedef enum FlipEvent {
    FLIP_QUEUED,
    FLIP_SHOWN,
    FLIP_RELEASED, /* it left the screen, or never got there; once for each FLIP_QUEUED */
} FlipEvent;

/* Something to show. `notify` must not call the flip queue; `outcome` comes with FLIP_SHOWN. */
typedef struct Flippable {
    Allocation *surface;
    void (*notify)(struct Flippable *flippable, FlipEvent event, const FlipOutcome *outcome);
} Flippable;

typedef struct Layer {
    Flippable *content; /* NULL turns the plane off */
    PlanePlacement placement;
} Layer;

/* A change to some planes, which are shown together. */
typedef struct Flip {
    uint32_t planes;
    Layer layers[PLANE_COUNT];
    uint32_t flags; /* FLIP_ flags, as in SourceAddress */
    uint64_t target_ps;
    /* The length of its refreshes under variable refresh. With 0, the monitor's range applies. */
    uint64_t duration_ps;
    bool quiet; /* it need not interrupt when it is shown */
    /* It supersedes the newest pending flip on its planes, which has the same target time. */
    bool replaces;

    uint32_t id;
    bool by_dma, awaited;
} Flip;

typedef struct FlipListener {
    ListNode link;
    Callback callback; /* invoked after each of the source's interrupts */
} FlipListener;

typedef struct FlipQueue {
    Miniport *miniport;
    uint32_t source;
    VideoTiming mode;
    RefreshRange range; /* the monitor's variable refresh range */
    RefreshControl refresh;
    ScanoutStatus status; /* as last polled */
    Context *context;     /* for flips in the DMA stream; NULL if they go by register */

    Layer shown[PLANE_COUNT];
    /* Each plane as the newest flip left it. `content` says only whether the plane is on. */
    Layer programmed[PLANE_COUNT];
    Flip pending[MAX_PENDING_FLIPS];
    uint32_t pending_count, depth;
    uint32_t last_id;
    Flippable blank; /* what a mode change shows */

    Pointer pointer;
    ScanoutPins pins;
    List listeners;
    Timer programming; /* see flip_queue_may_program() */
    Event vblank;
    uint32_t idle_refreshes;
} FlipQueue;

void flip_queue_init(FlipQueue *queue, Miniport *miniport, uint32_t source);
void flip_queue_fini(FlipQueue *queue);

/* Starts the source, showing black. */
Status flip_queue_start(FlipQueue *queue, Scheduler *scheduler, const VideoTiming *mode,
                        RefreshRange range);

/*
 * Changes the mode; no flip may be pending. It turns every plane off, so the picture is black until
 * the next flip. That is also so after a refusal, which restarts the old mode.
 */
Status flip_queue_set_mode(FlipQueue *queue, const VideoTiming *mode);

/* Changes the monitor's variable refresh range, as its menu would, and leaves the rate fixed. */
void flip_queue_set_range(FlipQueue *queue, RefreshRange range);

/* Catches up with the hardware, which may have latched since the last interrupt was handled. */
void flip_queue_poll(FlipQueue *queue);

/*
 * Whether there is room for the flip and its surfaces are resident. If not, it starts to page them
 * in.
 */
bool flip_queue_can_take(FlipQueue *queue, const Flip *flip);

/*
 * Whether driver.flip_latency_us has passed since a frame's fence. If not, the listeners are called
 * when it has.
 */
bool flip_queue_may_program(FlipQueue *queue, uint64_t fence_ps);

/* Ids wrap, and none is 0. */
static inline uint32_t flip_queue_next_id(const FlipQueue *queue)
{
    return MAX(queue->last_id + 1, 1);
}

/*
 * Queues the flip under flip_queue_next_id(). STATUS_RETRY means that a pending flip must end
 * first.
 */
Status flip_queue_submit(FlipQueue *queue, Flip *flip);

/* Cancels a flip and the later ones on its planes, unless they have latched or are in transit. */
void flip_queue_cancel(FlipQueue *queue, uint32_t first_id);

bool flip_queue_is_pending(const FlipQueue *queue, uint32_t id);

/* The flip queue's part of the deferred procedure call. */
void flip_queue_notify(FlipQueue *queue, bool vblank);

/* Turns the vertical blank interrupt on for the next ten refreshes. */
void flip_queue_want_vblanks(FlipQueue *queue);

/* Turns the vertical blank interrupt on, and keeps it on while a quiet flip is pending. */
void flip_queue_want_vblanks_until(FlipQueue *queue, uint32_t id);

/*
 * D3DKMTWaitForVerticalBlankEvent2. As STATUS_WAIT_0 and its successors do, the result gives what
 * ended the wait: 0 for the blank, and from 1 for the events. Of those already set, the first wins.
 */
Status flip_queue_wait_for_vblank(FlipQueue *queue, Event *const *events, uint32_t count,
                                  Operation *operation);

/* When a flip that falls due at a time would latch, as of the last poll. */
uint64_t flip_queue_latch_ps(const FlipQueue *queue, uint64_t due_ps);

static inline Rect flip_queue_screen(const FlipQueue *queue)
{
    return timing_screen(&queue->mode);
}

static inline PlanePlacement flip_queue_whole_screen(const FlipQueue *queue)
{
    return (PlanePlacement){flip_queue_screen(queue), .target = flip_queue_screen(queue)};
}

#endif
