#include "driver/handles/app_window.h"

#include <stdlib.h>

#include "driver/handles/display_lock.h"
#include "driver/handles/refusal.h"
#include "driver/handles/window_chain.h"

/*
 * Focus is handled before ownership, because a client that has lost the focus no longer excludes
 * any other.
 */
bool display_clients_contend(Host *host, const AppWindow *window)
{
    host->focus = window ? &window->object : host->focus;
    LIST_FOR_EACH(DisplayClient, client, &host->display_clients, link) {
        if (!client->ops->follow_focus(client->object)) {
            return false;
        }
    }
    LIST_FOR_EACH(DisplayClient, client, &host->display_clients, link) {
        if (!client->ops->follow_owner(client->object)) {
            return false;
        }
    }
    return true;
}

static void destroy(Object *object)
{
    if (object->host->focus == object) {
        object->host->focus = NULL;
    }
    free(object);
}

static const char *size_refusal(Rect area)
{
    return !rect_fits_16_bits(area) || rect_is_empty(area) ||
                   MAX(rect_width(area), rect_height(area)) > SURFACE_MAX_SIDE
               ? "give sides from 1 to 16384, and signed 16-bit coordinates"
               : NULL;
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
    if (size_refusal(area)) {
        return refuse(host, "CreateWindow", size_refusal(area));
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
    return display_clients_contend(host, made)
               ? object_get_handle(&made->object, window)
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
    window_chains_follow(self);
    return FS_OK;
}

FsResult core_window_resize(FsWindow window, uint32_t width, uint32_t height)
{
    AppWindow *self = object_find(window, OBJECT_WINDOW);
    if (!self) {
        return FS_ERR_INVALIDCALL;
    }
    const Rect resized = MAX(width, height) <= SURFACE_MAX_SIDE
                             ? rect_at(self->rect.left, self->rect.top, width, height)
                             : (Rect){0};
    if (size_refusal(resized)) {
        return refuse(self->object.host, "MoveWindow", size_refusal(resized));
    }
    self->rect = resized;
    window_chains_follow(self);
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
    return display_clients_contend(host, self)
               ? FS_OK
               : display_lock_result(host, RESULT_PENDING, operation);
}

/* The client that is this object, or that its handle keeps alive; NULL if there is none. */
static const DisplayClient *client_of(const Object *object)
{
    LIST_FOR_EACH(DisplayClient, client, &object->host->display_clients, link) {
        if (client->object == object || client->object == object->owner) {
            return client;
        }
    }
    return NULL;
}

/* The release that ends a full-screen device waits until the desktop's modes are back. */
FsResult core_release(FsHandle handle, Operation *operation)
{
    Host *host = display_lock_host(operation);
    if (!host) {
        Object *object = object_find_any(handle);
        if (!object) {
            return FS_ERR_INVALIDCALL;
        }
        const DisplayClient *client = client_of(object);
        if (!client || !client->ops->has_set_mode || !client->ops->has_set_mode(client->object)) {
            object_release(object);
            return FS_OK;
        }
        host = object->host;
        if (!display_lock_acquire(host, operation)) {
            return RESULT_PENDING;
        }
        display_lock_hold(client->object);
        object_release(object);
    } else if (!display_lock_acquire(host, operation)) {
        return RESULT_PENDING;
    }
    Object *device = host->display_lock.subject;
    return device->holds > 1 || client_of(device)->ops->shut_down(device) ||
                   display_lock_result(host, RESULT_PENDING, operation) != RESULT_PENDING
               ? FS_OK
               : RESULT_PENDING;
}
