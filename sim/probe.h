/* Typed events, which blocks emit without knowing who listens. A listener must not change the
 * model. */
#ifndef SIM_PROBE_H
#define SIM_PROBE_H

#include "sim/counters.h"
#include "sim/frame_record.h"
#include "sim/miniport_call.h"
#include "sim/monitor_info.h"
#include "sim/util/list.h"

/* An estimate of the smallest FIFO that would do, and what its bytes are for. */
typedef struct FifoAdvice {
    uint32_t bytes;
    uint32_t latency_bytes, wait_bytes, stall_bytes;
    uint32_t sleep_bytes; /* to wake memory, and what empties while the fetch rests */
    uint32_t burst_bytes; /* room for the run that is on its way */
} FifoAdvice;

/* How the planes' FIFOs fared in one refresh. */
typedef struct FifoRecord {
    /* The least time by which data came ahead of the beam; NEVER_PS if nothing was fetched. */
    uint64_t least_margin_ps;
    FifoAdvice advice;
    /* Where the first underrun was, if there was one. `blamed` is port_blame()'s answer, or "core
     * clock". */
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
    bool is_skipped; /* it has no pixels or CRCs, as it ended before `pictures_from_ps` */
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
    const char *process_name;
    uint64_t address;
    uint32_t node;
} DmaRecord;

enum {
    PROCESS_NAME_BYTES = 64
};

/* When a DMA buffer reached each stage; NEVER_PS for one that it did not reach. */
typedef struct DmaHistory {
    uint64_t queued_ps, submitted_ps, started_ps;
    uint64_t completed_ps; /* when the interrupt routine learnt of it */
    uint32_t preemptions;
} DmaHistory;

/* A DMA buffer that has completed, or was dropped with its context. */
typedef struct DmaEndRecord {
    const char *process_name;
    uint32_t node, bytes;
    DmaHistory history;
} DmaEndRecord;

/* A run on its way into DRAM. Memory emits these only when asked to. */
typedef struct DramRunRecord {
    uint64_t address; /* from the start of DRAM */
    uint64_t grant_ps;
    uint32_t bytes;
    bool write;
} DramRunRecord;

/* A packet that a command processor is about to run. The type is the DMA engine's. */
typedef struct PacketRecord {
    const struct Packet *packet;
    uint64_t address;
    uint32_t node;
} PacketRecord;

/* An engine began a packet, or finished it. For ENGINE_COMMAND: its node got work, or has none. */
typedef struct EngineRecord {
    Engine engine;
    uint32_t node;
    bool busy, for_compositor;
    const struct Packet *packet; /* NULL unless it began one */
} EngineRecord;

/* A refresh begins, with its vertical blank. */
typedef struct BlankRecord {
    uint32_t head;
    uint64_t refresh;
    uint64_t sync_ps, sync_end_ps; /* when the vertical sync pulse begins and ends */
    uint64_t active_ps, end_ps;    /* when the visible lines begin and end */
} BlankRecord;

/*
 * FlipRecord and LevelRecord come from memory's loop, which runs ahead of the clock, so they carry
 * their own times.
 */
typedef struct FlipRecord {
    uint32_t head, planes;
    uint64_t time_ps;
    int32_t torn_line; /* the first line to show the flip if it tore, and otherwise -1 */
} FlipRecord;

/* A plane has fetched a line. */
typedef struct LevelRecord {
    uint32_t head, plane;
    uint64_t time_ps;
    uint32_t level_bytes; /* the level of the plane's FIFO */
} LevelRecord;

typedef enum ProbeType {
    PROBE_FRAME_PRESENTED, /* frame */
    PROBE_FENCE_RELEASED,  /* frame: it is presented, and its held fence has signalled */
    PROBE_FRAME_RETIRED,   /* frame: displayed or dropped */
    PROBE_SCANOUT,         /* scanout */
    PROBE_PICTURE,         /* picture */
    PROBE_PATH,            /* path: the compositor changed its decision */
    PROBE_DRIVER_MESSAGE,  /* message: a refusal or a fault, in words */
    PROBE_GDI_COMMAND,     /* gdi */
    PROBE_DMA_SUBMITTED,   /* dma */
    PROBE_DMA_ENDED,       /* dma_end */
    PROBE_BAD_BUFFER,      /* bad_buffer */
    PROBE_DRAM_RUN,        /* dram_run */

    /* The rest are emitted only while `ProbeBus.wants_detail` is set. */
    PROBE_PACKET,        /* packet */
    PROBE_ENGINE,        /* engine */
    PROBE_BLANK,         /* blank */
    PROBE_FLIP,          /* flip */
    PROBE_FIFO_LEVEL,    /* level */
    PROBE_INTERRUPT,     /* interrupts: the enabled bits of IRQ_STATUS, whenever they change */
    PROBE_MINIPORT_CALL, /* miniport_call */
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
        const DmaEndRecord *dma_end;
        const BadBufferRecord *bad_buffer;
        const DramRunRecord *dram_run;
        const PacketRecord *packet;
        const EngineRecord *engine;
        const BlankRecord *blank;
        const FlipRecord *flip;
        const LevelRecord *level;
        const MiniportCallRecord *miniport_call;
        uint32_t interrupts;
    };
    uint32_t card;    /* the card that emitted it; heads are numbered within a card */
    uint32_t monitor; /* for a record that names a head: its monitor's index on the desktop */
} ProbeEvent;

typedef struct Probe {
    ListNode link;
    void (*receive)(void *context, const ProbeEvent *event);
    void *context;
} Probe;

/* The listeners of one machine. */
typedef struct ProbeBus {
    List listeners;
    uint64_t pictures_from_ps; /* a refresh that ends before this is reported without a picture */
    bool wants_detail;         /* emit the events that are too costly to emit with no listener */
    uint32_t monitors[MAX_CARDS][MAX_HEADS]; /* which monitor is plugged into each head */
} ProbeBus;

static inline void probe_bus_init(ProbeBus *bus)
{
    *bus = (ProbeBus){0};
    list_init(&bus->listeners);
}

static inline void probe_attach(ProbeBus *bus, Probe *probe)
{
    list_append(&bus->listeners, &probe->link);
}

/* It does nothing to a probe that is not attached. */
static inline void probe_detach(Probe *probe)
{
    list_remove(&probe->link);
}

#endif
