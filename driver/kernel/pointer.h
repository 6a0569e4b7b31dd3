/* The pointer of one video present source. It keeps the shape, to give it again in a new mode. */
#ifndef DRIVER_KERNEL_POINTER_H
#define DRIVER_KERNEL_POINTER_H

#include "driver/ddi/display.h"

struct FlipQueue;

typedef struct Pointer {
    PointerShape shape;
    uint8_t *pixels; /* NULL until there is a shape; from then on it has the cursor plane */
    PointerPosition position;
} Pointer;

/* `byte_count` is the size of the shape's pixels. */
Status pointer_set_shape(struct FlipQueue *queue, PointerShape shape, size_t byte_count);
Status pointer_set_position(struct FlipQueue *queue, Point corner, bool visible);

/* Call it after CommitVidPn. */
void pointer_restore(struct FlipQueue *queue);

#endif
