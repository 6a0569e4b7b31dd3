/* DMA buffers, which live in system memory and are reused from a pool. */
#ifndef DRIVER_KERNEL_DMA_BUFFER_H
#define DRIVER_KERNEL_DMA_BUFFER_H

#include "driver/kernel/video_memory.h"

/* D3DDDI_ALLOCATIONLIST */
typedef struct AllocationUse {
    Allocation *allocation;
    bool written;
    bool counted; /* in the allocation's gpu_uses */
} AllocationUse;

/* The allocations that a command buffer names. It holds a reference to each. */
typedef struct AllocationList {
    uint32_t last_index; /* entry 0 is never used */
    AllocationUse uses[ALLOCATION_LIST_SIZE];
} AllocationList;

/* The allocation's index; 0 if it is not listed. */
uint32_t allocation_list_find(const AllocationList *list, const Allocation *allocation);

/* The allocation's index, adding it if need be; 0 if the list is full. */
uint32_t allocation_list_add(AllocationList *list, Allocation *allocation, bool written);
void allocation_list_clear(AllocationList *list);

typedef struct FenceWaiter {
    ListNode link;
    uint32_t value;
    bool signalled;
    bool failed; /* it was signalled because its context is gone, and the work was not done */
    /* When the work since the previous signal reached the front of the ring. */
    uint64_t started_ps;
    uint64_t signalled_ps; /* by the GPU's clock, so without the interrupt's latency */
    Callback callback;
} FenceWaiter;

typedef struct DmaBuffer {
    ListNode link;
    struct Context *context;
    uint32_t covering_signal; /* the value of its context's first signal after it */
    FenceWaiter dependency; /* waits on another context's fence; the buffer cannot run until then */
    bool is_paging, was_submitted;
    DmaHistory history;
    uint64_t seen_ps;  /* if it was queued for a later time, when the scheduler wakes for it */
    bool part_is_done; /* an interrupt has announced the end of the part that is in the ring */

    bool prepared; /* the allocations of its next part are reserved */
    bool reserved[ALLOCATION_LIST_SIZE];
    uint32_t part_start_bytes, part_end_bytes;
    /* Since when it has lacked memory, with nothing running that could free any. */
    uint64_t stuck_since_ps;
    uint64_t grace_ps; /* how long it stays at the front of the ring, even if its slice is over */

    Submission submission;
    Range storage;
    DmaContents contents;
    AllocationList list;
    AllocationList kept; /* the allocations that a paging buffer moves */
    AllocationListEntry entries[ALLOCATION_LIST_SIZE];
    PatchLocation patches[];
} DmaBuffer;

typedef struct DmaPool {
    VideoMemory *manager;
    uint32_t buffer_bytes;
    List idle;
} DmaPool;

void dma_pool_init(DmaPool *pool, VideoMemory *manager, uint32_t buffer_bytes);
void dma_pool_fini(DmaPool *pool);

/*
 * Returns an empty buffer with its own copy of the list, which may be NULL. Without memory it
 * returns NULL.
 */
DmaBuffer *dma_pool_take(DmaPool *pool, const AllocationList *list);
void dma_pool_return(DmaPool *pool, DmaBuffer *buffer);

/* Whether every handle that it uses is bound, and the fence that it depends on has signalled. */
bool dma_buffer_can_run(const DmaBuffer *buffer);

/* Whether it uses a handle that will never be bound, and so is to be skipped. */
bool dma_buffer_is_abandoned(const DmaBuffer *buffer);

/* These drop the buffer's reservation of one allocation, or of all, so that they can be evicted. */
void dma_buffer_unreserve(DmaBuffer *buffer, uint32_t index);
void dma_buffer_unreserve_all(DmaBuffer *buffer);

/* Makes the bytes from an offset on the buffer's next part, which has yet to be prepared. */
void dma_buffer_restart_at(DmaBuffer *buffer, uint32_t offset_bytes);

/* Patches in the allocations' present addresses, and sets the submission to the prepared part. */
void dma_buffer_finalize(DmaBuffer *buffer, Miniport *miniport);

#endif
