/*
 * A swap chain, after IDXGISwapChain2. In the flip model the application draws into the buffers
 * that are presented. In the copy model it keeps one back buffer, and Present copies that into a
 * surface shared with the compositor. Windows has one such surface for a window; here they rotate,
 * so that a frame that finishes early cannot show before its time.
 */
#ifndef DRIVER_RUNTIME_SWAP_CHAIN_H
#define DRIVER_RUNTIME_SWAP_CHAIN_H

#include "driver/kernel/present_queue.h"
#include "driver/runtime/device.h"
#include "driver/runtime/low_latency.h"

enum {
    MIN_SHARED_SURFACES = 3, /* one being composed, one ready, one being written */
};

/* This bounds the wait of a host program in Present, should its frames never be consumed. */
#define PRESENT_TIMEOUT_PS (100 * PS_PER_S)

/* DXGI_SWAP_EFFECT */
typedef enum SwapEffect {
    SWAP_DISCARD = 0,
    SWAP_SEQUENTIAL = 1,
    SWAP_FLIP_SEQUENTIAL = 3,
    SWAP_FLIP_DISCARD = 4,
} SwapEffect;

/* DXGI_SWAP_CHAIN_FLAG */
enum {
    SWAP_CHAIN_WAITABLE = 0x40,
    SWAP_CHAIN_ALLOW_TEARING = 0x800,
};

/* DXGI_USAGE */
enum {
    USAGE_CPU_ACCESS = 0xf,
    USAGE_SHADER_INPUT = 0x10,
    USAGE_RENDER_TARGET_OUTPUT = 0x20,
    USAGE_BACK_BUFFER = 0x40,
    USAGE_SHARED = 0x80,
    USAGE_READ_ONLY = 0x100,
    USAGE_DISCARD_ON_PRESENT = 0x200,
    USAGE_UNORDERED_ACCESS = 0x400,
};

/* D3D11_BIND_FLAG */
enum {
    BIND_SHADER_RESOURCE = 0x8,
    BIND_RENDER_TARGET = 0x20,
    BIND_DEPTH_STENCIL = 0x40,
    BIND_UNORDERED_ACCESS = 0x80,
};

typedef struct SwapChainDesc {
    SwapEffect effect;
    PresentQueueDesc presented;
    /*
     * If the back buffer differs from the presented surface, or is rotated, Present converts it in
     * either model. A back buffer with no format is the same as the presented surface.
     */
    AllocationDesc back_buffer;
    uint32_t quarter_turns; /* counter-clockwise */
    uint32_t usage, bind_flags;
    uint32_t flags;
    double compression; /* of its buffers; 0 for driver.compression */
} SwapChainDesc;

/* DXGI_FRAME_STATISTICS */
typedef struct FrameStatistics {
    uint64_t present_count;         /* the Present count of the last frame displayed, from 1 */
    uint64_t present_refresh_count; /* the refresh that first showed it */
    uint64_t sync_refresh_count;    /* the latest refresh, and its start */
    uint64_t sync_time_ps;
} FrameStatistics;

/*
 * An application is held to the rules for the chain that it asked for, even where a what-if makes
 * that chain present in another way.
 */
typedef struct SwapChainRules {
    SwapEffect effect;
    bool fullscreen;
} SwapChainRules;

/* What a driver's control panel adds to an application's Presents. All zeros adds nothing. */
typedef struct DriverModes {
    bool low_latency;
    uint32_t group_frames;  /* frame generation: how many are shown for each Present */
    uint64_t generation_ps; /* the GPU's time on each generated frame, besides its copy */
} DriverModes;

typedef struct SwapChain {
    ListNode link;
    Device *device;
    SwapChainRules asked;
    SwapEffect effect; /* this and `fullscreen` are how it presents; see swap_chain_set_path() */
    uint32_t flags;
    uint32_t buffer_count;
    PresentQueue *queue;
    AllocationDesc back_buffer;
    uint32_t quarter_turns;
    Allocation *copy_source;
    Allocation *past[MAX_BUFFERS - 1]; /* what was presented, newest first */
    Region *updates; /* see swap_chain_damage.h; NULL until a Present has dirty rectangles */
    bool copy_source_is_current; /* the last frame was drawn there */
    uint32_t buffers_held;       /* the buffers that the application holds */
    /* The next frame was delayed by the last Present's waits, and by those since it returned. */
    uint64_t held_in_present_ps, waited_ps;
    DriverModes modes;
    uint32_t generated_frames; /* how many of the next Present's have been queued */
    LowLatency low_latency;
    bool delays_return; /* Present has queued its frame, and sleeps for the low-latency mode */
    bool fullscreen, needs_resize, statistics_disjoint;
} SwapChain;

static inline bool swap_effect_flips(SwapEffect effect)
{
    return effect == SWAP_FLIP_SEQUENTIAL || effect == SWAP_FLIP_DISCARD;
}

