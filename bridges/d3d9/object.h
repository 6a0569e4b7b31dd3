/*
 * What all the COM objects share: identity and lifetime. An interface pointer is the address of an
 * Object, and an Object has one handle of the library's for as long as it lives.
 */
#ifndef BRIDGES_D3D9_OBJECT_H
#define BRIDGES_D3D9_OBJECT_H

#include "bridges/d3d9/bridge.h"

typedef struct Object Object;
typedef struct PrivateData PrivateData;

typedef struct ObjectClass {
    const void *vtable;
    size_t size;
    const IID *interfaces[3];       /* besides IUnknown */
    const IID *ex_interface;        /* only for objects that come from Direct3DCreate9Ex */
    void (*finish)(Object *object); /* may be NULL; it runs before the handle is released */
} ObjectClass;

struct Object {
    const void *vtable;
    const ObjectClass *class;
    FsHandle handle;
    bool is_ex;
    /* A device's IDirect3D9, or anything else's device. It is referenced while this object is. */
    Object *owner;
    /* The texture or swap chain that this is a part of, and lives exactly as long as; or NULL. */
    Object *container;
    bool shares_references; /* with its container, as a texture's levels do */
    ULONG references;       /* the program's */
    ULONG holds;            /* the DLL's, and one for all of the program's references */
    Object *children;       /* its parts, or the whole objects that it owns */
    Object *next, **link;   /* its place among its parent's children */
    PrivateData *private_data;
};

/*
 * Both take over the handle, and release it if they return NULL for lack of memory. A whole object
 * must then be given a reference or a hold.
 */
void *object_create(const ObjectClass *class, Object *owner, FsHandle handle);
Object *object_create_part(const ObjectClass *class, Object *container, FsHandle handle);

/*
 * Ends a Create method. If `result` is a success, the program gets a new object for `*handle`
 * through `out`, which is the address of any interface pointer. If not, it gets NULL.
 */
HRESULT object_return_new(const ObjectClass *class, Object *owner, FsResult result,
                          const FsHandle *handle, void *out);

/* Likewise ends a Get method, with the object that object_find() has for `*handle`. */
HRESULT object_return_found(const Object *parent, FsResult result, const FsHandle *handle,
                            void *out);

/* Gives the program a reference through `out`, or NULL if `object` is NULL. */
HRESULT object_return(Object *object, void *out);

/* Looks among an object's children and their parts. If it finds one, it releases `handle`. */
Object *object_find(const Object *parent, FsHandle handle);

/* Makes `slot` hold an object, which may be NULL, in place of the one that it held. */
void object_bind(Object **slot, Object *object);

/* The handle behind an interface pointer; 0 for NULL. */
static inline FsHandle handle_of(const void *iface)
{
    return iface ? ((const Object *)iface)->handle : 0;
}

HRESULT WINAPI object_QueryInterface(Object *self, REFIID iid, void **out);
ULONG WINAPI object_AddRef(Object *self);
ULONG WINAPI object_Release(Object *self);
HRESULT WINAPI object_GetDevice(Object *self, IDirect3DDevice9 **device);

/* A vtable's entry for a method that several interfaces inherit, and that takes an Object. */
#define INHERITED(Vtable, prefix, name) .name = (__typeof__(((Vtable *)0)->name))prefix##_##name

#define UNKNOWN_METHODS(Vtable)                                                   \
    INHERITED(Vtable, object, QueryInterface), INHERITED(Vtable, object, AddRef), \
        INHERITED(Vtable, object, Release)

#endif
