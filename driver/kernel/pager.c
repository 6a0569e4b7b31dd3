#include "driver/kernel/pager.h"

#include "driver/kernel/context.h"

static Counters *counters_of(const Pager *pager)
{
    return pager->manager->memory->sim->counters;
}

Status pager_flush(Pager *pager)
{
    DmaBuffer *buffer = pager->open;
    if (!buffer) {
        return STATUS_SUCCESS;
    }
    pager->open = NULL;
    buffer->is_paging = true;
    scheduler_enqueue(pager->context, buffer);
    return context_signal(pager->context, 0, NULL);
}

/* The buffer keeps the allocation, and so its backing, alive. `root` may be NULL. */
static Status add_operation(Pager *pager, Allocation *root, const PagingOperation *operation)
{
    uint32_t multipass_offset = 0;
    for (;;) {
        pager->open =
            pager->open ? pager->open : dma_pool_take(&pager->context->scheduler->pool, NULL);
        if (!pager->open) {
            return STATUS_NO_MEMORY;
        }
        Status status = STATUS_GRAPHICS_INSUFFICIENT_DMA_BUFFER;
        if (!root || allocation_list_add(&pager->open->kept, root, false)) {
            status = miniport_build_paging_buffer(pager->manager->miniport, operation,
                                                  &multipass_offset, &pager->open->contents);
        }
        if (status != STATUS_GRAPHICS_INSUFFICIENT_DMA_BUFFER) {
            return status;
        }
        status = pager_flush(pager);
        if (status != STATUS_SUCCESS) {
            return status;
        }
    }
}

static Status operate_on(Pager *pager, Allocation *root, PagingKind kind)
{
    const PagingOperation operation = {kind, root->storage.address, root->backing.address,
                                       root->info.size_bytes};
    return add_operation(pager, root, &operation);
}

/* Without a paging buffer the pages stay mapped, which is harmless: no surface refers to them. */
static void unmap_released(void *context, const Range *range)
{
    Pager *pager = context;
    add_operation(pager, NULL,
                  &(PagingOperation){PAGING_UNMAP, range->address, 0, range->size_bytes});
    scheduler_wake(pager->context->scheduler);
}

static void wake_scheduler(void *context)
{
    const Pager *pager = context;
    if (pager->context->scheduler->short_of_memory) {
        scheduler_wake(pager->context->scheduler);
    }
}

Status pager_start(Pager *pager, Scheduler *scheduler)
{
    *pager = (Pager){.manager = scheduler->pool.manager};
    list_init(&pager->requests);
    const Status status = context_create(
        scheduler, &(ContextDesc){PRIORITY_KERNEL, NODE_COPY, .process_name = "paging"},
        &pager->context);
    if (status == STATUS_SUCCESS) {
        pager->manager->room_made = (Callback){wake_scheduler, pager};
        pager->manager->unmap = unmap_released;
    }
    return status;
}

void pager_stop(Pager *pager)
{
    if (pager->context) {
        pager->manager->room_made = (Callback){0};
        pager->manager->unmap = NULL;
        if (pager->open) {
            dma_pool_return(&pager->context->scheduler->pool, pager->open);
        }
        context_close(pager->context);
    }
}

/* A victim that was never paged in has nothing to save, and just gives up its address range. */
static Status evict(Pager *pager, Allocation *victim, uint64_t *gap_bytes)
{
    if (victim->needs_paging_in) {
        *gap_bytes = allocation_displace(victim);
        return STATUS_SUCCESS;
    }
    const bool in_aperture = victim->info.segment == SEGMENT_APERTURE;
    const PagingKind kind = in_aperture       ? PAGING_UNMAP
                            : victim->written ? PAGING_TRANSFER_OUT
                                              : PAGING_DISCARD;
    /* Flushing on the way retires nothing, so nothing can free the victim. */
    const Status status = operate_on(pager, victim, kind);
    if (status != STATUS_SUCCESS) {
        return status;
    }
    if (kind == PAGING_TRANSFER_OUT) {
        victim->backed = true;
        victim->backed_epoch = pager->manager->epoch;
        counters_of(pager)->paged_out_bytes += victim->info.size_bytes;
    }
    counters_of(pager)->evictions++;
    *gap_bytes = allocation_displace(victim);
    return STATUS_SUCCESS;
}

