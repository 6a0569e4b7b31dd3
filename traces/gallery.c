#include "traces/gallery.h"

#include "driver/runtime/blt.h"

Status gallery_open(Gallery *gallery, Device *device, Rect screen)
{
    const AllocationDesc desc = {rect_width(screen) / 2, rect_height(screen) / 2,
                                 .format = FORMAT_B8G8R8A8, .keeps_copy = true};
    Status status = STATUS_SUCCESS;
    *gallery = (Gallery){.device = device};
    for (size_t i = 0; status == STATUS_SUCCESS && i < GALLERY_PICTURES; i++) {
        status = device_create_allocation(device, desc, &gallery->pictures[i]);
    }
    return status;
}

void gallery_close(Gallery *gallery)
{
    for (size_t i = 0; i < GALLERY_PICTURES; i++) {
        allocation_release(gallery->pictures[i]);
    }
    *gallery = (Gallery){0};
}

static Rect cell_of(Rect whole, int32_t index)
{
    const int32_t column = index % GALLERY_SIDE;
    const int32_t row = index / GALLERY_SIDE;
    return (Rect){whole.right * column / GALLERY_SIDE, whole.bottom * row / GALLERY_SIDE,
                  whole.right * (column + 1) / GALLERY_SIDE,
                  whole.bottom * (row + 1) / GALLERY_SIDE};
}

/* The diagonal is drawn anew at each frame, so it must be paged out; the rest can be discarded. */
Status gallery_draw(void *context, Allocation *target, uint64_t scene_ps)
{
    Gallery *gallery = context;
    Status status = STATUS_SUCCESS;
    for (uint32_t i = 0; status == STATUS_SUCCESS && i < GALLERY_PICTURES; i++) {
        Allocation *picture = gallery->pictures[i];
        const Rect cell = cell_of(allocation_rect(target), (int32_t)i);
        if (gallery->frame == 0 || i % (GALLERY_SIDE + 1) == 0) {
            status = device_work(gallery->device, picture,
                                 (WorkPacket){.tint = i,
                                              .frame = gallery->frame,
                                              .scene_us = low_dword(scene_ps / PS_PER_US)});
        }
        if (status == STATUS_SUCCESS && !rect_is_empty(cell)) {
            status = device_blt(gallery->device, &(BltArgs){picture, allocation_rect(picture),
                                                            target, .target_rect = cell});
        }
    }
    gallery->frame++;
    return status;
}
