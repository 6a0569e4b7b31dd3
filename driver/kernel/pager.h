/*
 * Makes allocations resident, evicting idle ones by priority and then by age.
 *
 * Places change hands at once, and the bytes follow: every move is an operation in a paging buffer,
 * which the copy node runs in order. Whoever needs an allocation waits for the paging fence.
 */
#ifndef DRIVER_KERNEL_PAGER_H
#define DRIVER_KERNEL_PAGER_H

#include "driver/kernel/dma_buffer.h"

struct Scheduler;

/* A held root that a flip waits for. It gets room before any DMA buffer does. */
typedef struct ResidencyWish {
    ListNode link;
    Allocation *root;
} ResidencyWish;

typedef struct Pager {
    VideoMemory *manager;
    struct Context *context;
    DmaBuffer *open; /* being filled */
    List wishes;
} Pager;

Status pager_start(Pager *pager, struct Scheduler *scheduler);
void pager_stop(Pager *pager); /* also for one that is all zeros */

/* For a root that is held. STATUS_GRAPHICS_NO_VIDEO_MEMORY if held allocations leave no room. */
Status pager_make_resident(Pager *pager, Allocation *root);

/* The first half of that: it gets a place, but nothing is paged in. */
Status pager_find_place(Pager *pager, Allocation *root);

/* Makes what is wished for resident, and returns whether there was room for all of it. */
bool pager_grant_wishes(Pager *pager);

/* Evicts every idle allocation, so that those to come can be placed side by side. */
Status pager_evict_all(Pager *pager);

/* Sends off the operations so far. */
Status pager_flush(Pager *pager);

/* Whether a root that was made resident has arrived. */
bool pager_has_arrived(const Pager *pager, Allocation *root);

#endif
