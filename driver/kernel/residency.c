#include "driver/kernel/residency.h"

static Allocation *root_at(const DmaBuffer *buffer, uint32_t index)
{
    return allocation_root(buffer->list.uses[index].allocation);
}

static void reserve(DmaBuffer *buffer, uint32_t index)
{
    if (index != 0 && !buffer->reserved[index]) {
        allocation_reserve(root_at(buffer, index));
        buffer->reserved[index] = true;
    }
}

static Status place(Pager *pager, DmaBuffer *buffer, uint32_t index)
{
    reserve(buffer, index);
    return index != 0 ? pager_find_place(pager, root_at(buffer, index)) : STATUS_SUCCESS;
}

/*
 * This runs only once the part is sure to run, since a buffer that waits for room must cause no
 * traffic.
 */
static Status page_in_reserved(Pager *pager, DmaBuffer *buffer)
{
    Status status = STATUS_SUCCESS;
    for (uint32_t index = 1; status == STATUS_SUCCESS && index <= buffer->list.last_index;
         index++) {
        if (buffer->reserved[index]) {
            Allocation *root = root_at(buffer, index);
            status = pager_make_resident(pager, root);
            root->written |= status == STATUS_SUCCESS && buffer->list.uses[index].written;
        }
    }
    return status;
}

/* Reserves the allocations that are bound at the split point where the part begins. */
static Status reserve_bound(Pager *pager, DmaBuffer *buffer, uint32_t *next_patch)
{
    const DmaContents *dma = &buffer->contents;
    uint32_t bound[ALLOCATION_SLOT_COUNT] = {0};
    const uint32_t start_bytes = buffer->part_start_bytes;
    const uint32_t first_bytes =
        start_bytes == 0 && dma->patch_count > 0 ? dma->patches[0].split_offset : start_bytes;
    for (; *next_patch < dma->patch_count && dma->patches[*next_patch].split_offset <= first_bytes;
         ++*next_patch) {
        bound[dma->patches[*next_patch].slot_id] = dma->patches[*next_patch].allocation_index;
    }
    for (size_t slot = 0; slot < ALLOCATION_SLOT_COUNT; slot++) {
        reserve(buffer, bound[slot]);
    }
    Status status = STATUS_SUCCESS;
    for (size_t slot = 0; status == STATUS_SUCCESS && slot < ALLOCATION_SLOT_COUNT; slot++) {
        status = place(pager, buffer, bound[slot]);
    }
    return status;
}

Status residency_prepare(Pager *pager, DmaBuffer *buffer)
{
    const DmaContents *dma = &buffer->contents;
    const uint32_t patch_count = dma_buffer_is_abandoned(buffer) ? 0 : dma->patch_count;
    uint32_t next = 0;
    Status status = patch_count > 0 ? reserve_bound(pager, buffer, &next) : STATUS_SUCCESS;
    buffer->part_end_bytes = dma->used_bytes;
    for (; status == STATUS_SUCCESS && next < patch_count; next++) {
        status = place(pager, buffer, dma->patches[next].allocation_index);
        if (status == STATUS_GRAPHICS_NO_VIDEO_MEMORY) {
            dma_buffer_unreserve(buffer, dma->patches[next].allocation_index);
            buffer->part_end_bytes = dma->patches[next].split_offset;
            pager->manager->memory->sim->counters->split_buffers++;
            status = STATUS_SUCCESS;
            break;
        }
    }
    if (status == STATUS_SUCCESS) {
        status = page_in_reserved(pager, buffer);
    }
    buffer->prepared = status == STATUS_SUCCESS;
    if (!buffer->prepared) {
        dma_buffer_unreserve_all(buffer);
    }
    return status;
}

bool residency_is_complete(const Pager *pager, DmaBuffer *buffer)
{
    for (uint32_t index = 1; index <= buffer->list.last_index; index++) {
        if (buffer->reserved[index] && !pager_is_paged_in(pager, root_at(buffer, index))) {
            return false;
        }
    }
    return true;
}
