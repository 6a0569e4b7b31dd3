/*
 * A swap chain's frames on their way to the screen.
 *
 * A frame is ready once it is presented and rendered. Then either the compositor takes it or, in
 * independent flip, the queue flips it onto its plane itself. From then on it is in flight: each
 * commit, flip or mirror that may yet display it has an in-flight reference. The frame is displayed
 * by the first flip that shows it, and dropped if the last such reference goes before that.
 */
#ifndef DRIVER_KERNEL_PRESENT_QUEUE_H
#define DRIVER_KERNEL_PRESENT_QUEUE_H

#include "driver/kernel/buffer_set.h"
#include "driver/kernel/flip_pacing.h"
#include "driver/kernel/frame_account.h"
#include "driver/kernel/kernel.h"
#include "sim/util/region.h"

/* A what-if's sync interval, which replaces a Present's own. All zeros replaces nothing. */
typedef struct ForcedSync {
    bool is_set, tears;
    uint32_t interval;
} ForcedSync;

typedef struct PresentArgs {
    uint32_t sync_interval;
    uint32_t flags;
    const Rect *dirty_rects; /* all that differs from the frame before; with none, everything */
    uint32_t dirty_count;
    uint64_t target_ps;   /* show it at the refresh nearest to this time, or else later */
    uint64_t duration_ps; /* with PRESENT_USE_DURATION */
    bool quiet;           /* the application need not be woken when it is shown */
    bool never_tear;    /* not even in exclusive full screen, as with a driver that forces vsync */
    bool is_relaxed;    /* it tears if it is ready only after the refresh that it was meant for */
    uint64_t waited_ps; /* how long ago Present was called */
    uint32_t group_frames; /* how many frames are shown for this one's rendering; 0 means 1 */
    bool is_generated;
    bool never_times_out; /* the caller is a simulated process, whose wait blocks no host thread */
    bool states_held_time;
    FrameNotes notes; /* the runtime adds its own waits, and sets `held_ps` unless that is stated */
    ForcedSync forced; /* the runtime applies it once the Present is found valid */
} PresentArgs;

/* Returns a region that covers what a Present updates of a surface, and possibly more. */
Region present_args_region(const PresentArgs *args, Rect whole);

typedef struct PresentQueue PresentQueue;

typedef struct Frame {
    ListNode link;    /* in the queue, and after that for the use of whoever took it */
    ListNode unbound; /* while it has no buffer */
    PresentQueue *queue;
    uint32_t references, in_flight_count;
    Allocation *surface;
    struct Frame *repeats;    /* the frame whose buffer it shows again, or NULL */
    uint64_t sequence;        /* counts the frames that have a buffer of their own, from 1 */
    uint64_t buffer_sequence; /* the `sequence` of its buffer's previous frame; 0 for none */
    FrameRecord record;
    FenceWaiter rendered;
    uint64_t sealed_ps, not_before_ps, gpu_free_ps;
    uint32_t group_frames; /* 0 until it is presented */
    uint64_t paced_ps;     /* see flip_pacing.h */
    Region dirty;
    uint64_t dirty_from; /* `dirty` covers the frames from this number to its own */
    bool sealed, copied, quiet, is_relaxed;
    /*
     * It replaces a dropped frame of interval 0, so it need not wait out the previous frame's
     * interval.
     */
    bool cuts_short;
    /* PRESENT_RESTART could not drop it yet, so it is dropped when the next frame is ready. */
    bool restarted;

    Flippable flippable;
    uint32_t flip_id;
    uint64_t duration_ps;
    uint64_t due_ps,
        expected_ps; /* once it is taken: its flip's target, and when that will latch */
    bool immediate, recalled;
    bool taken_early; /* the compositor took it for the next refresh, before it was due */
} Frame;

