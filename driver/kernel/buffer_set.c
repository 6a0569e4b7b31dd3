#include "driver/kernel/buffer_set.h"

Status buffer_set_grow(BufferSet *set, VideoMemory *manager, const AllocationDesc *desc,
                       uint32_t count)
{
    for (; set->count < count; set->count++) {
        const Status status = allocation_create(manager, desc, &set->buffers[set->count]);
        if (status != STATUS_SUCCESS) {
            return status;
        }
        set->buffers[set->count]->read_only = true;
        set->sequences[set->count] = 0;
        set->spares[set->spare_count++] = set->buffers[set->count];
    }
    return STATUS_SUCCESS;
}

void buffer_set_clear(BufferSet *set)
{
    while (set->count > 0) {
        allocation_release(set->buffers[--set->count]);
    }
    set->spare_count = 0;
}

uint64_t buffer_set_oldest(const BufferSet *set, uint32_t rank)
{
    uint64_t sequence = 0;
    for (uint32_t i = 0; i < set->count; i++) {
        uint32_t older = 0;
        for (uint32_t other = 0; other < set->count; other++) {
            older += set->sequences[other] < set->sequences[i];
        }
        sequence = older <= rank ? MAX(sequence, set->sequences[i]) : sequence;
    }
    return sequence;
}

uint32_t buffer_set_next(const BufferSet *set, bool strict_rotation)
{
    const uint64_t newest = strict_rotation ? buffer_set_oldest(set, 0) : UINT64_MAX;
    for (uint32_t spare = 0; spare < set->spare_count; spare++) {
        for (uint32_t i = 0; i < set->count; i++) {
            if (set->buffers[i] == set->spares[spare] && set->sequences[i] <= newest) {
                return i;
            }
        }
    }
    return set->count;
}

Allocation *buffer_set_take(BufferSet *set, uint32_t index, uint64_t sequence)
{
    uint32_t kept = 0;
    for (uint32_t spare = 0; spare < set->spare_count; spare++) {
        if (set->spares[spare] != set->buffers[index]) {
            set->spares[kept++] = set->spares[spare];
        }
    }
    set->spare_count = kept;
    set->sequences[index] = sequence;
    return set->buffers[index];
}

void buffer_set_return(BufferSet *set, Allocation *buffer)
{
    for (uint32_t i = 0; i < set->count; i++) {
        if (set->buffers[i] == buffer) {
            set->spares[set->spare_count++] = buffer;
        }
    }
}
