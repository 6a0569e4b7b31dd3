/* DMA buffers, which live in system memory and are reused from a pool. */
#ifndef DRIVER_KERNEL_DMA_BUFFER_H
#define DRIVER_KERNEL_DMA_BUFFER_H

#include "driver/kernel/video_memory.h"

/* D3DDDI_ALLOCATIONLIST */
typedef struct AllocationUse {
    Allocation *allocation;
    bool written;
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

typedef struct DmaBuffer {
    ListNode link;
    struct Context *context;
    uint64_t serial;          /* the order in which buffers were queued */
    uint32_t covering_signal; /* the first of its context that will follow it */
    Submission submission;
    Range storage;
    DmaContents contents;
    AllocationList list;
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

/* An empty buffer with its own copy of the list, which may be NULL. NULL without memory. */
DmaBuffer *dma_pool_take(DmaPool *pool, const AllocationList *list);
void dma_pool_return(DmaPool *pool, DmaBuffer *buffer);

/* Whether none of its allocations is waiting for storage. */
bool dma_buffer_can_run(const DmaBuffer *buffer);

/* Patches in the allocations' present addresses, and sets the submission's address and length. */
void dma_buffer_finalize(DmaBuffer *buffer);

#endif
