/*
 * The buffers of a present queue. A frame is recorded on a handle without storage, and is bound to
 * a buffer when one is free, which may be after its Present: the GPU waits, not the application.
 */
#ifndef DRIVER_KERNEL_BUFFER_SET_H
#define DRIVER_KERNEL_BUFFER_SET_H

#include "driver/kernel/video_memory.h"

typedef struct BufferSet {
    uint32_t count;
    Allocation *buffers[MAX_BUFFERS];
    uint64_t sequences[MAX_BUFFERS]; /* of the last frame that each was given to; 0 for none */
    uint32_t spare_count;
    Allocation *spares[MAX_BUFFERS]; /* longest idle first */
} BufferSet;

/* Adds buffers until there are `count`. Those that were made stay, whatever the result. */
Status buffer_set_grow(BufferSet *set, VideoMemory *manager, const AllocationDesc *desc,
                       uint32_t count);

/* Empties it. A buffer lives on while a handle is bound to it. */
void buffer_set_clear(BufferSet *set);

/*
 * The index of the buffer for the next frame, or `count` if the frame must wait. In strict rotation
 * that is the buffer with the oldest frame, and otherwise the one that has been spare longest.
 */
uint32_t buffer_set_next(const BufferSet *set, bool strict_rotation);

/* Gives a spare buffer to the frame with a sequence number. */
Allocation *buffer_set_take(BufferSet *set, uint32_t index, uint64_t sequence);

/* The sequence number of the frame in a buffer, where `rank` other buffers hold older frames. */
uint64_t buffer_set_oldest(const BufferSet *set, uint32_t rank);

/* Does nothing for a buffer that is not, or is no longer, of the set. */
void buffer_set_return(BufferSet *set, Allocation *buffer);

#endif
