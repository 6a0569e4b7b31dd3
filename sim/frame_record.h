/* What became of a presented frame, and why. */
#ifndef SIM_FRAME_RECORD_H
#define SIM_FRAME_RECORD_H

#include "sim/present_mode.h"
#include "sim/util/list.h"

/* A stream is one application's swap chain. */
typedef struct StreamInfo {
    uint32_t index; /* dense, from 0 */
    const char *application;
    const char *runtime;
    uint32_t process_id;
    uint64_t swap_chain_address;
    uint64_t opens_ps, closes_ps;         /* the span of time in which it is meant to be running */
    uint32_t frame_latency, buffer_count; /* 0 unless the application states them */
    double fps_limit;
    uint32_t output; /* the monitor that paces it */
    struct StreamTable *table;
    ListNode link;
} StreamInfo;

/* DXGI_PRESENT */
enum {
    PRESENT_TEST = 0x1,
    PRESENT_DO_NOT_SEQUENCE = 0x2,
    PRESENT_RESTART = 0x4,
    PRESENT_DO_NOT_WAIT = 0x8,
    PRESENT_USE_DURATION = 0x100,
    PRESENT_ALLOW_TEARING = 0x200,
};

typedef enum FrameFate {
    FRAME_PENDING,
    FRAME_DISPLAYED,
    FRAME_DROPPED,
} FrameFate;

/* From a frame's start to its display. X(id, name, in words) */
#define LATENCY_PARTS(X)                         \
    X(CPU, "cpu", "CPU")                         \
    X(GPU_QUEUE, "gpu_queue", "GPU queue")       \
    X(GPU, "gpu", "GPU")                         \
    X(FLIP_QUEUE, "flip_queue", "flip queue")    \
    X(COMPOSITOR, "compositor", "compositor")    \
    X(VBLANK_WAIT, "vblank_wait", "vblank wait") \
    X(PRESENT, "present", "wait in Present")

/* Why a frame was dropped, or shown late. X(id, name, in words) */
#define FRAME_CAUSES(X)                                                            \
    X(NONE, "", "")                                                                \
    X(SUPERSEDED, "superseded", "a newer frame was ready for the same refresh")    \
    X(HIDDEN, "hidden", "its window was hidden")                                   \
    X(RESTART, "restart", "the application restarted its queue")                   \
    X(CLOSED, "closed", "its swap chain was closed")                               \
    X(DEVICE, "device_removed", "its device was removed")                          \
    X(APPLICATION, "application", "the application started it late")               \
    X(FRAME_LATENCY, "frame_latency", "the frame latency limit held its start")    \
    X(CPU, "cpu", "CPU time")                                                      \
    X(GPU_QUEUE, "gpu_queue", "the GPU was busy with other work")                  \
    X(GPU, "gpu", "GPU time")                                                      \
    X(BUFFER, "buffer", "no buffer was free")                                      \
    X(COMPOSITOR, "compositor", "the compositor missed a refresh or changed path") \
    X(DISPLAY, "display", "the display was not ready for it")                      \
    X(PRESENT, "present", "time inside Present, with the GPU idle")

typedef enum LatencyPart {
#define X(id, ...) PART_##id,
    LATENCY_PARTS(X)
#undef X
    PART_COUNT
} LatencyPart;

typedef enum FrameCause {
#define X(id, ...) CAUSE_##id,
    FRAME_CAUSES(X)
#undef X
    CAUSE_COUNT
} FrameCause;

typedef struct Label {
    const char *name, *words;
} Label;

extern const Label latency_parts[PART_COUNT], frame_causes[CAUSE_COUNT];

/* What only the application knows about a frame. It changes nothing but the record. */
typedef struct FrameNotes {
    uint64_t held_ps;      /* how long the frame latency limit delayed its start */
    uint64_t cpu_ps;       /* from its start to Present */
    uint64_t gpu_ps;       /* the GPU time that it asked for; 0 if the application does not know */
    uint64_t early_gpu_ps; /* the part of that which went in DMA buffers before the frame's last */
    uint64_t assumed_ps; /* how much of a replayed completion time is fitted rather than recorded */
    uint64_t in_present_ps;
    uint64_t interval_ps;     /* the interval that a frame limiter aims for, or 0 */
    bool has_recorded_target; /* the target is how long a capture's frame waited, and no wish */
    bool has_recorded_sync;
    int32_t recorded_sync; /* a capture's SyncInterval, where it is replayed with another */
} FrameNotes;

typedef struct FrameRecord {
    const StreamInfo *stream;
    uint64_t serial; /* counts the Presents of all streams, from 0 */
    uint64_t number; /* counts this stream's Presents, from 0 */
    FrameNotes notes;
    uint64_t present_ps;   /* when Present was called, before any wait in it */
    uint64_t buffer_ps;    /* when it got its buffer */
    uint64_t gpu_start_ps; /* when the scheduler saw its work start */
    uint64_t gpu_done_ps;  /* NEVER_PS until the GPU has finished it */
    uint64_t gpu_late_ps;  /* how far gpu_done_ps missed a recorded completion time */
    uint64_t target_ps;    /* when the application wanted it shown; 0 for as soon as possible */
    uint64_t composed_ps;  /* when the compositor took it to draw; 0 if it never did */
    uint64_t displayed_ps;
    uint64_t refresh; /* the first refresh to show any of it */
    uint32_t sync_interval;
    uint32_t present_flags; /* as the application gave them */
    bool is_generated;      /* a frame generator made it, and the application did not */
    bool allows_tearing;    /* by its flag, or by exclusive full screen */
    PresentMode mode;
    FrameFate fate;

    /* For a displayed frame they sum to notes.cpu_ps and the time from Present to display. */
    uint64_t parts_ps[PART_COUNT];
    FrameCause cause; /* why it was dropped or, if it was displayed, why it was late */
} FrameRecord;

#endif
