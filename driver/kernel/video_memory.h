/*
 * The video memory manager. An allocation is a handle, and may be without storage for a while:
 * that is how a frame is recorded before it is known which buffer it will get.
 * Nothing is evicted, so allocations must fit their segment together.
 */
#ifndef DRIVER_KERNEL_VIDEO_MEMORY_H
#define DRIVER_KERNEL_VIDEO_MEMORY_H

#include "driver/kernel/segment.h"
#include "driver/miniport/miniport.h"

typedef struct VideoMemory {
    Miniport *miniport;
    Memory *memory;
    Segment segments[SEGMENT_COUNT];
} VideoMemory;

typedef struct Allocation {
    AllocationInfo info;
    Range storage;
    struct Allocation *owner; /* of the storage, if that is a part of another allocation */
    bool is_back_buffer;
    bool read_only; /* to its application */
    bool abandoned; /* it will never get storage, so work on it is skipped */
    uint32_t references;
} Allocation;

void video_memory_init(VideoMemory *manager, Miniport *miniport, Memory *memory,
                       const AdapterInfo *adapter);

/* Whole pages of system memory for the driver's own use; NULL if there is no room. */
uint8_t *video_memory_reserve(VideoMemory *manager, Range *range, uint64_t size_bytes);

/* With one reference, and with storage or without. */
Status allocation_create(VideoMemory *manager, const AllocationDesc *desc, Allocation **allocation);
Status allocation_create_unbacked(VideoMemory *manager, const AllocationDesc *desc,
                                  Allocation **allocation);

/* EXISTINGSYSMEM: a surface over part of a CPU-visible allocation, at the caller's pitch. */
Status allocation_create_over(VideoMemory *manager, const AllocationDesc *desc, Allocation *owner,
                              uint32_t offset_bytes, uint32_t pitch_bytes, Allocation **allocation);

/* Gives a handle without storage all of another allocation's. */
void allocation_bind(Allocation *handle, Allocation *owner);

Allocation *allocation_retain(Allocation *allocation);
void allocation_release(Allocation *allocation); /* takes NULL */

static inline bool allocation_is_resident(const Allocation *allocation)
{
    return allocation->owner || range_is_placed(&allocation->storage);
}

static inline Rect allocation_rect(const Allocation *allocation)
{
    return rect_at(0, 0, allocation->info.desc.width, allocation->info.desc.height);
}

AllocationListEntry allocation_entry(const Allocation *allocation, bool written);

/* The processor's view of a CPU-visible allocation; NULL for any other. */
uint8_t *allocation_map(const VideoMemory *manager, const Allocation *allocation);

/* All the pixels of a CPU-visible allocation, as rows without padding or tiles. Neither waits. */
void allocation_write(const VideoMemory *manager, const Allocation *allocation,
                      const uint8_t *pixels);
void allocation_read(const VideoMemory *manager, const Allocation *allocation, uint8_t *pixels);

#endif
