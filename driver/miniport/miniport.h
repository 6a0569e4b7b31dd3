/*
 * The kernel-mode miniport: the one part of the driver that knows the hardware, which it reaches
 * only through registers, memory and interrupts. Each entry point names its WDDM counterpart.
 * Calls take no simulated time.
 */
#ifndef DRIVER_MINIPORT_MINIPORT_H
#define DRIVER_MINIPORT_MINIPORT_H

#include "driver/ddi/ddi.h"
#include "driver/miniport/fragment_cache.h"
#include "sim/fabric.h"
#include "sim/video_timing.h"

enum {
    /* System memory for the ring, the node's fence and the fragment cache. */
    MINIPORT_PRIVATE_BYTES = 2 * PAGE_BYTES + FRAGMENT_CACHE_BYTES
};

typedef struct Miniport {
    Fabric *fabric;
    uint64_t ring_address, fence_address;
    uint32_t ring_write_index;
    VideoTiming modes[MAX_HEADS];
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

/* DxgkDdiPatch */
void miniport_patch(const DmaContents *dma);

/* DxgkDdiSubmitCommand */
void miniport_submit(Miniport *miniport, const Submission *submission);

/* DxgkDdiPreemptCommand */
void miniport_preempt(Miniport *miniport);

/* DxgkDdiResetEngine. It explains the fault through the debug layer first. */
void miniport_reset_engine(Miniport *miniport);

/* DxgkDdiInterruptRoutine: acknowledges the interrupt, and adds what happened to the report. */
void miniport_interrupt(Miniport *miniport, InterruptReport *report);

/* DxgkDdiCommitVidPn */
Status miniport_commit_mode(Miniport *miniport, uint32_t source, const VideoTiming *timing);

/* DxgkDdiSetVidPnSourceAddress */
Status miniport_set_source_address(Miniport *miniport, const SourceAddress *request);

/* DxgkDdiUpdateActiveVidPnPresentPath: 256 entries of 0x00RRGGBB, or NULL for no gamma ramp. */
void miniport_set_gamma_ramp(Miniport *miniport, uint32_t source, const uint32_t *ramp);

ScanoutStatus miniport_scanout_status(Miniport *miniport, uint32_t source);

#endif
