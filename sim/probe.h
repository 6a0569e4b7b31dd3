/* Typed events, which blocks emit without knowing who listens. A listener must not change the
 * model. */
#ifndef SIM_PROBE_H
#define SIM_PROBE_H

#include "sim/frame_record.h"
#include "sim/util/list.h"

/* How the planes' FIFOs fared in one refresh. */
typedef struct FifoRecord {
    uint64_t least_margin_ps; /* by which data beat the beam; NEVER_PS if nothing was fetched */
    uint32_t needed_bytes;    /* an estimate of the smallest FIFO that would have done */
    /* Of the first underrun, if there was one. `blamed` is port_blame()'s answer. */
    uint32_t plane, line;
    const char *blamed;
} FifoRecord;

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
    bool self_refreshed;
    uint64_t start_ps;
    FifoRecord fifo;
} ScanoutRecord;

typedef struct PathRecord {
    const StreamInfo *stream;
    PresentMode mode;
    const char *refusal; /* why the stream is composed, in a static string; NULL if it is not */
} PathRecord;

/* A head began to show a new frame of a stream. A window that spans monitors has one for each. */
typedef struct PictureRecord {
    const StreamInfo *stream;
    uint32_t head;
    uint64_t refresh;
} PictureRecord;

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

/* A run on its way into DRAM. Memory emits these only when asked to. */
typedef struct DramRunRecord {
    uint64_t address; /* from the start of DRAM */
    uint64_t grant_ps;
    uint32_t bytes;
    bool write;
} DramRunRecord;

typedef enum ProbeType {
    PROBE_FRAME_PRESENTED, /* frame */
    PROBE_FRAME_RETIRED,   /* frame: displayed or dropped */
    PROBE_SCANOUT,         /* scanout */
    PROBE_PICTURE,         /* picture */
    PROBE_PATH,            /* path: the compositor changed its decision */
    PROBE_DRIVER_MESSAGE,  /* message: a refusal or a fault, in words */
    PROBE_GDI_COMMAND,     /* gdi */
    PROBE_DMA_SUBMITTED,   /* dma */
    PROBE_DRAM_RUN,        /* dram_run */
} ProbeType;

typedef struct ProbeEvent {
    ProbeType type;
    uint64_t time_ps;
    union {
        const FrameRecord *frame;
        const ScanoutRecord *scanout;
        const PictureRecord *picture;
        const PathRecord *path;
        const char *message;
        const GdiRecord *gdi;
        const DmaRecord *dma;
        const DramRunRecord *dram_run;
    };
    uint32_t card; /* whose block it comes from; heads are counted within it */
} ProbeEvent;

typedef struct Probe {
    ListNode link;
    void (*receive)(void *context, const ProbeEvent *event);
    void *context;
} Probe;

#endif
