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
    /* the sequence number of each buffer's last frame; 0 for none */
    uint64_t sequences[MAX_BUFFERS];
    uint32_t spare_count;
    Allocation *spares[MAX_BUFFERS]; /* longest idle first */
} BufferSet;

/* Adds buffers until there are `count`. Those that were made stay, whatever the result. */
Status buffer_set_grow(BufferSet *set, VideoMemory *manager, const AllocationDesc *desc,
                       uint32_t count);

/* Releases every buffer. One lives on while a handle is bound to it. */
void buffer_set_clear(BufferSet *set);

/*
 * The index of the buffer for the next frame, or `count` if the frame must wait. In strict rotation
 * that is the buffer with the oldest frame, and otherwise the one that has been spare longest.
 */
uint32_t buffer_set_next(const BufferSet *set, bool strict_rotation);

/* Gives a spare buffer to the frame with a sequence number. */
Allocation *buffer_set_take(BufferSet *set, uint32_t index, uint64_t sequence);

/*
 * Returns the sequence number of the buffers' oldest frame for rank 0, the next oldest for 1, and
 * so on.
 */
uint64_t buffer_set_oldest(const BufferSet *set, uint32_t rank);

/* Makes a buffer spare again. It does nothing for a buffer that is not in the set. */
void buffer_set_return(BufferSet *set, Allocation *buffer);

#endif
