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

Allocation *buffer_set_take(BufferSet *set)
{
    if (set->spare_count == 0) {
        return NULL;
    }
    Allocation *buffer = set->spares[0];
    set->spare_count--;
    for (uint32_t i = 0; i < set->spare_count; i++) {
        set->spares[i] = set->spares[i + 1];
    }
    return buffer;
}

void buffer_set_return(BufferSet *set, Allocation *buffer)
{
    for (uint32_t i = 0; i < set->count; i++) {
        if (set->buffers[i] == buffer) {
            set->spares[set->spare_count++] = buffer;
        }
    }
}
