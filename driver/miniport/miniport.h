/*
 * The kernel-mode miniport: the one part of the driver that knows the hardware, which it reaches
 * only through registers, memory and interrupts. Each entry point names its WDDM counterpart.
 * Calls take no simulated time.
 */
#ifndef DRIVER_MINIPORT_MINIPORT_H
#define DRIVER_MINIPORT_MINIPORT_H

#include "driver/ddi/display.h"
#include "driver/miniport/fragment_cache.h"
#include "sim/fabric.h"
#include "sim/video_timing.h"

enum {
    /* System memory for the rings, their fences, the dummy page and the fragment cache. */
    MINIPORT_PRIVATE_BYTES = (NODE_COUNT + 2) * PAGE_BYTES + FRAGMENT_CACHE_BYTES
};

/* As of the last flip that was written to a source's registers. */
typedef struct SourceState {
    VideoTiming mode;
    uint32_t planes_on;
    AllocationDesc primary;
    double plane_gb_s[PLANE_COUNT];
} SourceState;

typedef struct Ring {
    uint64_t address, fence_address;
    uint32_t write_index;
} Ring;

typedef struct Miniport {
    Fabric *fabric;
    Ring rings[NODE_COUNT];
    uint64_t dummy_address;
    InterruptReport report; /* the DPC takes and clears it */
    SourceState sources[MAX_HEADS];
    FragmentCache fragments;
} Miniport;

/* DxgkDdiQueryAdapterInfo */
AdapterInfo miniport_query_adapter(const Fabric *fabric);

/* DxgkDdiStartDevice */
void miniport_start(Miniport *miniport, Fabric *fabric, uint64_t private_address);

/* DxgkDdiCreateAllocation */
Status miniport_create_allocation(Miniport *miniport, const AllocationDesc *desc,
                                  AllocationInfo *info);

/*
 * Checks a whole command buffer, so that nothing of a refused one runs, then translates it from
 * `*multipass_offset`, which starts at 0. STATUS_GRAPHICS_INSUFFICIENT_DMA_BUFFER asks for a fresh
 * DMA buffer and another call.
 */
typedef Status MiniportRender(Miniport *miniport, const uint8_t *commands, uint32_t command_bytes,
                              uint32_t *multipass_offset, DmaContents *dma);

MiniportRender miniport_render;    /* DxgkDdiRender: packets from user mode */
MiniportRender miniport_render_km; /* DxgkDdiRenderKm: GDI's commands */

/* The hardware has finished with a DMA buffer, or will never see it. */
void miniport_retire(Miniport *miniport, DmaContents *dma);

/* DxgkDdiPresent with Blt: converts, stretches and rotates list entry 1 onto entry 2. */
Status miniport_present_blt(Miniport *miniport, uint32_t quarter_turns, DmaContents *dma);

/* DxgkDdiPresent with Flip: points one plane at list entry 1. */
Status miniport_present_flip(Miniport *miniport, const PlanesRequest *request, DmaContents *dma);

/* DxgkDdiBuildPagingBuffer. It runs out of room as a MiniportRender does. */
Status miniport_build_paging_buffer(Miniport *miniport, const PagingOperation *operation,
                                    uint32_t *multipass_offset, DmaContents *dma);

/* DxgkDdiPatch */
void miniport_patch(const DmaContents *dma);

/* DxgkDdiSubmitCommand */
void miniport_submit(Miniport *miniport, const Submission *submission);

/* DxgkDdiPreemptCommand */
void miniport_preempt(Miniport *miniport, NodeId node);

/* DxgkDdiQueryCurrentFence */
CompletedFence miniport_query_fence(const Miniport *miniport, NodeId node);

/* Through the debug layer. */
void miniport_explain_fault(Miniport *miniport, NodeId node);

/* DxgkDdiResetEngine, which may fail, and DxgkDdiResetFromTimeout. Both empty the rings. */
bool miniport_reset_engine(Miniport *miniport, NodeId node);
void miniport_reset_adapter(Miniport *miniport);

/* DxgkDdiInterruptRoutine: acknowledges the interrupt, and adds what happened to `report`. */
void miniport_interrupt(Miniport *miniport);

/* What a plane reads while the beam crosses it, and the most that all of them may. */
double miniport_plane_gb_s(const VideoTiming *mode, PixelFormat format,
                           const PlanePlacement *placement);
double miniport_scanout_limit_gb_s(const Settings *settings);

/* What the sources but one read: each its planes, and at least a whole desktop. */
double miniport_other_sources_gb_s(const Miniport *miniport, uint32_t source);

/* DxgkDdiIsSupportedVidPn: whether memory can feed the mode, alone or beside the other sources. */
bool miniport_check_source_mode(const Miniport *miniport, uint32_t source, const VideoTiming *mode,
                                Error *error);
bool miniport_check_mode(const Settings *settings, const VideoTiming *mode, Error *error);

/* DxgkDdiCommitVidPn */
Status miniport_commit_mode(Miniport *miniport, uint32_t source, const VideoTiming *timing);

/* DxgkDdiSetVidPnSourceAddress. It turns the overlay planes off. */
Status miniport_set_source_address(Miniport *miniport, const SourceAddress *request);

/* DxgkDdiCheckMultiPlaneOverlaySupport, for one plane or all: NULL, or why not in words. */
const char *miniport_plane_refusal(const Miniport *miniport, uint32_t source, uint32_t plane,
                                   const PlaneRequest *layer);
const char *miniport_check_planes(const Miniport *miniport, uint32_t source,
                                  const PlaneRequest *layers);

/* DxgkDdiSetVidPnSourceAddressWithMultiPlaneOverlay3 */
Status miniport_set_planes(Miniport *miniport, const PlanesRequest *request);

/* DxgkDdiCancelFlips */
void miniport_cancel_flips(Miniport *miniport, uint32_t source, uint32_t first_flip_id);

/* Takes the oldest entry from the flip queue's log. False if there is none. */
bool miniport_next_flip_outcome(Miniport *miniport, uint32_t source, FlipOutcome *outcome);

/* DxgkDdiControlInterrupt */
void miniport_control_vsync_interrupt(Miniport *miniport, uint32_t source, bool every_refresh);

/* How long a refresh may last. A longest of 0 gives the mode's fixed rate. */
void miniport_set_refresh_range(Miniport *miniport, uint32_t source, uint64_t shortest_ps,
                                uint64_t longest_ps);

/* DxgkDdiUpdateActiveVidPnPresentPath: 256 entries of 0x00RRGGBB, or NULL for no gamma ramp. */
void miniport_set_gamma_ramp(Miniport *miniport, uint32_t source, const uint32_t *ramp);

ScanoutStatus miniport_scanout_status(Miniport *miniport, uint32_t source);

#endif
