/*
 * A callback that is told what happens inside a machine. Listening changes no result, and is not
 * recorded. A record, and all that it points to, lasts only until the callback returns. Later
 * versions may add members at the end of a record.
 */
#ifndef FLIPSIM_PROBE_H
#define FLIPSIM_PROBE_H

#include "flipsim/render_km.h"

/* Each is an event's type, and a bit of the mask. The comment names its member of FsProbeEvent. */
enum {
    FS_PROBE_FRAME_PRESENTED = 0x1, /* frame */
    FS_PROBE_FRAME_RETIRED = 0x2,   /* frame: it was displayed or dropped */
    FS_PROBE_REFRESH = 0x4,         /* refresh: it has been scanned out */
    FS_PROBE_PATH = 0x8,            /* path: the compositor changed its decision */
    FS_PROBE_MESSAGE = 0x10,        /* message: the debug layer's words */
    FS_PROBE_MINIPORT_CALL = 0x20,  /* miniport_call: it has returned */
    FS_PROBE_DMA_SUBMITTED = 0x40,  /* dma: the buffer is patched, and goes into the ring */
    FS_PROBE_ALL = 0x7F,
};

/* A stream is one swap chain's frames. */
typedef struct FsProbeStream {
    uint32_t index; /* from 0, in the order in which they were made */
    uint32_t process_id;
    uint32_t adapter; /* whose monitor paces it */
} FsProbeStream;

/* What has not happened, or not yet, has a time of 0. */
typedef struct FsProbeFrame {
    FsProbeStream stream;
    uint64_t number; /* counts the stream's Presents, from 0 */
    uint32_t sync_interval;
    uint32_t present_flags; /* DXGI_PRESENT */
    uint64_t present_ns;    /* when Present was called; if it had to wait, the event comes later */
    uint64_t gpu_done_ns, displayed_ns;

    /* These are known once the frame is retired. */
    bool is_displayed;
    uint64_t refresh;         /* the first to show any of it */
    const char *present_mode; /* under PresentMon's name, such as "Composed: Flip" */
    const char *cause;        /* why it was dropped or late, such as "superseded"; else "" */
} FsProbeFrame;

typedef struct FsProbeRefresh {
    uint32_t adapter;
    FsScreen screen;
    bool underrun;       /* a plane's FIFO ran dry */
    bool self_refreshed; /* the panel showed its own copy */
} FsProbeRefresh;

typedef struct FsProbePath {
    FsProbeStream stream;
    const char *present_mode;
    const char *reason; /* why the stream is composed; "" if it is not */
} FsProbePath;

typedef struct FsProbeMiniportCall {
    const char *name;       /* such as "DxgkDdiRenderKm" */
    uint32_t unit;          /* NodeOrdinal or VidPnSourceId, for a call that has one */
    uint32_t flags;         /* with Windows' values; for BuildPagingBuffer, the operation */
    const char *flag_names; /* such as "Present|Flip" */
    FsResult status;
    uint32_t multipass_offset_in, multipass_offset_out;
} FsProbeMiniportCall;

/* After DXGKARG_SUBMITCOMMAND. One that is empty only signals its fence. */
typedef struct FsProbeDma {
    uint32_t node_ordinal, submission_fence_id;
    uint32_t flags; /* DXGK_SUBMITCOMMANDFLAGS */
    bool is_system; /* it is the compositor's or the kernel's own */
    uint64_t physical_address;
    const void *bytes;
    uint32_t start_offset, end_offset; /* of the part that runs, in bytes */
    const FsPatchLocation *patch_locations;
    uint32_t patch_location_count;
} FsProbeDma;

typedef struct FsProbeEvent {
    uint32_t type;
    uint32_t card;
    uint64_t time_ns;
    union {
        const FsProbeFrame *frame;
        const FsProbeRefresh *refresh;
        const FsProbePath *path;
        const char *message;
        const FsProbeMiniportCall *miniport_call;
        const FsProbeDma *dma;
    };
} FsProbeEvent;

/*
 * It runs in the middle of another call, so it may only ask questions, such as
 * fs_machine_get_counter(). A call that could change any machine or pass time does nothing, and
 * gives FS_ERR_INVALIDCALL. The callback must return: it may not throw or jump out.
 */
typedef void FsProbeCallback(void *context, const FsProbeEvent *event);

/* A machine has one callback, which this replaces. With a mask of 0 the callback may be NULL. */
FS_API FsResult fs_machine_set_probe(FsMachine machine, uint32_t mask, FsProbeCallback *callback,
                                     void *context);

#endif