static inline bool swap_effect_keeps_contents(SwapEffect effect)
{
    return effect == SWAP_SEQUENTIAL || effect == SWAP_FLIP_SEQUENTIAL;
}

static inline SwapEffect swap_effect_of(bool copies, bool keeps_contents)
{
    if (copies) {
        return keeps_contents ? SWAP_SEQUENTIAL : SWAP_DISCARD;
    }
    return keeps_contents ? SWAP_FLIP_SEQUENTIAL : SWAP_FLIP_DISCARD;
}

Status swap_chain_create(Device *device, const SwapChainDesc *desc, SwapChain **chain);
void swap_chain_destroy(SwapChain *chain); /* after its window is removed; takes NULL */

/*
 * Returns the buffer to draw the next frame into. The caller borrows it until that frame's Present.
 */
Status swap_chain_back_buffer(SwapChain *chain, Allocation **buffer);

/* GetBuffer. 0 is the back buffer; the others are read-only, and the last was presented last. */
Status swap_chain_get_buffer(SwapChain *chain, uint32_t index, Allocation **buffer);
void swap_chain_release_buffer(SwapChain *chain, Allocation *buffer);

/*
 * ResizeBuffers. A 0 keeps what there is. Frames that are queued show at their old size. After
 * dirty rectangles, a change waits until each of those frames has one of the old buffers. If
 * nothing changes, the operation may be NULL.
 */
Status swap_chain_resize(SwapChain *chain, uint32_t buffer_count, uint32_t width, uint32_t height,
                         PixelFormat format, Operation *operation);

/* SetFullscreenState. It keeps the mode, and so never waits. A flip chain must then be resized. */
Status swap_chain_set_fullscreen(SwapChain *chain, bool fullscreen);

/*
 * Changes how the chain presents, and not the rules for its application, which need not resize.
 * Call it between a Present and the next frame's first command.
 */
void swap_chain_set_path(SwapChain *chain, bool copies, bool fullscreen);

/* Call it between frames, as above. Video has no frame generation. */
void swap_chain_set_modes(SwapChain *chain, DriverModes modes);

/* Holds the application to the rules for how the chain presents now, as if it had asked for that.
 */
static inline void swap_chain_adopt_path(SwapChain *chain)
{
    chain->asked = (SwapChainRules){chain->effect, chain->fullscreen};
}

/* For a chain with SWAP_CHAIN_WAITABLE. The event is set while a frame may be started. */
Status swap_chain_set_frame_latency(SwapChain *chain, uint32_t frames);
Status swap_chain_waitable(SwapChain *chain, Event **event);

/*
 * Waits on the waitable object: until fewer frames are outstanding than the frame latency, which
 * for a chain without that object is its device's. It gives STATUS_TIMEOUT if that does not come in
 * time. The device's removal does not signal the object, but on a removed device no wait begins.
 */
Status swap_chain_wait(SwapChain *chain, uint64_t timeout_ps, Operation *operation);

/* Waits until the GPU has fewer than so many of the chain's frames to finish. */
Status swap_chain_wait_for_gpu(SwapChain *chain, uint32_t frames, Operation *operation);

Status swap_chain_statistics(SwapChain *chain, FrameStatistics *statistics);

/* The Present flags that the application may give with that sync interval. */
uint32_t swap_chain_allowed_flags(const SwapChain *chain, uint32_t sync_interval);

/* Whether a Present with PRESENT_DO_NOT_WAIT would be refused now. */
bool swap_chain_is_busy(SwapChain *chain);

/*
 * The one Present, which every runtime, scenario and replay calls. It first waits as
 * swap_chain_wait() does, but no longer than the device lasts. With PRESENT_DO_NOT_WAIT the
 * operation may be NULL.
 */
Status swap_chain_present(SwapChain *chain, const PresentArgs *args, Operation *operation);

/*
 * Presents `source` in place of the back buffer, which it must match. The chain must be one that
 * presents by Blt.
 */
Status swap_chain_present_from(SwapChain *chain, Allocation *source, const PresentArgs *args,
                               Operation *operation);

/*
 * Does the GPU's part of Present ahead of the call, for a replayed frame: the frame will complete
 * at `complete_ps`, or as soon after as the machine can manage.
 */
Status swap_chain_submit_early(SwapChain *chain, uint64_t complete_ps);

/* Whether the back buffer differs from the presented surface, or is rotated. */
bool swap_chain_converts(const SwapChain *chain);

/* The frame that the next Present will send. */
Status swap_chain_next_frame(SwapChain *chain, Frame **frame);

/* Whether Present copies the back buffer, for its model's sake, to convert it or to generate
 * frames. */
bool swap_chain_presents_by_blt(const SwapChain *chain);

#endif
