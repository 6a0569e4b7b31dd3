/*
 * Allocations. Each is backed by system memory, and is resident while it also has a place in its
 * segment: in video memory, which holds its bytes, or in the aperture, which maps them. Together
 * they may be larger than the segments; pager.h moves them.
 *
 * A handle stands for all or part of another allocation, and may be unbound for a while: that is
 * how a frame is recorded before it is known which buffer it will get.
 */
#ifndef DRIVER_KERNEL_VIDEO_MEMORY_H
#define DRIVER_KERNEL_VIDEO_MEMORY_H

#include "driver/kernel/event.h"
#include "driver/kernel/miniport.h"
#include "driver/kernel/segment.h"
#include "sim/surface.h"

typedef struct Allocation Allocation;

/* The resident allocations that are not reserved, and so can be evicted. */
typedef struct IdleSet {
    List by_priority[ALLOCATION_PRIORITY_COUNT]; /* lowest first; in each, longest unused first */
    uint64_t bytes;
} IdleSet;

typedef struct VideoMemory {
    Miniport *miniport;
    Memory *memory;
    Segment segments[SEGMENT_COUNT]; /* SEGMENT_NONE is system memory itself */
    IdleSet idle[SEGMENT_COUNT];
    uint32_t epoch; /* counts adapter resets, which lose all contents */

    /* The pager's callbacks. `unmap` is called when a range of the aperture is freed. */
    Callback room_made;
    void (*unmap)(void *context, const Range *range);

} VideoMemory;

struct Allocation {
    AllocationInfo info;
    VideoMemory *manager;
    uint32_t references;
    bool is_back_buffer;
    bool read_only; /* its application may not write it */

    bool is_handle;
    bool abandoned; /* it will never be bound, so work on it is skipped */
    Allocation *owner;
    uint32_t offset_bytes;

    Range storage, backing;
    ListNode idle;
    uint32_t reservations; /* by DMA buffers and flips; while there are any it cannot move */
    uint32_t pins;         /* how many of the reservations are for scan-out */
    bool needs_paging_in;  /* it has an address, but not yet its contents */
    bool written;          /* the segment holds newer contents than the backing store */
    bool backed;           /* the backing holds its contents, as of `backed_epoch` */
    uint32_t backed_epoch;
    bool in_transit; /* it is being paged in, until the paging fence reaches `paging_value` */
    uint32_t paging_value;

    /*
     * How many unretired DMA buffers use it and write it. They are counted only if it is
     * CPU-visible.
     */
    uint32_t gpu_uses, gpu_writes;
    Event use_retired; /* pulsed when those counts fall */
    Allocation *older; /* the instance that a lock renamed it from */
};

void video_memory_init(VideoMemory *manager, Miniport *miniport, Memory *memory,
                       SegmentDescriptor system_memory);

/* Until this is called there is only system memory, which the miniport needs in order to start. */
void video_memory_add_segments(VideoMemory *manager, const AdapterInfo *adapter);

/* Whole pages of system memory for the driver's own use; NULL if there is no room. */
uint8_t *video_memory_reserve(VideoMemory *manager, Range *range, uint64_t size_bytes);

/* Empties the segments of all but what is pinned. */
void video_memory_purge(VideoMemory *manager);

/* The new allocation has one reference, and reads as zeros until it is written. */
Status allocation_create(VideoMemory *manager, const AllocationDesc *desc, Allocation **allocation);

/* The first creates an unbound handle. The second binds it to the whole of a root allocation. */
Status allocation_create_unbacked(VideoMemory *manager, const AllocationDesc *desc,
                                  Allocation **allocation);
void allocation_bind(Allocation *handle, Allocation *owner);

/* EXISTINGSYSMEM: a surface over part of a CPU-visible allocation, at the caller's pitch. */
Status allocation_create_over(VideoMemory *manager, const AllocationDesc *desc, Allocation *owner,
                              uint32_t offset_bytes, uint32_t pitch_bytes, Allocation **allocation);

Allocation *allocation_retain(Allocation *allocation);
void allocation_release(Allocation *allocation); /* takes NULL */

/* The root is the allocation that holds the bytes. It is NULL for an unbound handle. */
static inline Allocation *allocation_root(const Allocation *allocation)
{
    return allocation->is_handle ? allocation->owner : (Allocation *)allocation;
}

static inline bool allocation_is_bound(const Allocation *allocation)
{
    return allocation_root(allocation) != NULL;
}

/*
 * A reserved root cannot be evicted. allocation_place() gives it an address if its segment has
 * room, and allocation_displace() frees that and returns the size of the gap.
 */
void allocation_reserve(Allocation *root);
void allocation_unreserve(Allocation *root);
bool allocation_place(Allocation *root);
uint64_t allocation_displace(Allocation *root);

static inline Rect allocation_rect(const Allocation *allocation)
{
    return rect_at(0, 0, allocation->info.desc.width, allocation->info.desc.height);
}

AllocationListEntry allocation_entry(const Allocation *allocation, bool written);

/* The processor's view of a CPU-visible allocation; NULL for any other. */
uint8_t *allocation_map(const VideoMemory *manager, const Allocation *allocation);

/* The view has no rows unless the allocation is CPU-visible. */
SurfaceView allocation_view(const VideoMemory *manager, const Allocation *allocation);

/*
 * These copy all the pixels of a CPU-visible allocation, as rows without padding or tiles. They do
 * not wait for the GPU.
 */
void allocation_write(const VideoMemory *manager, const Allocation *allocation,
                      const uint8_t *pixels);
void allocation_read(const VideoMemory *manager, const Allocation *allocation, uint8_t *pixels);

#endif
