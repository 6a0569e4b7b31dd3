/* What the runtime, the graphics kernel and the miniport pass to one another. After WDDM 1.x. */
#ifndef DRIVER_DDI_DDI_H
#define DRIVER_DDI_DDI_H

#include "driver/ddi/gdi.h"
#include "driver/ddi/status.h"
#include "sim/address_map.h"
#include "sim/node.h"
#include "sim/surface_layout.h"

enum {
    MAX_SAMPLES = 16,
    ALLOCATION_LIST_SIZE = 256, /* entry 0 is no allocation */
    ALLOCATION_SLOT_COUNT = 3,  /* MaxAllocationListSlotId: the most that one command may use */
};

/* SEGMENT_NONE stands for system memory, or for "not resident". */
typedef enum SegmentId {
    SEGMENT_NONE,
    SEGMENT_VIDEO,
    SEGMENT_APERTURE,
    SEGMENT_COUNT
} SegmentId;

/* DXGK_SEGMENTFLAGS */
enum {
    SEGMENT_IS_APERTURE = 0x1,
    SEGMENT_CACHE_COHERENT = 0x10,
    SEGMENT_DIRECT_FLIP = 0x400,
};

typedef struct SegmentDescriptor {
    uint64_t base, size_bytes;
    uint32_t flags;
} SegmentDescriptor;

/* DXGK_FLIPCAPS */
enum {
    FLIP_CAPS_ON_VSYNC_WITH_NO_WAIT = 0x1,
    FLIP_CAPS_ON_VSYNC_MMIO = 0x2,
    FLIP_CAPS_INTERVAL = 0x4,
    FLIP_CAPS_IMMEDIATE_MMIO = 0x8,
    FLIP_CAPS_INDEPENDENT = 0x10,
};

/* After DXGK_DRIVERCAPS, with the segments. The kernel itself describes SEGMENT_NONE. */
typedef struct AdapterInfo {
    SegmentDescriptor segments[SEGMENT_COUNT];
    bool supports_direct_flip;
    uint32_t max_overlay_planes; /* the primary included, so 1 without multiplane overlay */
    uint32_t flip_caps, max_queued_flips;
    uint32_t presentation_caps;
    bool scans_compressed;
} AdapterInfo;

/* After D3DDDI_ALLOCATIONPRIORITY. */
typedef enum AllocationPriority {
    ALLOCATION_MINIMUM = -2,
    ALLOCATION_LOW,
    ALLOCATION_NORMAL,
    ALLOCATION_HIGH,
    ALLOCATION_MAXIMUM,
} AllocationPriority;

enum {
    ALLOCATION_PRIORITY_COUNT = ALLOCATION_MAXIMUM - ALLOCATION_MINIMUM + 1
};

typedef struct AllocationDesc {
    uint32_t width, height;
    PixelFormat format;
    bool cpu_visible;
    GdiSurfaceType gdi_type; /* decides cpu_visible, unless it is GDI_SURFACE_NONE */
    uint32_t yuv_flags;
    uint32_t source; /* the monitor that it is meant for */
    /* These take part in the DirectFlip rules, and `samples` in its size, but not in its layout. */
    uint32_t samples;
    bool tiled, compressed;
    uint32_t block_bytes; /* the layout that is asked for, as in Surface */

    uint32_t device_id; /* the only device that may use it; 0 shares it with all */
    AllocationPriority priority;
    bool keeps_copy;        /* PermanentSysMem: unless it was written, eviction just discards it */
    uint32_t max_instances; /* MaximumRenamingListLength; 0 for no limit */
} AllocationDesc;

static inline bool allocation_descs_match(const AllocationDesc *a, const AllocationDesc *b)
{
    return a->width == b->width && a->height == b->height && a->format == b->format &&
           a->yuv_flags == b->yuv_flags && a->source == b->source && a->tiled == b->tiled &&
           a->compressed == b->compressed && a->block_bytes == b->block_bytes &&
           MAX(a->samples, 1) == MAX(b->samples, 1);
}

