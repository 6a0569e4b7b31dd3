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
    list->uses[++list->last_index] = (AllocationUse){allocation_retain(allocation), written};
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

DmaBuffer *dma_pool_take(DmaPool *pool, const AllocationList *list)
{
    DmaBuffer *buffer = LIST_POP(&pool->idle, DmaBuffer, link);
    if (!buffer && !(buffer = create_buffer(pool))) {
        return NULL;
    }
    buffer->submission = (Submission){0};
    buffer->contents.used_bytes = buffer->contents.patch_count = 0;
    buffer->list.last_index = list ? list->last_index : 0;
    for (uint32_t index = 1; index <= buffer->list.last_index; index++) {
        buffer->list.uses[index] = list->uses[index];
        allocation_retain(list->uses[index].allocation);
    }
    refresh_entries(buffer);
    return buffer;
}

void dma_pool_return(DmaPool *pool, DmaBuffer *buffer)
{
    miniport_retire(pool->manager->miniport, &buffer->contents);
    allocation_list_clear(&buffer->list);
    list_prepend(&pool->idle, &buffer->link);
}

bool dma_buffer_can_run(const DmaBuffer *buffer)
{
    for (uint32_t index = 1; index <= buffer->list.last_index; index++) {
        const Allocation *allocation = buffer->list.uses[index].allocation;
        if (!allocation_is_resident(allocation) && !allocation->abandoned) {
            return false;
        }
    }
    return true;
}

void dma_buffer_finalize(DmaBuffer *buffer)
{
    refresh_entries(buffer);
    miniport_patch(&buffer->contents);
    buffer->submission.address = buffer->storage.address;
    buffer->submission.length_bytes = buffer->contents.used_bytes;
    for (uint32_t index = 1; index <= buffer->list.last_index; index++) {
        if (buffer->list.uses[index].allocation->abandoned) {
            buffer->submission.length_bytes = 0;
        }
    }
}
