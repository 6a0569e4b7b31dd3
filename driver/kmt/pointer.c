/* The pointer's calls. */
#include "driver/kmt/objects.h"

_Static_assert((int)FS_POINTER_MONOCHROME == POINTER_MONOCHROME &&
                   (int)FS_POINTER_COLOR == POINTER_COLOR &&
                   (int)FS_POINTER_MASKED_COLOR == POINTER_MASKED_COLOR,
               "the public flags are the kernel's");

static FlipQueue *source_of(FsMachine machine, uint32_t adapter)
{
    Host *host = object_find(machine, OBJECT_MACHINE);
    if (!host || adapter >= host->desktop->output_count) {
        return NULL;
    }
    host->is_used = true;
    return host->desktop->outputs[adapter].compositor.display;
}

FsResult core_kmt_set_pointer_shape(FsMachine machine, uint32_t adapter,
                                    const FsPointerShape *shape)
{
    FlipQueue *source = source_of(machine, adapter);
    if (!source || !shape || !shape->pixels) {
        return FS_ERR_INVALIDCALL;
    }
    const PointerShape given = {.flags = shape->flags,
                                .width = shape->width,
                                .height = shape->height,
                                .pitch_bytes = shape->pitch,
                                .pixels = shape->pixels,
                                .hot_spot = {(int32_t)shape->x_hot, (int32_t)shape->y_hot}};
    return (FsResult)pointer_set_shape(source, given, shape->pixels_size);
}

FsResult core_kmt_set_pointer_position(FsMachine machine, uint32_t adapter, int32_t x, int32_t y,
                                       bool visible)
{
    FlipQueue *source = source_of(machine, adapter);
    return source ? (FsResult)pointer_set_position(source, (Point){x, y}, visible)
                  : FS_ERR_INVALIDCALL;
}
