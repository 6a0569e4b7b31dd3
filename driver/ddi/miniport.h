/*
 * The boundary between the graphics kernel and a miniport: a table of functions in each direction.
 * Calls take no simulated time. The names are WDDM's where it has one. It has none for register
 * access, settings, debug output and counters, since Windows offers those outside the table.
 */
#ifndef DRIVER_DDI_MINIPORT_H
#define DRIVER_DDI_MINIPORT_H

#include "driver/ddi/display.h"
#include "sim/miniport_call.h"
#include "sim/video_timing.h"

/* DXGK_INTERRUPT_TYPE. Windows has no counterpart of the last two. */
typedef enum InterruptType {
    INTERRUPT_DMA_COMPLETED = 1,
    INTERRUPT_DMA_PREEMPTED = 2,
    INTERRUPT_CRTC_VSYNC = 3,
    INTERRUPT_DMA_FAULTED = 4,
    INTERRUPT_IMMEDIATE_FLIP = 0x100,
    INTERRUPT_UNDERRUN,
} InterruptType;

/* DXGKARGCB_NOTIFY_INTERRUPT_DATA */
typedef struct InterruptData {
    InterruptType type;
    uint32_t unit;      /* the node of a DMA interrupt, and otherwise the source */
    ResumePoint resume; /* for INTERRUPT_DMA_PREEMPTED */
} InterruptData;

/* The counters that only a miniport can keep. */
typedef enum MiniportCounter {
    MINIPORT_GDI_COMMANDS,
    MINIPORT_BYTES_SAVED_BY_STATE,
    MINIPORT_BYTES_SAVED_BY_FRAGMENTS,
} MiniportCounter;

/* DXGKRNL_INTERFACE: all that a miniport has of the hardware and of the system. */
typedef struct KernelInterface {
    void *device_handle; /* the first argument of every callback */

    /* A write returns false if there is no writable register at the address. */
    uint32_t (*DxgkCbReadRegister)(void *handle, uint32_t address);
    bool (*DxgkCbWriteRegister)(void *handle, uint32_t address, uint32_t value);

    /* The processor's view of a range of GPU addresses, or NULL if it is not all in memory. */
    uint8_t *(*DxgkCbMapMemory)(void *handle, uint64_t address, uint64_t size_bytes);

    /* Gives a block of system memory, which lasts until the adapter is removed. It may have 16. */
    Status (*DxgkCbAllocateContiguousMemory)(void *handle, uint64_t size_bytes, uint64_t *address);

    /* The kernel acts on what it has been notified of when the DPC runs. */
    void (*DxgkCbNotifyInterrupt)(void *handle, const InterruptData *data);
    void (*DxgkCbQueueDpc)(void *handle);

    /* The driver's registry key: the setting `driver.NAME`, or `fallback` if there is no such whole
     * number. A switch reads as 0 or 1, and a choice as its index. */
    uint32_t (*DxgkCbReadSetting)(void *handle, const char *name, uint32_t fallback);

    /* For the debug layer and the reports. A message with a failure's status explains a refusal. */
    void (*DxgkCbDebugMessage)(void *handle, Status status, const char *message);
    void (*DxgkCbLogGdiCommand)(void *handle, const GdiRecord *command);
    void (*DxgkCbLogBadBuffer)(void *handle, const BadBufferRecord *buffer);
    void (*DxgkCbAddToCounter)(void *handle, MiniportCounter counter, uint32_t amount);
} KernelInterface;

/* The MiniportDeviceContext. Each miniport defines it, and the kernel never looks inside. */
typedef struct Adapter Adapter;

/* DXGK_PRESENTFLAGS */
enum {
    PRESENT_FLAG_BLT = 0x1,
    PRESENT_FLAG_FLIP = 0x4,
    PRESENT_FLAG_FLIP_WITH_NO_WAIT = 0x8,
    PRESENT_FLAG_ROTATE = 0x80,
    PRESENT_FLAG_RESOLVE = 0x10000, /* not in WDDM: decompresses entry 1 in place */
};

/*
 * DXGKARG_PRESENT. A blt converts, stretches and rotates entry 1 of the allocation list onto entry
 * 2. A flip points one plane at entry 1.
 */
typedef struct DdiPresentArgs {
    uint32_t flags;
    uint32_t quarter_turns;    /* counter-clockwise, for a blt */
    const PlanesRequest *flip; /* for a flip */
} DdiPresentArgs;

/* For DxgkDdiIsSupportedVidPn: the mode is to be judged as if every other source were off. */
#define SOURCE_ALONE UINT32_MAX

/*
 * Checks a whole command buffer, so that nothing of a refused one runs, then translates it from
 * `*multipass_offset`, which starts at 0. STATUS_GRAPHICS_INSUFFICIENT_DMA_BUFFER asks for a fresh
 * DMA buffer and another call.
 */
typedef Status DdiRender(Adapter *adapter, const uint8_t *commands, uint32_t command_bytes,
                         uint32_t *multipass_offset, DmaContents *dma);

/* It changes whenever a miniport has to be compiled again. */
enum {
    MINIPORT_INTERFACE_VERSION = 1
};