/* DXGK_ALLOCATIONINFOFLAGS */
enum {
    ALLOCATION_FLAG_CPU_VISIBLE = 0x1,
    ALLOCATION_FLAG_PERMANENT_SYS_MEM = 0x2,
};

/* What the miniport decides about an allocation. */
typedef struct AllocationInfo {
    AllocationDesc desc;
    uint32_t pitch_bytes;
    uint64_t size_bytes, alignment_bytes;
    SegmentId segment;
    uint32_t block_bytes; /* 0 if it must be linear */
} AllocationInfo;

static inline Surface allocation_surface(const AllocationInfo *info, uint64_t address)
{
    return (Surface){address,           info->pitch_bytes,    info->desc.width, info->desc.height,
                     info->desc.format, info->desc.yuv_flags, info->block_bytes};
}

/* DXGK_ALLOCATIONLIST */
typedef struct AllocationListEntry {
    const AllocationInfo *info;
    uint64_t address;
    SegmentId segment;
    bool written;
} AllocationListEntry;

/* D3DDDI_PATCHLOCATIONLIST */
typedef struct PatchLocation {
    uint32_t allocation_index;
    uint32_t slot_id;
    uint32_t driver_id;
    uint32_t allocation_offset;
    uint32_t patch_offset;
    uint32_t split_offset;
} PatchLocation;

/* A DMA buffer and its lists, as the miniport fills and patches them. */
typedef struct DmaContents {
    uint8_t *bytes;
    uint32_t used_bytes, capacity_bytes;
    PatchLocation *patches;
    uint32_t patch_count, patch_capacity;
    const AllocationListEntry *allocations;
    uint32_t allocation_count;
    uint32_t private_data; /* for the miniport's own use; 0 in an empty buffer */
    /* The buffer is returned to the caller and never runs, so it must not call cached packets. */
    bool is_for_inspection;
} DmaContents;

/*
 * A user-mode command buffer holds packets, but it knows no addresses. In their place it names an
 * entry of the allocation list and an offset into that allocation.
 */
static inline uint64_t command_reference(uint32_t allocation_index, uint32_t offset_bytes)
{
    return (uint64_t)allocation_index << 32 | offset_bytes;
}

/* After DXGK_BUILDPAGINGBUFFER_OPERATION. A fill is with zeros. */
typedef enum PagingKind {
    PAGING_TRANSFER_IN,
    PAGING_TRANSFER_OUT,
    PAGING_FILL,
    PAGING_DISCARD,
    PAGING_MAP,
    PAGING_UNMAP,
} PagingKind;

/* It covers whole pages, which are contiguous in system memory. */
typedef struct PagingOperation {
    PagingKind kind;
    uint64_t segment_address, system_address;
    uint64_t size_bytes;
} PagingOperation;

/* The point at which a preempted DMA buffer resumes. Only the miniport interprets it. */
typedef struct ResumePoint {
    uint32_t actions, row, elapsed_ns;
} ResumePoint;

/* A context's own fence, to be written after a DMA buffer. With address 0 there is none. */
typedef struct FenceSignal {
    uint64_t address;
    uint64_t not_before_ps;
    uint32_t value;
} FenceSignal;

/* DXGK_SUBMITCOMMANDFLAGS */
enum {
    SUBMIT_PAGING = 0x1,
    SUBMIT_PRESENT = 0x2,
    SUBMIT_NULL_RENDERING = 0x8,
    SUBMIT_FLIP = 0x10,
    SUBMIT_FLIP_WITH_NO_WAIT = 0x20,
    SUBMIT_RESUBMISSION = 0x80,
};

/* DXGKARG_SUBMITCOMMAND */
typedef struct Submission {
    uint64_t address;
    uint32_t length_bytes; /* 0 signals the fences and runs nothing */
    uint32_t fence_id;
    ResumePoint resume;
    FenceSignal signal;
    NodeId node;
    uint32_t start_bytes; /* where the part to run begins; it ends at length_bytes */
    bool is_last_part;
    bool for_system; /* submitted by the compositor or by the kernel itself */
    uint32_t flags;
} Submission;

typedef struct CompletedFence {
    uint32_t id;
    uint64_t time_ps;
} CompletedFence;

#endif
