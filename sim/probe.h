/* Typed events, which blocks emit without knowing who listens. A listener must not change the
 * model. */
#ifndef SIM_PROBE_H
#define SIM_PROBE_H

#include "sim/present_mode.h"
#include "sim/util/list.h"

/* A stream is one application's swap chain. Its owner keeps this alive for the whole run. */
typedef struct StreamInfo {
    uint32_t index; /* dense, from 0 */
    const char *application;
    const char *runtime;
    uint32_t process_id;
    uint64_t swap_chain_address;
    uint64_t opens_ps, closes_ps; /* when it is meant to be running */
} StreamInfo;

typedef enum FrameFate {
    FRAME_PENDING,
    FRAME_DISPLAYED,
    FRAME_DROPPED,
} FrameFate;

typedef struct FrameRecord {
    const StreamInfo *stream;
    uint64_t serial; /* counts the Presents of all streams, from 0 */
    uint64_t number; /* counts this stream's, from 0 */
    uint64_t present_ps;
    uint64_t in_present_ps;
    uint64_t gpu_done_ps; /* NEVER_PS until it is */
    uint64_t gpu_late_ps; /* how far gpu_done_ps missed a recorded completion time */
    uint64_t displayed_ps;
    uint64_t refresh; /* the first to show any of it */
    uint32_t sync_interval;
    bool allows_tearing;
    PresentMode mode;
    FrameFate fate;
} FrameRecord;

/* One refresh, as it left the display engine. */
typedef struct ScanoutRecord {
    uint32_t head;
    uint64_t refresh; /* from 0 */
    uint32_t width, height;
    const uint8_t *pixels;  /* B8G8R8A8 until the next refresh ends; NULL in a timing-only run */
    uint32_t crc32;         /* of these pixels */
    uint32_t running_crc32; /* of every refresh so far */
    bool torn;
    bool underrun;
} ScanoutRecord;

typedef struct PathRecord {
    const StreamInfo *stream;
    PresentMode mode;
    const char *refusal; /* why the stream is composed, in a static string; NULL if it is not */
} PathRecord;

/* A DMA buffer on its way into the ring, patched. The types are the driver's. */
typedef struct DmaRecord {
    const struct Submission *submission;
    const struct DmaContents *contents;
} DmaRecord;

/* A well-formed command that RenderKm is about to check. */
typedef struct GdiRecord {
    const struct GdiCommand *command;
    const uint8_t *sub_rects;
    uint32_t offset_bytes;
} GdiRecord;

typedef enum ProbeType {
    PROBE_FRAME_PRESENTED, /* frame */
    PROBE_FRAME_RETIRED,   /* frame: displayed or dropped */
    PROBE_SCANOUT,         /* scanout */
    PROBE_PATH,            /* path: the compositor changed its decision */
    PROBE_DRIVER_MESSAGE,  /* message: a refusal or a fault, in words */
    PROBE_GDI_COMMAND,     /* gdi */
    PROBE_DMA_SUBMITTED,   /* dma */
} ProbeType;

typedef struct ProbeEvent {
    ProbeType type;
    uint64_t time_ps;
    union {
        const FrameRecord *frame;
        const ScanoutRecord *scanout;
        const PathRecord *path;
        const char *message;
        const GdiRecord *gdi;
        const DmaRecord *dma;
    };
} ProbeEvent;

typedef struct Probe {
    ListNode link;
    void (*receive)(void *context, const ProbeEvent *event);
    void *context;
} Probe;

#endif