/* DRIVER_INITIALIZATION_DATA. Every entry is required. */
typedef struct MiniportDriver {
    uint32_t version; /* MINIPORT_INTERFACE_VERSION; it is the first member in every version */

    /*
     * These come first and in this order. RemoveDevice follows any AddDevice that succeeded. The
     * physical device is opaque to a miniport.
     */
    Status (*DxgkDdiAddDevice)(void *physical_device, Adapter **adapter);
    Status (*DxgkDdiStartDevice)(Adapter *adapter, const KernelInterface *kernel);
    void (*DxgkDdiQueryAdapterInfo)(const Adapter *adapter, AdapterInfo *info);
    void (*DxgkDdiRemoveDevice)(Adapter *adapter);

    /* Decides the layout and the segment. It keeps no record, so nothing has to be destroyed. */
    Status (*DxgkDdiCreateAllocation)(Adapter *adapter, const AllocationDesc *desc,
                                      AllocationInfo *info);

    DdiRender *DxgkDdiRender;   /* takes the user-mode driver's commands */
    DdiRender *DxgkDdiRenderKm; /* takes GDI's commands */
    Status (*DxgkDdiPresent)(Adapter *adapter, const DdiPresentArgs *args, DmaContents *dma);
    /* It reports a full DMA buffer and resumes in the same way as a DdiRender. */
    Status (*DxgkDdiBuildPagingBuffer)(Adapter *adapter, const PagingOperation *operation,
                                       uint32_t *multipass_offset, DmaContents *dma);
    void (*DxgkDdiPatch)(Adapter *adapter, const DmaContents *dma);
    /* The hardware has finished with the buffer, or will never see it. WDDM has no such call. */
    void (*DxgkDdiReleaseDmaBuffer)(Adapter *adapter, DmaContents *dma);

    void (*DxgkDdiSubmitCommand)(Adapter *adapter, const Submission *submission);
    void (*DxgkDdiPreemptCommand)(Adapter *adapter, NodeId node);
    CompletedFence (*DxgkDdiQueryCurrentFence)(Adapter *adapter, NodeId node);
    /* Acknowledges the interrupt, notifies the kernel of each cause, and queues the DPC. */
    void (*DxgkDdiInterruptRoutine)(Adapter *adapter);

    /* Explains a node's fault through the debug callbacks. */
    void (*DxgkDdiCollectDbgInfo)(Adapter *adapter, NodeId node);
    /* Each empties the rings of the nodes that it resets. */
    Status (*DxgkDdiResetEngine)(Adapter *adapter, NodeId node);
    void (*DxgkDdiResetFromTimeout)(Adapter *adapter);

    /* Whether the source can have the mode beside the other sources' present ones. */
    bool (*DxgkDdiIsSupportedVidPn)(Adapter *adapter, uint32_t source, const VideoTiming *mode,
                                    Error *error);
    Status (*DxgkDdiCommitVidPn)(Adapter *adapter, uint32_t source, const VideoTiming *mode);
    /* The gamma ramp has 256 entries of 0x00RRGGBB, or is NULL for none. */
    void (*DxgkDdiUpdateActiveVidPnPresentPath)(Adapter *adapter, uint32_t source,
                                                const uint32_t *gamma_ramp);
    /* How long a refresh may last; a longest of 0 fixes the rate. WDDM has no such call. */
    void (*DxgkDdiSetRefreshRange)(Adapter *adapter, uint32_t source, uint64_t shortest_ps,
                                   uint64_t longest_ps);

    /* Flips the primary plane, and turns the overlay planes off. */
    Status (*DxgkDdiSetVidPnSourceAddress)(Adapter *adapter, const SourceAddress *request);
    /* Takes PLANE_COUNT layers. It returns NULL, or the reason for a refusal in a static string. */
    const char *(*DxgkDdiCheckMultiPlaneOverlaySupport)(Adapter *adapter, uint32_t source,
                                                        const PlaneRequest *layers);
    Status (*DxgkDdiSetVidPnSourceAddressWithMultiPlaneOverlay)(Adapter *adapter,
                                                                const PlanesRequest *request);
    void (*DxgkDdiCancelFlips)(Adapter *adapter, uint32_t source, uint32_t first_flip_id);
    /* Takes the oldest entry from the flip queue's log. It returns false if there is none. */
    bool (*DxgkDdiUpdateFlipQueueLog)(Adapter *adapter, uint32_t source, FlipOutcome *outcome);
    ScanoutStatus (*DxgkDdiGetScanLine)(Adapter *adapter, uint32_t source);
    /* Whether every vertical blank interrupts, or only one that shows a flip. */
    void (*DxgkDdiControlInterrupt)(Adapter *adapter, uint32_t source, bool every_refresh);

    /*
     * The pointer, which shows by the next refresh and starts as hidden. A new shape keeps the
     * position. CommitVidPn may lose both, since the kernel then gives them again.
     */
    Status (*DxgkDdiSetPointerShape)(Adapter *adapter, const PointerShape *shape);
    Status (*DxgkDdiSetPointerPosition)(Adapter *adapter, const PointerPosition *position);
} MiniportDriver;

/* The one function that a miniport in a shared library must have. */
__attribute__((visibility("default"))) const MiniportDriver *DriverEntry(void);

#endif
