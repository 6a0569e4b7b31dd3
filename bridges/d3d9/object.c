#include "bridges/d3d9/object.h"

#include <stdlib.h>
#include <string.h>

#include "bridges/d3d9/private_data.h"

static Object *allocate(const ObjectClass *class, Object *parent, FsHandle handle)
{
    Object *self = calloc(1, class->size);
    if (!self) {
        fs_release(handle);
        return NULL;
    }
    *self = (Object){.vtable = class->vtable, .class = class, .handle = handle};
    if (parent) {
        self->is_ex = parent->is_ex;
        self->link = &parent->children;
        self->next = parent->children;
        if (self->next) {
            self->next->link = &self->next;
        }
        parent->children = self;
    }
    return self;
}

void *object_create(const ObjectClass *class, Object *owner, FsHandle handle)
{
    Object *self = allocate(class, owner, handle);
    if (self) {
        self->owner = owner;
    }
    return self;
}

Object *object_create_part(const ObjectClass *class, Object *container, FsHandle handle)
{
    Object *self = allocate(class, container, handle);
    if (self) {
        self->owner = container->owner;
        self->container = container;
    }
    return self;
}

static void free_object(Object *self)
{
    if (self->link) {
        *self->link = self->next;
    }
    if (self->next) {
        self->next->link = self->link;
    }
    if (self->class->finish) {
        self->class->finish(self);
    }
    private_data_free_all(self);
    if (self->handle) {
        fs_release(self->handle);
    }
    free(self);
}

static Object *whole(Object *self)
{
    return self->container ? self->container : self;
}

static void drop_hold(Object *object)
{
    Object *self = whole(object);
    if (--self->holds > 0) {
        return;
    }
    /* A device's children are not its parts: its `finish` drops the holds that keep them. */
    for (Object *part = self->children, *next; part && part->container; part = next) {
        next = part->next;
        free_object(part);
    }
    free_object(self);
}

void object_bind(Object **slot, Object *object)
{
    Object *old = *slot;
    *slot = object;
    if (object) {
        whole(object)->holds++;
    }
    if (old) {
        drop_hold(old);
    }
}

static Object *find_child(const Object *parent, FsHandle handle)
{
    Object *child = parent->children;
    while (child && child->handle != handle) {
        child = child->next;
    }
    return child;
}

Object *object_find(const Object *parent, FsHandle handle)
{
    Object *found = find_child(parent, handle);
    for (const Object *child = parent->children; child && !found; child = child->next) {
        found = find_child(child, handle);
    }
    if (found) {
        fs_release(handle);
    }
    return found;
}

HRESULT object_return(Object *object, void *out)
{
    if (!out) {
        return D3DERR_INVALIDCALL;
    }
    const void *iface = object;
    memcpy(out, &iface, sizeof iface);
    if (object) {
        object_AddRef(object);
    }
    return D3D_OK;
}

HRESULT object_return_new(const ObjectClass *class, Object *owner, FsResult result,
                          const FsHandle *handle, void *out)
{
    if (FAILED(result)) {
        object_return(NULL, out);
        return result;
    }
    if (!out) {
        fs_release(*handle);
        return D3DERR_INVALIDCALL;
    }
    Object *object = object_create(class, owner, *handle);
    object_return(object, out);
    return object ? result : E_OUTOFMEMORY;
}

HRESULT object_return_found(const Object *parent, FsResult result, const FsHandle *handle,
                            void *out)
{
    if (FAILED(result)) {
        object_return(NULL, out);
        return result;
    }
    Object *object = object_find(parent, *handle);
    if (!object) {
        /* Each such handle was given an object when it came to be, unless memory ran out. */
        fs_release(*handle);
        object_return(NULL, out);
        return E_OUTOFMEMORY;
    }
    return object_return(object, out);
}

static bool implements(const Object *self, REFIID iid)
{
    const ObjectClass *class = self->class;
    bool found = IsEqualIID(iid, &IID_IUnknown) ||
                 (self->is_ex && class->ex_interface && IsEqualIID(iid, class->ex_interface));
    for (size_t i = 0; i < ARRAYSIZE(class->interfaces) && class->interfaces[i]; i++) {
        found |= IsEqualIID(iid, class->interfaces[i]);
    }
    return found;
}

HRESULT WINAPI object_QueryInterface(Object *self, REFIID iid, void **out)
{
    if (!iid || !out) {
        return E_POINTER;
    }
    object_return(implements(self, iid) ? self : NULL, out);
    return *out ? S_OK : E_NOINTERFACE;
}

static Object *counter(Object *self)
{
    return self->shares_references ? self->container : self;
}

ULONG WINAPI object_AddRef(Object *self)
{
    LOCK_GUARD();
    const ULONG count = counter(self)->references + 1;
    for (Object *object = counter(self); object && object->references++ == 0;
         object = object->owner) {
        whole(object)->holds++;
    }
    return count;
}

ULONG WINAPI object_Release(Object *self)
{
    LOCK_GUARD();
    Object *object = counter(self);
    /* Programs do release a back buffer once too often, and on Windows that is harmless. */
    if (object->references == 0) {
        return 0;
    }
    const ULONG count = object->references - 1;
    while (object && --object->references == 0) {
        Object *owner = object->owner;
        drop_hold(object);
        object = owner;
    }
    return count;
}

HRESULT WINAPI object_GetDevice(Object *self, IDirect3DDevice9 **device)
{
    return object_return(self->owner, device);
}
