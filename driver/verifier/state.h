/* What the verifier's files share. To the kernel, a Verifier is the Adapter. */
#ifndef DRIVER_VERIFIER_STATE_H
#define DRIVER_VERIFIER_STATE_H

#include "driver/verifier/verifier.h"

/* A flip that the miniport has taken, and has yet to report. */
typedef struct OpenFlip {
    uint32_t id, planes;
    uint64_t due_ps;
    bool interrupts;
    uint32_t late_refreshes;
} OpenFlip;

typedef struct SourceWatch {
    OpenFlip flips[MAX_PENDING_FLIPS];
    uint32_t flip_count;
    bool flips_by_dma;   /* such flips are not followed, since a reset may drop or repeat them */
    uint32_t log_streak; /* entries taken since the log was last empty */
    uint64_t refresh_ends_ps[2]; /* of the last refresh but one, and of the last */
} SourceWatch;

typedef struct NodeWatch {
    bool has_submitted;
    uint32_t submitted_id, completed_id;
} NodeWatch;

typedef struct Spare {
    uint8_t *bytes;
    size_t capacity_bytes;
} Spare;

struct Verifier {
    Sim *sim;
    const MiniportDriver *driver;
    Adapter *adapter;
    KernelInterface kernel, callbacks; /* the kernel's, and those that the miniport is given */
    Probe probe;

    /* The miniport fills these in place of the kernel's buffers, so an overrun harms nothing. */
    Spare spare_bytes, spare_patches;

    NodeWatch nodes[NODE_COUNT];
    SourceWatch sources[MAX_HEADS];
    bool owes_dpc;
};

static inline Verifier *verifier_of(const Adapter *adapter)
{
    return (Verifier *)adapter;
}

/* Ends the simulation, and returns the status that the kernel gets. */
Status verifier_fail(Verifier *verifier, Ddi ddi, const char *format, ...) PRINTF_LIKE(3, 4);

/* Fails, and returns false, if a time that the miniport reports has yet to come. */
bool verifier_check_past(Verifier *verifier, Ddi ddi, const char *what, uint64_t time_ps);

/* verify_buffers.c */
DdiRender verify_render, verify_render_km;
Status verify_present(Adapter *adapter, const DdiPresentArgs *args, DmaContents *dma);
Status verify_build_paging_buffer(Adapter *adapter, const PagingOperation *operation,
                                  uint32_t *multipass_offset, DmaContents *dma);
void verify_patch(Adapter *adapter, const DmaContents *dma);

/* verify_submission.c */
void verify_submit_command(Adapter *adapter, const Submission *submission);
CompletedFence verify_query_current_fence(Adapter *adapter, NodeId node);
void verify_interrupt_routine(Adapter *adapter);
void verify_notify_interrupt(void *handle, const InterruptData *data);
void verify_queue_dpc(void *handle);

/* verify_flips.c */
Status verify_set_source_address(Adapter *adapter, const SourceAddress *request);
Status verify_set_planes(Adapter *adapter, const PlanesRequest *request);
bool verify_update_flip_queue_log(Adapter *adapter, uint32_t source, FlipOutcome *outcome);
ScanoutStatus verify_get_scan_line(Adapter *adapter, uint32_t source);
void verify_flips_are_reported(void *context, const ProbeEvent *event);

#endif
