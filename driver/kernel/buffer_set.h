/*
 * The buffers of a present queue. A frame is recorded on a handle without storage, and is bound to
 * a buffer when one is free, which may be after its Present: the GPU waits, not the application.
 */
#ifndef DRIVER_KERNEL_BUFFER_SET_H
#define DRIVER_KERNEL_BUFFER_SET_H

#include "driver/kernel/video_memory.h"

enum {
    MAX_BUFFERS = 16
};

typedef struct BufferSet {
    uint32_t count;
    Allocation *buffers[MAX_BUFFERS];
    uint32_t spare_count;
    Allocation *spares[MAX_BUFFERS]; /* longest idle first */
} BufferSet;

/* Adds buffers until there are `count`. Those that were made stay, whatever the result. */
Status buffer_set_grow(BufferSet *set, VideoMemory *manager, const AllocationDesc *desc,
                       uint32_t count);

/* Empties it. A buffer lives on while a handle is bound to it. */
void buffer_set_clear(BufferSet *set);

/* NULL if none is spare. */
Allocation *buffer_set_take(BufferSet *set);

/* Does nothing for a buffer that is not, or is no longer, of the set. */
void buffer_set_return(BufferSet *set, Allocation *buffer);

#endif