static Allocation *next_victim(IdleSet *idle)
{
    Allocation *victim = NULL;
    for (size_t i = 0; !victim && i < ALLOCATION_PRIORITY_COUNT; i++) {
        victim = LIST_FIRST(&idle->by_priority[i], Allocation, idle);
    }
    return victim;
}

static bool is_idle(Range *storage)
{
    return CONTAINER_OF(storage, Allocation, storage)->reservations == 0;
}

/* A victim is spared if reserved neighbours leave too little room, so a failure evicts nothing. */
Status pager_find_place(Pager *pager, Allocation *root)
{
    const AllocationInfo *info = &root->info;
    IdleSet *idle = &pager->manager->idle[info->segment];
    if (range_is_placed(&root->storage) || allocation_place(root)) {
        return STATUS_SUCCESS;
    }
    if (pager->manager->segments[info->segment].free_bytes + idle->bytes < info->size_bytes) {
        return STATUS_GRAPHICS_NO_VIDEO_MEMORY;
    }
    for (size_t i = 0; i < ALLOCATION_PRIORITY_COUNT; i++) {
        LIST_FOR_EACH_SAFE(Allocation, victim, &idle->by_priority[i], idle) {
            uint64_t gap_bytes = 0;
            const Status status = range_could_make_room(&victim->storage, info->size_bytes,
                                                        info->alignment_bytes, is_idle)
                                      ? evict(pager, victim, &gap_bytes)
                                      : STATUS_SUCCESS;
            if (status != STATUS_SUCCESS ||
                (gap_bytes >= info->size_bytes && allocation_place(root))) {
                return status;
            }
        }
    }
    return STATUS_GRAPHICS_NO_VIDEO_MEMORY;
}

static Status page_in(Pager *pager, Allocation *root)
{
    const bool backed = root->backed && root->backed_epoch == pager->manager->epoch;
    const PagingKind kind = root->info.segment == SEGMENT_APERTURE ? PAGING_MAP
                            : backed                               ? PAGING_TRANSFER_IN
                                                                   : PAGING_FILL;
    /* Video memory that has never been used is zero already. */
    if (kind == PAGING_FILL && !root->storage.was_used) {
        return STATUS_SUCCESS;
    }
    const Status status = operate_on(pager, root, kind);
    if (status == STATUS_SUCCESS) {
        root->in_transit = true;
        root->paging_value = pager->context->last_signal + 1;
        root->written = kind == PAGING_TRANSFER_IN && !root->info.desc.keeps_copy;
        counters_of(pager)->paged_in_bytes +=
            kind == PAGING_TRANSFER_IN ? root->info.size_bytes : 0;
        counters_of(pager)->cleared_bytes += kind == PAGING_FILL ? root->info.size_bytes : 0;
    }
    return status;
}

Status pager_make_resident(Pager *pager, Allocation *root)
{
    Status status = pager_find_place(pager, root);
    if (status == STATUS_SUCCESS && root->needs_paging_in) {
        status = page_in(pager, root);
        root->needs_paging_in = status != STATUS_SUCCESS;
    }
    return status;
}

bool pager_serve_requests(Pager *pager)
{
    bool all_fit = true;
    LIST_FOR_EACH(ResidencyRequest, request, &pager->requests, link) {
        all_fit &= pager_make_resident(pager, request->root) == STATUS_SUCCESS;
    }
    return all_fit;
}

Status pager_evict_all(Pager *pager)
{
    Status status = STATUS_SUCCESS;
    for (size_t id = SEGMENT_VIDEO; id < SEGMENT_COUNT; id++) {
        uint64_t unused = 0;
        for (Allocation *victim;
             status == STATUS_SUCCESS && (victim = next_victim(&pager->manager->idle[id]));) {
            status = evict(pager, victim, &unused);
        }
    }
    return status;
}

bool pager_is_paged_in(const Pager *pager, Allocation *root)
{
    root->in_transit &= !context_has_reached(pager->context, root->paging_value);
    return !root->in_transit;
}