typedef struct PresentQueueDesc {
    AllocationDesc surface;
    uint32_t buffer_count;
    /* More buffers are made, up to this many, when a frame would have to wait for one. */
    uint32_t buffer_limit;
    const StreamInfo *stream; /* NULL keeps the frames from the probes */
    /* These may arm a timer, but must not present or close the queue. They may be NULL. */
    void (*rendered)(void *context);
    void (*retired)(void *context, const FrameRecord *record);
    void *context;
    uint32_t source; /* the head that paces it */
    Event *progress; /* pulsed when a frame is rendered or retired, while the queue is open */
} PresentQueueDesc;

/* A plane that the compositor lends to a present queue, for surfaces of one description. */
typedef struct PlaneGrant {
    uint32_t plane;
    PlanePlacement placement;
    AllocationDesc surface;
    PresentMode mode; /* the mode that is recorded for frames flipped on it */
} PlaneGrant;

struct PresentQueue {
    Kernel *kernel;
    FlipQueue *display;
    PresentQueueDesc desc;
    uint32_t references; /* the owner's, and one for each frame */
    bool closed;
    BufferSet buffers;
    List unbound;
    Event unbound_shrank;
    bool strict_rotation; /* a frame waits for the buffer whose turn it is, even if another is free
                           */
    uint64_t last_sequence;

    Frame *building;
    List frames;    /* presented and not yet taken */
    List flipping;  /* sent to the display by the queue itself, and not yet shown */
    Frame *current; /* the last frame that the compositor took or that a flip showed */
    uint64_t presented, last_gpu_done_ps;
    uint64_t gpu_mean_ps, gpu_spread_ps; /* of the GPU's time on recent frames */
    FlipPacing pacing;
    uint32_t outstanding; /* presented, not generated, and neither displayed nor dropped */
    uint32_t frame_latency;
    Event has_room; /* set while fewer than `frame_latency` frames are outstanding */
    FrameAccount account;

    /* The compositor's callback, for when there may be work for it. It may only arm a timer. */
    Callback changed;
    bool occluded;
    bool wants_tearing; /* as of the last Present */
    bool independent;
    PlaneGrant grant;
    FlipListener listener;
    uint64_t awaited_fence_ps; /* the fence whose flip is being programmed; 0 for none */
};

Status present_queue_create(Kernel *kernel, const PresentQueueDesc *desc, PresentQueue **queue);

/* Drops the waiting frames. One that is on screen stays until it is replaced. Takes NULL. */
void present_queue_close(PresentQueue *queue);

/* Replaces the buffers for frames that are not yet begun. A failure changes nothing. */
Status present_queue_resize(PresentQueue *queue, const AllocationDesc *surface, uint32_t count);

void present_queue_set_frame_latency(PresentQueue *queue, uint32_t frames);

/* Whether a frame that has been presented still has no buffer. */
bool present_queue_awaits_buffer(const PresentQueue *queue);

/* Strict rotation stays on while a presented frame is still waiting for its buffer. */
void present_queue_set_strict_rotation(PresentQueue *queue, bool strict);

/* The frame that the next Present will send. */
Status present_queue_building(PresentQueue *queue, Frame **frame);

/*
 * Creates a frame that shows the last presented one again, or gives NULL if there is none. The
 * caller owns it.
 */
Status present_queue_repeat(PresentQueue *queue, Frame **frame);

/* Marks the end of a frame's GPU work in a context. See context_signal() for the time. */
Status frame_seal(Frame *frame, Context *context, uint64_t not_before_ps);

/* Lets more work be added to a frame that is not yet presented. */
void frame_unseal(Frame *frame);

/*
 * The sequence number of the frame that its buffer held before, or 0 for none. If that cannot be
 * known until it is bound, this is the oldest that it can be.
 */
uint64_t frame_buffer_sequence(const Frame *frame);

/* Queues a frame that is sealed. */
void present_queue_present(Frame *frame, const PresentArgs *args);

