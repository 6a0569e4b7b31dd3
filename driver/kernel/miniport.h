/*
 * The miniport, as the kernel holds it. Each function makes one call through the miniport's table,
 * which driver/ddi/miniport.h describes, and reports it to the probes.
 */
#ifndef DRIVER_KERNEL_MINIPORT_H
#define DRIVER_KERNEL_MINIPORT_H

#include "driver/ddi/miniport.h"
#include "driver/kernel/debug_message.h"

typedef struct NodeReport {
    bool preempted, faulted;
    ResumePoint resume;
} NodeReport;

/* What the miniport has notified the kernel of since the last DPC. */
typedef struct InterruptReport {
    NodeReport nodes[NODE_COUNT];
    uint32_t vsync_sources, flip_sources, underrun_sources; /* a bit for each source */
} InterruptReport;

typedef struct Miniport {
    const MiniportDriver *driver;
    Adapter *adapter; /* NULL until AddDevice has succeeded */
    Sim *sim;
    InterruptReport report; /* the DPC takes and clears it */
} Miniport;

/* AddDevice and StartDevice. Whatever the result, miniport_remove() follows. */
Status miniport_start(Miniport *miniport, void *physical_device, const KernelInterface *callbacks);
void miniport_remove(Miniport *miniport);
AdapterInfo miniport_query_adapter(Miniport *miniport);

Status miniport_create_allocation(Miniport *miniport, const AllocationDesc *desc,
                                  AllocationInfo *info);

typedef Status MiniportRender(Miniport *miniport, const uint8_t *commands, uint32_t command_bytes,
                              uint32_t *multipass_offset, DmaContents *dma);

MiniportRender miniport_render, miniport_render_km;
Status miniport_present(Miniport *miniport, const DdiPresentArgs *args, DmaContents *dma);
Status miniport_build_paging_buffer(Miniport *miniport, const PagingOperation *operation,
                                    uint32_t *multipass_offset, DmaContents *dma);
void miniport_patch(Miniport *miniport, const DmaContents *dma);
void miniport_release_dma_buffer(Miniport *miniport, DmaContents *dma);

void miniport_submit(Miniport *miniport, const Submission *submission);
void miniport_preempt(Miniport *miniport, NodeId node);
CompletedFence miniport_query_fence(Miniport *miniport, NodeId node);
void miniport_interrupt(Miniport *miniport);

void miniport_explain_fault(Miniport *miniport, NodeId node);
bool miniport_reset_engine(Miniport *miniport, NodeId node); /* false if it failed */
void miniport_reset_adapter(Miniport *miniport);

bool miniport_check_source_mode(Miniport *miniport, uint32_t source, const VideoTiming *mode,
                                Error *error);
Status miniport_commit_mode(Miniport *miniport, uint32_t source, const VideoTiming *mode);
void miniport_set_gamma_ramp(Miniport *miniport, uint32_t source, const uint32_t *ramp);
void miniport_set_refresh_range(Miniport *miniport, uint32_t source, uint64_t shortest_ps,
                                uint64_t longest_ps);

Status miniport_set_source_address(Miniport *miniport, const SourceAddress *request);
const char *miniport_check_planes(Miniport *miniport, uint32_t source, const PlaneRequest *layers);
Status miniport_set_planes(Miniport *miniport, const PlanesRequest *request);
void miniport_cancel_flips(Miniport *miniport, uint32_t source, uint32_t first_flip_id);
bool miniport_next_flip_outcome(Miniport *miniport, uint32_t source, FlipOutcome *outcome);
ScanoutStatus miniport_scanout_status(Miniport *miniport, uint32_t source);
void miniport_control_vsync_interrupt(Miniport *miniport, uint32_t source, bool every_refresh);

Status miniport_set_pointer_shape(Miniport *miniport, const PointerShape *shape);
Status miniport_set_pointer_position(Miniport *miniport, const PointerPosition *position);

#endif
