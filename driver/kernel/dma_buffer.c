#include "driver/kernel/dma_buffer.h"

#include <stdlib.h>

enum {
    DMA_BYTES_PER_PATCH = 32
};

uint32_t allocation_list_find(const AllocationList *list, const Allocation *allocation)
{
    for (uint32_t index = 1; index <= list->last_index; index++) {
        if (list->uses[index].allocation == allocation) {
            return index;
        }
    }
    return 0;
}

uint32_t allocation_list_add(AllocationList *list, Allocation *allocation, bool written)
{
    const uint32_t index = allocation_list_find(list, allocation);
    if (index) {
        list->uses[index].written |= written;
        return index;
    }
    if (list->last_index + 1 == ALLOCATION_LIST_SIZE) {
        return 0;
    }
    list->uses[++list->last_index] =
        (AllocationUse){allocation_retain(allocation), .written = written};
    return list->last_index;
}

void allocation_list_clear(AllocationList *list)
{
    for (; list->last_index > 0; list->last_index--) {
        allocation_release(list->uses[list->last_index].allocation);
    }
}

void dma_pool_init(DmaPool *pool, VideoMemory *manager, uint32_t buffer_bytes)
{
    pool->manager = manager;
    pool->buffer_bytes = buffer_bytes;
    list_init(&pool->idle);
}

void dma_pool_fini(DmaPool *pool)
{
    for (DmaBuffer *buffer; (buffer = LIST_POP(&pool->idle, DmaBuffer, link));) {
        range_free(&buffer->storage);
        free(buffer);
    }
}

static DmaBuffer *create_buffer(DmaPool *pool)
{
    const uint32_t patch_capacity = pool->buffer_bytes / DMA_BYTES_PER_PATCH;
    DmaBuffer *buffer = calloc(1, sizeof *buffer + patch_capacity * sizeof *buffer->patches);
    uint8_t *bytes =
        buffer ? video_memory_reserve(pool->manager, &buffer->storage, pool->buffer_bytes) : NULL;
    if (!bytes) {
        free(buffer);
        return NULL;
    }
    buffer->contents = (DmaContents){
        .bytes = bytes,
        .capacity_bytes = pool->buffer_bytes,
        .patches = buffer->patches,
        .patch_capacity = patch_capacity,
        .allocations = buffer->entries,
    };
    return buffer;
}

static void refresh_entries(DmaBuffer *buffer)
{
    for (uint32_t index = 1; index <= buffer->list.last_index; index++) {
        const AllocationUse *use = &buffer->list.uses[index];
        buffer->entries[index] = allocation_entry(use->allocation, use->written);
    }
    buffer->contents.allocation_count = buffer->list.last_index + 1;
}

/* Counts GPU uses so that a lock can wait for them. Only a CPU-visible allocation can be locked. */
static void count_uses(AllocationList *list, bool adding)
{
    for (AllocationUse *use = list->uses + 1; use <= list->uses + list->last_index; use++) {
        Allocation *root = allocation_root(use->allocation);
        use->counted = adding ? root && root->info.desc.cpu_visible : use->counted;
        if (root && use->counted) {
            root->gpu_uses += adding ? 1 : UINT32_MAX;
            root->gpu_writes += !use->written ? 0 : adding ? 1 : UINT32_MAX;
            if (!adding) {
                event_pulse(&root->use_retired);
            }
        }
    }
}

DmaBuffer *dma_pool_take(DmaPool *pool, const AllocationList *list)
{
    DmaBuffer *buffer = LIST_POP(&pool->idle, DmaBuffer, link);
    if (!buffer && !(buffer = create_buffer(pool))) {
        return NULL;
    }
    buffer->submission = (Submission){0};
    buffer->dependency = (FenceWaiter){0};
    buffer->is_paging = buffer->was_submitted = false;
    buffer->contents.used_bytes = buffer->contents.patch_count = 0;
    buffer->list.last_index = list ? list->last_index : 0;
    for (uint32_t index = 1; index <= buffer->list.last_index; index++) {
        buffer->list.uses[index] = list->uses[index];
        allocation_retain(list->uses[index].allocation);
    }
    count_uses(&buffer->list, true);
    dma_buffer_restart_at(buffer, 0);
    refresh_entries(buffer);
    return buffer;
}

void dma_pool_return(DmaPool *pool, DmaBuffer *buffer)
{
    miniport_release_dma_buffer(pool->manager->miniport, &buffer->contents);
    list_remove(&buffer->dependency.link);
    dma_buffer_unreserve_all(buffer);
    count_uses(&buffer->list, false);
    allocation_list_clear(&buffer->list);
    allocation_list_clear(&buffer->kept);
    list_prepend(&pool->idle, &buffer->link);
}

bool dma_buffer_can_run(const DmaBuffer *buffer)
{
    for (uint32_t index = 1; index <= buffer->list.last_index; index++) {
        const Allocation *allocation = buffer->list.uses[index].allocation;
        if (!allocation_is_bound(allocation) && !allocation->abandoned) {
            return false;
        }
    }
    return !list_is_linked(&buffer->dependency.link);
}

bool dma_buffer_is_abandoned(const DmaBuffer *buffer)
{
    bool abandoned = false;
    for (uint32_t index = 1; index <= buffer->list.last_index; index++) {
        abandoned |= buffer->list.uses[index].allocation->abandoned;
    }
    return abandoned;
}

void dma_buffer_unreserve(DmaBuffer *buffer, uint32_t index)
{
    if (buffer->reserved[index]) {
        buffer->reserved[index] = false;
        allocation_unreserve(allocation_root(buffer->list.uses[index].allocation));
    }
}

void dma_buffer_unreserve_all(DmaBuffer *buffer)
{
    for (uint32_t index = 1; index <= buffer->list.last_index; index++) {
        dma_buffer_unreserve(buffer, index);
    }
    buffer->prepared = false;
}

void dma_buffer_restart_at(DmaBuffer *buffer, uint32_t offset_bytes)
{
    dma_buffer_unreserve_all(buffer);
    buffer->part_start_bytes = offset_bytes;
    buffer->submission.resume = (ResumePoint){0};
    buffer->submission.flags &= ~(uint32_t)SUBMIT_RESUBMISSION;
    buffer->stuck_since_ps = NEVER_PS;
    buffer->grace_ps = 0;
}

void dma_buffer_finalize(DmaBuffer *buffer, Miniport *miniport)
{
    Submission *submission = &buffer->submission;
    refresh_entries(buffer);
    miniport_patch(miniport, &buffer->contents);
    submission->address = buffer->storage.address;
    submission->start_bytes = buffer->part_start_bytes;
    submission->length_bytes = dma_buffer_is_abandoned(buffer) ? 0 : buffer->part_end_bytes;
    submission->flags |= (buffer->is_paging ? SUBMIT_PAGING : 0U) |
                         (submission->length_bytes == 0 ? SUBMIT_NULL_RENDERING : 0U);
    submission->is_last_part = buffer->part_end_bytes == buffer->contents.used_bytes;
}
