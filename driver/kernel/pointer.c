#include "driver/kernel/pointer.h"

#include <stdlib.h>
#include <string.h>

#include "driver/kernel/flip_queue.h"

static uint32_t row_count(const PointerShape *shape)
{
    return shape->flags == POINTER_MONOCHROME ? 2 * shape->height : shape->height;
}

static const char *shape_refusal(const FlipQueue *queue, const PointerShape *shape,
                                 size_t byte_count)
{
    if (!is_power_of_two(shape->flags) || shape->flags > POINTER_MASKED_COLOR) {
        return "give one of Monochrome, Color and MaskedColor";
    }
    if (MIN(shape->width, shape->height) == 0 ||
        MAX(shape->width, shape->height) > CURSOR_MAX_SIDE) {
        return "a pointer has sides from 1 to 256";
    }
    const uint64_t row_bytes = shape->flags == POINTER_MONOCHROME ? divide_round_up(shape->width, 8)
                                                                  : UINT64_C(4) * shape->width;
    if (shape->pitch_bytes < row_bytes ||
        byte_count < (uint64_t)shape->pitch_bytes * row_count(shape)) {
        return "the pitch must hold a row, and the pixels every row (of both masks, if monochrome)";
    }
    return queue->programmed[CURSOR_PLANE].content ? "a cursor window has the cursor plane" : NULL;
}

/* Each call leaves an entry in the hardware's log, which must not push the flips' out. */
static Status after_call(FlipQueue *queue, Status status)
{
    flip_queue_poll(queue);
    return status;
}

Status pointer_set_shape(FlipQueue *queue, PointerShape shape, size_t byte_count)
{
    Pointer *pointer = &queue->pointer;
    const char *refusal = shape_refusal(queue, &shape, byte_count);
    if (refusal) {
        return REFUSE(queue->miniport->sim, STATUS_INVALID_PARAMETER, "SetPointerShape: %s",
                      refusal);
    }
    const size_t size_bytes = (size_t)shape.pitch_bytes * row_count(&shape);
    uint8_t *pixels = malloc(size_bytes);
    if (!pixels) {
        return STATUS_NO_MEMORY;
    }
    shape.pixels = memcpy(pixels, shape.pixels, size_bytes);
    shape.source = queue->source;
    const Status status = miniport_set_pointer_shape(queue->miniport, &shape);
    if (status != STATUS_SUCCESS) {
        free(pixels);
        return status;
    }
    free(pointer->pixels);
    pointer->pixels = pixels;
    pointer->shape = shape;
    return after_call(queue, status);
}

Status pointer_set_position(FlipQueue *queue, Point corner, bool visible)
{
    Pointer *pointer = &queue->pointer;
    if (!pointer->pixels) {
        return REFUSE(queue->miniport->sim, STATUS_INVALID_PARAMETER,
                      "SetPointerPosition: give the pointer a shape first");
    }
    if (!rect_fits_16_bits((Rect){corner.x, corner.y, corner.x, corner.y})) {
        return REFUSE(queue->miniport->sim, STATUS_INVALID_PARAMETER,
                      "SetPointerPosition: x and y must fit in 16 bits");
    }
    pointer->position = (PointerPosition){queue->source, corner, visible};
    return after_call(queue, miniport_set_pointer_position(queue->miniport, &pointer->position));
}

void pointer_restore(FlipQueue *queue)
{
    Pointer *pointer = &queue->pointer;
    pointer->position.source = queue->source;
    if (pointer->pixels &&
        miniport_set_pointer_shape(queue->miniport, &pointer->shape) == STATUS_SUCCESS) {
        miniport_set_pointer_position(queue->miniport, &pointer->position);
    }
}
