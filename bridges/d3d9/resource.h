/* IDirect3DResource9, and the classes of all the resources. */
#ifndef BRIDGES_D3D9_RESOURCE_H
#define BRIDGES_D3D9_RESOURCE_H

#include "bridges/d3d9/private_data.h"

extern const ObjectClass surface_class, volume_class;
extern const ObjectClass texture_class, cube_texture_class, volume_texture_class;
extern const ObjectClass vertex_buffer_class, index_buffer_class;

typedef struct VertexBuffer {
    Object object;
    DWORD fvf; /* only GetDesc reads it */
} VertexBuffer;

/* All zeros if the library does not know the resource. */
FsResourceDesc resource_desc(const Object *self);

/* A program may spin on a lock with D3DLOCK_DONOTWAIT, so simulated time must pass before one. */
void resource_prepare_lock(DWORD flags);

DWORD WINAPI resource_SetPriority(Object *self, DWORD priority);
DWORD WINAPI resource_GetPriority(Object *self);
void WINAPI resource_PreLoad(Object *self);
D3DRESOURCETYPE WINAPI resource_GetType(Object *self);

/* These two serve several interfaces, though IDirect3DResource9 lacks them. */
HRESULT WINAPI resource_GetContainer(Object *self, REFIID iid, void **out);
HRESULT WINAPI resource_Unlock(Object *self);

#define RESOURCE_METHODS(Vtable)                                                                 \
    UNKNOWN_METHODS(Vtable), INHERITED(Vtable, object, GetDevice), PRIVATE_DATA_METHODS(Vtable), \
        INHERITED(Vtable, resource, SetPriority), INHERITED(Vtable, resource, GetPriority),      \
        INHERITED(Vtable, resource, PreLoad), INHERITED(Vtable, resource, GetType)

#endif
