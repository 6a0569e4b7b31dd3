/* Windows, the focus, and who owns the display. */
#include <stdlib.h>

#include "driver/d3d9/chain.h"
#include "driver/d3d9/display_lock.h"

static bool shares_an_adapter(const D3dDevice *a, const D3dDevice *b)
{
    for (uint32_t i = 0; i < a->head_count * b->head_count; i++) {
        if (a->adapters[i % a->head_count] == b->adapters[i / a->head_count]) {
            return true;
        }
    }
    return false;
}

static bool excludes(const D3dDevice *owner, const D3dDevice *other)
{
    const bool is_partner = owner->direct3d == other->direct3d &&
                            owner->focus_window == other->focus_window &&
                            !shares_an_adapter(owner, other);
    return owner != other && owner->full_screen && !owner->needs_reset && !is_partner &&
           (!other->direct3d->ex || other->full_screen);
}

static bool lacks_focus(const D3dDevice *device)
{
    return device->full_screen && !device->direct3d->ex &&
           device->object.host->focus != &device->focus_window->object;
}

bool d3d_device_is_barred(const D3dDevice *device)
{
    bool barred = lacks_focus(device);
    LIST_FOR_EACH(D3dDevice, other, &device->object.host->devices, link) {
        barred |= excludes(other, device);
    }
    return barred;
}

static bool lose_each(Host *host, bool (*is_out)(const D3dDevice *device))
{
    LIST_FOR_EACH(D3dDevice, device, &host->devices, link) {
        const bool is_lost_now = !device->needs_reset && is_out(device);
        device->needs_reset |= is_lost_now;
        /* A full-screen device may have been left half hidden by an earlier call of this. */
        if ((is_lost_now || (device->needs_reset && device->full_screen)) && !chains_hide(device)) {
            return false;
        }
    }
    return true;
}

/* One that has lost the focus no longer excludes anybody, so those go first. */
bool d3d_devices_contend(Host *host, const AppWindow *window)
{
    host->focus = window ? &window->object : host->focus;
    return lose_each(host, lacks_focus) && lose_each(host, d3d_device_is_barred);
}

static void destroy(Object *object)
{
    if (object->host->focus == object) {
        object->host->focus = NULL;
    }
    free(object);
}

FsResult core_window_create(FsMachine machine, const FsRect *rect, FsWindow *window,
                            Operation *operation)
{
    Host *host = object_find(machine, OBJECT_MACHINE);
    if (!host || !rect || !window) {
        return FS_ERR_INVALIDCALL;
    }
    *window = 0;
    const Rect area = rect_from(rect);
    if (!rect_fits_16_bits(area) || rect_is_empty(area) ||
        MAX(rect_width(area), rect_height(area)) > SURFACE_MAX_SIDE) {
        return refuse(host, "CreateWindow",
                      "give sides from 1 to 16384, and signed 16-bit coordinates");
    }
    if (!display_lock_acquire(host, operation)) {
        return RESULT_PENDING;
    }
    AppWindow *made = (AppWindow *)host->display_lock.subject;
    if (!made) {
        made = malloc(sizeof *made);
        if (!made) {
            return FS_ERR_OUTOFMEMORY;
        }
        *made = (AppWindow){{OBJECT_WINDOW, host, .destroy = destroy}, .rect = area};
        display_lock_hold(&made->object);
    }
    return d3d_devices_contend(host, made) ? object_give(&made->object, window)
                                           : display_lock_result(host, RESULT_PENDING, operation);
}

FsResult core_window_move(FsWindow window, int32_t x, int32_t y)
{
    AppWindow *self = object_find(window, OBJECT_WINDOW);
    if (!self) {
        return FS_ERR_INVALIDCALL;
    }
    const bool in_reach = x >= INT16_MIN && x <= INT16_MAX && y >= INT16_MIN && y <= INT16_MAX;
    const Rect moved =
        in_reach ? rect_at(x, y, rect_width(self->rect), rect_height(self->rect)) : self->rect;
    if (!in_reach || !rect_fits_16_bits(moved)) {
        return refuse(self->object.host, "MoveWindow", "its coordinates must fit signed 16 bits");
    }
    self->rect = moved;
    chains_follow(self);
    return FS_OK;
}

FsResult core_window_focus(FsWindow window, Operation *operation)
{
    const AppWindow *self = object_find(window, OBJECT_WINDOW);
    if (!self) {
        return FS_ERR_INVALIDCALL;
    }
    Host *host = self->object.host;
    if (!display_lock_acquire(host, operation)) {
        return RESULT_PENDING;
    }
    return d3d_devices_contend(host, self) ? FS_OK
                                           : display_lock_result(host, RESULT_PENDING, operation);
}
