/*
 * Makes allocations resident, evicting idle ones by priority and then by age. Address ranges are
 * reassigned at once, and the contents follow: every move is an operation in a paging buffer, which
 * the copy node runs in order. Whoever needs an allocation waits for the paging fence.
 */
#ifndef DRIVER_KERNEL_PAGER_H
#define DRIVER_KERNEL_PAGER_H

#include "driver/kernel/dma_buffer.h"

struct Scheduler;

/* A reserved root allocation that a flip waits for. It gets room before any DMA buffer does. */
typedef struct ResidencyRequest {
    ListNode link;
    Allocation *root;
} ResidencyRequest;

typedef struct Pager {
    VideoMemory *manager;
    struct Context *context;
    DmaBuffer *open; /* the paging buffer that is being filled */
    List requests;
} Pager;

Status pager_start(Pager *pager, struct Scheduler *scheduler);
void pager_stop(Pager *pager); /* also takes a pager that was never started */

/*
 * The root must be reserved. STATUS_GRAPHICS_NO_VIDEO_MEMORY means that reserved allocations leave
 * no room.
 */
Status pager_make_resident(Pager *pager, Allocation *root);

/* Gives a reserved root an address in its segment, evicting if need be, but pages nothing in. */
Status pager_find_place(Pager *pager, Allocation *root);

/* Makes the allocations that flips wait for resident, and returns whether all of them fitted. */
bool pager_serve_requests(Pager *pager);

/* Evicts every idle allocation, so that those to come can be placed side by side. */
Status pager_evict_all(Pager *pager);

/* Submits the paging operations that have been recorded so far. */
Status pager_flush(Pager *pager);

/* Whether the paging operation that made a root resident has completed. */
bool pager_is_paged_in(const Pager *pager, Allocation *root);

#endif
