/*
 * What the miniport's files share: the state of one adapter, and its way to the hardware, which
 * leads through the kernel's callbacks. driver/ddi/miniport.h describes the kmd_ entry points.
 */
#ifndef DRIVER_MINIPORT_ADAPTER_H
#define DRIVER_MINIPORT_ADAPTER_H

#include "driver/ddi/miniport.h"
#include "driver/miniport/fragment_cache.h"
#include "sim/register_table.h"

/* A source's state, as of the last flip that was written to its registers. */
typedef struct SourceState {
    VideoTiming mode;
    uint32_t planes_on;
    AllocationDesc primary;
    double plane_gb_s[PLANE_COUNT];
} SourceState;

/* A pointer has two pictures, so that the one on the screen is never written. */
typedef struct PointerState {
    uint64_t pictures_address; /* 0 until the first shape */
    Surface surface;
    bool is_masked;
    PointerPosition position;
} PointerState;

/* The id of the pointer's flips. The kernel gives it to none of its own. */
enum {
    POINTER_FLIP_ID = 0
};

typedef struct Ring {
    uint64_t address, fence_address;
    uint32_t write_index;
} Ring;

struct Adapter {
    KernelInterface kernel;

    /* StartDevice reads these from the configuration registers and the driver's settings. */
    uint32_t plane_count;
    bool scans_compressed;
    double scanout_limit_gb_s; /* the most that all planes together may read */
    double pipe_pixels_per_s;  /* 0 for no limit */
    bool hides_stalls;
    bool flips_immediately, reuses_state, reuses_fragments;

    Ring rings[NODE_COUNT];
    uint64_t dummy_address; /* the page to which unmapped parts of the aperture point */
    SourceState sources[MAX_HEADS];
    PointerState pointers[MAX_HEADS];
    FragmentCache fragments;
};

static inline uint32_t adapter_read(const Adapter *adapter, uint32_t address)
{
    return adapter->kernel.DxgkCbReadRegister(adapter->kernel.device_handle, address);
}

/* Reads a _LO register and the _HI register after it. */
static inline uint64_t adapter_read64(const Adapter *adapter, uint32_t address)
{
    const uint32_t low = adapter_read(adapter, address);
    return (uint64_t)adapter_read(adapter, address + 4) << 32 | low;
}

static inline void adapter_write(const Adapter *adapter, uint32_t address, uint32_t value)
{
    adapter->kernel.DxgkCbWriteRegister(adapter->kernel.device_handle, address, value);
}

static inline RegisterWriter adapter_writer(const Adapter *adapter)
{
    return (RegisterWriter){adapter->kernel.DxgkCbWriteRegister, adapter->kernel.device_handle};
}

static inline uint8_t *adapter_map(const Adapter *adapter, uint64_t address, uint64_t size_bytes)
{
    return adapter->kernel.DxgkCbMapMemory(adapter->kernel.device_handle, address, size_bytes);
}

static inline uint32_t adapter_setting(const Adapter *adapter, const char *name, uint32_t fallback)
{
    return adapter->kernel.DxgkCbReadSetting(adapter->kernel.device_handle, name, fallback);
}

static inline void adapter_log_bad_buffer(const Adapter *adapter, const BadBufferRecord *record)
{
    adapter->kernel.DxgkCbLogBadBuffer(adapter->kernel.device_handle, record);
}

void adapter_message(const Adapter *adapter, Status status, const char *format, ...)
    PRINTF_LIKE(3, 4);

/* For `return KMD_REFUSE(adapter, STATUS_..., "why")`. */
#define KMD_REFUSE(adapter, status, ...) (adapter_message(adapter, status, __VA_ARGS__), (status))

/* allocation.c */
Status kmd_create_allocation(Adapter *adapter, const AllocationDesc *desc, AllocationInfo *info);

/* render.c, render_km.c, paging.c and encoder.c */
DdiRender kmd_render, kmd_render_km;
Status kmd_present(Adapter *adapter, const DdiPresentArgs *args, DmaContents *dma);
Status kmd_build_paging_buffer(Adapter *adapter, const PagingOperation *operation,
                               uint32_t *multipass_offset, DmaContents *dma);
void kmd_patch(Adapter *adapter, const DmaContents *dma);
void kmd_release_dma_buffer(Adapter *adapter, DmaContents *dma);

/* ring.c */
void ring_start(Adapter *adapter, NodeId node, Ring ring);
void kmd_submit_command(Adapter *adapter, const Submission *submission);
void kmd_preempt_command(Adapter *adapter, NodeId node);
CompletedFence kmd_query_current_fence(Adapter *adapter, NodeId node);
void kmd_interrupt_routine(Adapter *adapter);
void kmd_collect_dbg_info(Adapter *adapter, NodeId node);
Status kmd_reset_engine(Adapter *adapter, NodeId node);
void kmd_reset_from_timeout(Adapter *adapter);

/* display.c */
double other_sources_gb_s(const Adapter *adapter, uint32_t source);
Status present_flip(Adapter *adapter, const PlanesRequest *request, DmaContents *dma);
bool kmd_is_supported_vidpn(Adapter *adapter, uint32_t source, const VideoTiming *mode,
                            Error *error);
Status kmd_commit_vidpn(Adapter *adapter, uint32_t source, const VideoTiming *timing);
void kmd_update_present_path(Adapter *adapter, uint32_t source, const uint32_t *ramp);
void kmd_set_refresh_range(Adapter *adapter, uint32_t source, uint64_t shortest_ps,
                           uint64_t longest_ps);
Status kmd_set_source_address(Adapter *adapter, const SourceAddress *request);
Status kmd_set_source_address_with_overlay(Adapter *adapter, const PlanesRequest *request);
void kmd_cancel_flips(Adapter *adapter, uint32_t source, uint32_t first_flip_id);
bool kmd_update_flip_queue_log(Adapter *adapter, uint32_t source, FlipOutcome *outcome);
ScanoutStatus kmd_get_scan_line(Adapter *adapter, uint32_t source);
void kmd_control_interrupt(Adapter *adapter, uint32_t source, bool every_refresh);

/* pointer.c */
Status kmd_set_pointer_shape(Adapter *adapter, const PointerShape *shape);
Status kmd_set_pointer_position(Adapter *adapter, const PointerPosition *position);

/* planes.c */
double plane_gb_s(const VideoTiming *mode, PixelFormat format, const PlanePlacement *placement);
const char *plane_refusal(const Adapter *adapter, uint32_t source, uint32_t plane,
                          const PlaneRequest *layer);
const char *kmd_check_overlay_support(Adapter *adapter, uint32_t source,
                                      const PlaneRequest *layers);

#endif