/*
 * Cancels the flips that have not latched, and returns whether PRESENT_RESTART would drop a frame
 * at once.
 */
bool present_queue_prepare_restart(PresentQueue *queue);

/* The presented frames that the GPU has yet to finish, generated ones aside. */
uint32_t present_queue_count_rendering(const PresentQueue *queue);

/* When the GPU will have finished the presented frames, if they take as long as recent ones. */
uint64_t present_queue_expected_idle_ps(const PresentQueue *queue);

/* The next frame if it is ready, whether or not it is due. */
Frame *present_queue_peek(const PresentQueue *queue);

/* The time before which the next frame's flip must not latch; 0 if there is none. */
uint64_t frame_due_ps(const Frame *frame);

static inline PresentMode frame_composed_mode(const Frame *frame)
{
    return frame->copied ? PRESENT_MODE_COMPOSED_COPY_GPU : PRESENT_MODE_COMPOSED_FLIP;
}

/* Where a frame may differ from the current one. */
Region frame_damage(const Frame *frame);

/* For the compositor: makes the next frame current, and gives an in-flight reference to it. */
void frame_take(Frame *frame, PresentMode mode);

/*
 * These take and drop an in-flight reference. Dropping the last one drops a frame that was never
 * displayed.
 */
void frame_get_in_flight(Frame *frame);
void frame_put_in_flight(Frame *frame);
void frame_displayed(Frame *frame, uint64_t displayed_ps, uint64_t refresh);

/* Takes a plain reference, which keeps the frame's buffer from being reused. */
static inline Frame *frame_retain(Frame *frame)
{
    frame->references++;
    return frame;
}

void frame_release(Frame *frame); /* takes NULL */

/* Reports to the probes that a source, which need not be the queue's own, shows a new frame. */
void present_queue_emit_picture(const PresentQueue *queue, const FlipQueue *on, uint64_t refresh);

/* These are private to frame.c, present_queue.c and independent_flip.c. */
Status frame_create(PresentQueue *queue, Frame *repeats, Frame **frame);
void frame_bind(Frame *frame, Allocation *buffer);
void frame_make_current(Frame *frame);
void frame_became_ready(Frame *frame);
void frame_leave_queue(Frame *frame, PresentMode mode);
void frame_emit(const Frame *frame, ProbeType type);
void present_queue_bind_buffers(PresentQueue *queue);
void present_queue_release(PresentQueue *queue);
void present_queue_frames_changed(PresentQueue *queue);
void present_queue_feed_display(PresentQueue *queue);

/* The last frame to have been taken or sent, or NULL. */
static inline Frame *present_queue_last_sent(const PresentQueue *queue)
{
    Frame *flipping = LIST_LAST(&queue->flipping, Frame, link);
    return flipping ? flipping : queue->current;
}

/* NULL before the first Present. */
static inline Frame *present_queue_last_presented(const PresentQueue *queue)
{
    Frame *last = LIST_LAST(&queue->frames, Frame, link);
    return last ? last : present_queue_last_sent(queue);
}

/*
 * These enter and leave independent flip. On entry the plane shows, or is about to show, the
 * current frame.
 */
void present_queue_start_flipping(PresentQueue *queue, const PlaneGrant *grant);
void present_queue_stop_flipping(PresentQueue *queue);

/* Makes quiet flips interrupt after all, because a caller now waits for frames to retire. */
void present_queue_end_quiet(PresentQueue *queue);

/*
 * Cancels the flips that have not latched, and requeues their frames. It returns false if any could
 * not be cancelled.
 */
bool present_queue_recall(PresentQueue *queue);

/*
 * Cancels flips as present_queue_recall() does, but spares one that superseded the compositor's
 * flip: without it the plane would keep an out-of-date picture.
 */
void present_queue_recall_all_but_current(PresentQueue *queue);

/* Whether a frame that is ready would tear onto a plane. */
bool frame_would_tear(const Frame *frame);

#endif
