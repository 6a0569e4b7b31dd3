/* The pointer: turns each kind of shape into a picture for the cursor plane, and places it. */
#include "display/registers.h"
#include "driver/miniport/adapter.h"
#include "sim/util/endian.h"

enum {
    PICTURE_PITCH_BYTES = 4 * CURSOR_MAX_SIDE,
    PICTURE_BYTES = PICTURE_PITCH_BYTES * CURSOR_MAX_SIDE,
};

static bool mask_bit(const PointerShape *shape, uint32_t x, uint32_t row)
{
    return shape->pixels[(size_t)row * shape->pitch_bytes + x / 8] >> (7 - x % 8) & 1;
}

static uint32_t premultiplied(uint32_t color)
{
    const uint32_t alpha = color >> 24;
    uint32_t result = alpha << 24;
    for (unsigned shift = 0; shift < 24; shift += 8) {
        result |= ((color >> shift & 0xff) * alpha + 127) / 255 << shift;
    }
    return result;
}

/* A monochrome shape is a masked one whose colours are black and white. */
static uint32_t plane_pixel(const PointerShape *shape, uint32_t x, uint32_t y)
{
    if (shape->flags == POINTER_MONOCHROME) {
        return (mask_bit(shape, x, y) ? 0xff000000 : 0) |
               (mask_bit(shape, x, shape->height + y) ? 0x00ffffff : 0);
    }
    const uint32_t color =
        load_le32(shape->pixels + (size_t)y * shape->pitch_bytes + (size_t)4 * x);
    return shape->flags == POINTER_COLOR ? premultiplied(color) : color;
}

static void show(Adapter *adapter, uint32_t source)
{
    const PointerState *pointer = &adapter->pointers[source];
    const Surface *surface = &pointer->surface;
    const Point corner = pointer->position.corner;
    const Rect target = rect_at(corner.x, corner.y, surface->width, surface->height);
    PlaneSetup setup = {0};
    if (pointer->position.visible && rect_fits_16_bits(target)) {
        setup = (PlaneSetup){
            *surface, {surface_rect(surface), target, .blend = true}, .masked = pointer->is_masked};
    }
    plane_write_setup(adapter_writer(adapter), source, CURSOR_PLANE, &setup);
    head_write_flip(
        adapter_writer(adapter), source,
        &(HeadFlip){.id = POINTER_FLIP_ID, .planes = 1U << CURSOR_PLANE, .quiet = true});
}

Status kmd_set_pointer_shape(Adapter *adapter, const PointerShape *shape)
{
    const KernelInterface *kernel = &adapter->kernel;
    PointerState *pointer = &adapter->pointers[shape->source];
    if (!pointer->pictures_address &&
        kernel->DxgkCbAllocateContiguousMemory(kernel->device_handle, UINT64_C(2) * PICTURE_BYTES,
                                               &pointer->pictures_address) != STATUS_SUCCESS) {
        return KMD_REFUSE(adapter, STATUS_NO_MEMORY, "SetPointerShape: system memory is full");
    }
    const uint64_t shown_address = adapter_read64(
        adapter, plane_register(shape->source, CURSOR_PLANE, PLANE_SHOWN_ADDRESS_LO));
    const uint64_t address = pointer->pictures_address +
                             (shown_address == pointer->pictures_address ? PICTURE_BYTES : 0);
    uint8_t *picture = adapter_map(adapter, address, PICTURE_BYTES);
    for (uint32_t y = 0; y < shape->height; y++) {
        for (uint32_t x = 0; x < shape->width; x++) {
            store_le32(picture + (size_t)y * PICTURE_PITCH_BYTES + (size_t)4 * x,
                       plane_pixel(shape, x, y));
        }
    }
    pointer->surface = (Surface){address, PICTURE_PITCH_BYTES, shape->width, shape->height,
                                 .format = FORMAT_B8G8R8A8};
    pointer->is_masked = shape->flags != POINTER_COLOR;
    show(adapter, shape->source);
    return STATUS_SUCCESS;
}

Status kmd_set_pointer_position(Adapter *adapter, const PointerPosition *position)
{
    adapter->pointers[position->source].position = *position;
    show(adapter, position->source);
    return STATUS_SUCCESS;
}
