/* What user mode asks of a context: to run commands, to present, and to say when that is done. */
#ifndef DRIVER_KERNEL_CONTEXT_H
#define DRIVER_KERNEL_CONTEXT_H

#include "driver/kernel/scheduler.h"

Status context_create(Scheduler *scheduler, const ContextDesc *desc, Context **context);

/* Drops the context's queued work, and frees it once the hardware is done with it. Takes NULL. */
void context_close(Context *context);

/* A device may use its own allocations and shared ones. A system context may read any. */
bool context_may_use(const Context *context, const Allocation *allocation, bool written);

/* pfnRenderCb: translates a command buffer and queues the result. */
Status context_render(Context *context, const uint8_t *commands, uint32_t command_bytes,
                      const AllocationList *list);

/* Translates a buffer of GDI commands with RenderKm, and queues the result. */
Status context_render_km(Context *context, const uint8_t *commands, uint32_t command_bytes,
                         const AllocationList *list);

/* After DXGKARG_RENDER. The caller owns every buffer. */
typedef struct RenderKmPass {
    const uint8_t *commands;
    uint32_t command_bytes;
    const AllocationList *allocations;
    uint32_t multipass_offset; /* 0 at first; a pass that runs out of room sets it for the next */
    uint8_t *dma_buffer;
    uint32_t dma_capacity_bytes;
    PatchLocation *patches;
    uint32_t patch_capacity;
    uint32_t dma_bytes, patch_count; /* what the pass wrote */
} RenderKmPass;

/*
 * Runs one pass of RenderKm and submits nothing, so it changes no counter and no later result. The
 * DMA buffer holds the addresses of resident allocations, and calls no cached packets.
 */
Status context_render_km_pass(Context *context, RenderKmPass *pass);

/* pfnPresentCb for a present that copies. The rotation is counter-clockwise, from 0 to 3. */
Status context_present_blt(Context *context, Allocation *source, Allocation *target,
                           uint32_t quarter_turns);

/* Decompresses a surface in place, for a display that cannot scan it as it is. */
Status context_present_resolve(Context *context, Allocation *surface);

/* pfnPresentCb for a flip in the DMA stream. */
Status context_present_flip(Context *context, Allocation *surface, const PlanesRequest *request);

/*
 * Removes the context's device. Each of the device's contexts drops its work, fails its waiters,
 * and accepts no more.
 */
void context_remove_device(Context *context, Status reason);

/* Holds back what is queued from here on until another context has done what it has queued. */
Status context_wait_for(Context *context, Context *other);

/* Holds back what is queued from here on until the allocation has storage. */
Status context_await_storage(Context *context, Allocation *allocation);

/* Signals the waiter after the work and the signals queued so far, and not before a time.
 * With no waiter, only the fence advances. */
Status context_signal(Context *context, uint64_t not_before_ps, FenceWaiter *waiter);
bool context_has_reached(const Context *context, uint32_t signal);
void fence_waiter_cancel(FenceWaiter *waiter);

/* Whether so many DMA buffers are queued that the application should wait before making more. */
bool context_is_backlogged(const Context *context);

/* Reads the contexts' fences and wakes the waiters, whose callbacks may close any context. */
void contexts_poll(Scheduler *scheduler);

/* Only the scheduler calls these. */
void context_note_start(Context *context, uint32_t covering_signal, uint64_t started_ps);
void context_watch(Context *context);
/* Stops watching idle contexts, and frees those that are also closed. */
void contexts_reap(Scheduler *scheduler);
void context_free(Context *context);

#endif
