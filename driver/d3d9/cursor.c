/* The device's cursor, which is the kernel's pointer on each of the device's heads. */
#include "driver/d3d9/resource.h"
#include "driver/runtime/lock.h"

static FlipQueue *source_of(const D3dDevice *device, uint32_t head)
{
    return d3d_device_output(device, head)->compositor.display;
}

/* A cursor that is further off the screen than this is just as unseen. */
static int32_t within_reach(int64_t coordinate)
{
    return (int32_t)MAX(MIN(coordinate, SURFACE_MAX_SIDE), -SURFACE_MAX_SIDE);
}

static FsResult place(const D3dDevice *device)
{
    const Cursor *cursor = &device->cursor;
    Status status = STATUS_SUCCESS;
    for (uint32_t head = 0;
         cursor->has_shape && head < device->head_count && status == STATUS_SUCCESS; head++) {
        const Rect screen = output_rect(d3d_device_output(device, head));
        const Point corner = {
            within_reach((int64_t)cursor->position.x - screen.left - cursor->hot_spot.x),
            within_reach((int64_t)cursor->position.y - screen.top - cursor->hot_spot.y)};
        status = pointer_set_position(source_of(device, head), corner, cursor->is_shown);
    }
    return result_of(status);
}

static const char *shape_refusal(const D3dDevice *device, const Resource *surface)
{
    const FsResourceDesc *desc = &surface->desc;
    const Rect screen = output_rect(d3d_device_output(device, 0));
    if (desc->format != FS_FORMAT_A8R8G8B8 || !surface->lockable || resource_is_locked(surface)) {
        return "give an A8R8G8B8 surface that can be locked now";
    }
    return is_power_of_two(desc->width) && is_power_of_two(desc->height) &&
                   desc->width <= rect_width(screen) && desc->height <= rect_height(screen)
               ? NULL
               : "its sides must be powers of two, and no longer than the display mode's";
}

/* Windows draws a cursor in software if the plane cannot hold it. This shows its top left part. */
static PointerShape shape_of(const Storage *storage, Point hot_spot)
{
    return (PointerShape){.flags = POINTER_COLOR,
                          .width = MIN(storage->layout.width, CURSOR_MAX_SIDE),
                          .height = MIN(storage->layout.height, CURSOR_MAX_SIDE),
                          .pitch_bytes = storage->pitch_bytes,
                          .pixels = storage_bytes(storage),
                          .hot_spot = hot_spot};
}

FsResult core_set_cursor_properties(FsDevice device, uint32_t x_hot, uint32_t y_hot,
                                    FsSurface surface, Operation *operation)
{
    D3dDevice *self = d3d_device_find(device);
    Resource *image = resource_find(surface, FS_RTYPE_SURFACE, self);
    if (!self || !image) {
        return FS_ERR_INVALIDCALL;
    }
    const Point hot_spot = {(int32_t)MIN(x_hot, SURFACE_MAX_SIDE),
                            (int32_t)MIN(y_hot, SURFACE_MAX_SIDE)};
    FsResult result = refuse(self->object.host, "SetCursorProperties", shape_refusal(self, image));
    result =
        result ? result : storage_lock(&image->storage, self, LOCK_IGNORE_READ_SYNC, operation);
    for (uint32_t head = 0; result == FS_OK && head < self->head_count; head++) {
        result =
            result_of(pointer_set_shape(source_of(self, head), shape_of(&image->storage, hot_spot),
                                        image->storage.slice_pitch_bytes));
    }
    if (result != FS_OK) {
        return result;
    }
    self->cursor.has_shape = true;
    self->cursor.hot_spot = hot_spot;
    return place(self);
}

FsResult core_set_cursor_position(FsDevice device, int32_t x, int32_t y)
{
    D3dDevice *self = d3d_device_find(device);
    if (!self) {
        return FS_ERR_INVALIDCALL;
    }
    self->cursor.position = (Point){x, y};
    return place(self);
}

FsResult core_show_cursor(FsDevice device, bool show)
{
    D3dDevice *self = d3d_device_find(device);
    if (!self) {
        return FS_ERR_INVALIDCALL;
    }
    self->cursor.is_shown = show && self->cursor.has_shape;
    return place(self);
}

FsResult fs_get_cursor_shown(FsDevice device, bool *shown)
{
    const D3dDevice *self = d3d_device_find(device);
    if (!self || !shown) {
        return FS_ERR_INVALIDCALL;
    }
    *shown = self->cursor.is_shown;
    return FS_OK;
}

void d3d_device_hide_cursor(D3dDevice *device)
{
    if (device->cursor.is_shown) {
        device->cursor.is_shown = false;
        place(device);
    }
}
