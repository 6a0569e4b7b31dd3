/*
 * The desktop compositor, an ordinary client of the driver with a high priority.
 *
 * Just after a vertical blank it takes the frames that are ready and redraws what they damaged with
 * the blit engine, to be shown at the next one. Its CPU time before that drawing is a constant,
 * whatever the windows. With nothing to do, it sleeps.
 *
 * A window that the display can scan gets a plane, and from then on flips without the compositor.
 * Each change of planes goes to the display in one flip with the composition that it needs, so no
 * refresh shows half of it.
 */
#ifndef DRIVER_COMPOSITOR_COMPOSITOR_H
#define DRIVER_COMPOSITOR_COMPOSITOR_H

#include "driver/compositor/window.h"

typedef enum CommitState {
    COMMIT_IDLE,
    COMMIT_WAITING, /* for its composition, or for room in the flip queue */
    COMMIT_QUEUED,
} CommitState;

/* The change that is on its way to the screen. There is one at a time. */
typedef struct Commit {
    CommitState state;
    Flip flip;
    uint64_t fence_ps; /* the latest fence of a frame that it has put on a plane */
    bool awaits_composition;
    bool variable_refresh;
    List composed; /* the frames in its composition */
} Commit;

/* One of the compositor's own buffers, and what has changed since it was drawn. */
typedef struct Primary {
    const Allocation *buffer;
    Region stale;
} Primary;

/* A change of mode. It waits until no commit or flip is pending. */
typedef struct ModeChange {
    SwapChain *chain; /* the compositor's buffers for the new mode; NULL while none is under way */
    VideoTiming mode;
    Timer poll;
    Callback ended;
    Status status; /* the result of the last change that ended */
} ModeChange;

typedef struct Compositor {
    Kernel *kernel;
    FlipQueue *display;
    Device *device;
    SwapChain *chain;
    FlipListener listener;
    Operation vblank_wait;
    Timer vblank, cutoff, review;

    List windows; /* bottom first */
    uint32_t window_count;
    Region background;  /* what no opaque window covers, in the latest plan */
    bool needs_primary; /* the latest plan shows the background or a composed window */

    uint32_t memory_epoch; /* VideoMemory.epoch when it last drew; a reset loses the primaries */
    Region damage;
    Primary primaries[MIN_FLIP_BUFFERS];
    Commit commit;
    uint32_t window_planes; /* a bit for each plane that the last commit gave to a window */
    bool primary_on, direct_on;
    ModeChange mode_change;
    bool lit;              /* a window has been shown */
    uint64_t cutoffs_done; /* the first refresh whose cut-off is still to come */
} Compositor;

/* Whatever the result, compositor_fini() follows, after the last window is removed. */
Status compositor_init(Compositor *compositor, Kernel *kernel, uint32_t source);
void compositor_fini(Compositor *compositor);

/*
 * Begins a change of mode, in place of any that is under way. Unless it is refused at once, `ended`
 * is invoked when it is over, which may be before this returns. A failure keeps the old mode.
 */
Status compositor_begin_mode_change(Compositor *compositor, const VideoTiming *mode,
                                    Callback ended);

static inline bool compositor_is_changing_mode(const Compositor *compositor)
{
    return compositor->mode_change.chain != NULL;
}

/* Gives the monitor a variable refresh range. A range of all zeros fixes its rate. */
void compositor_set_refresh_range(Compositor *compositor, RefreshRange range);

void compositor_add_window(Compositor *compositor, Window *window, bool on_top);
void compositor_remove_window(Compositor *compositor, Window *window);
void compositor_restack_window(Compositor *compositor, Window *window, bool on_top);
void compositor_windows_changed(Compositor *compositor);

/* Changes a window's presentation path between two frames. Its application need not resize. */
void window_set_path(Window *window, WindowPath path);

/* Schedules a new look at the windows, for when the running timer has finished. */
void compositor_review_soon(Compositor *compositor);

#endif
