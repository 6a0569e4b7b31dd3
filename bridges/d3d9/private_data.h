/* The data and interfaces that a program attaches to a resource, by GUID. */
#ifndef BRIDGES_D3D9_PRIVATE_DATA_H
#define BRIDGES_D3D9_PRIVATE_DATA_H

#include "bridges/d3d9/object.h"

HRESULT WINAPI object_SetPrivateData(Object *self, REFGUID guid, const void *data, DWORD size,
                                     DWORD flags);
HRESULT WINAPI object_GetPrivateData(Object *self, REFGUID guid, void *data, DWORD *size);
HRESULT WINAPI object_FreePrivateData(Object *self, REFGUID guid);

void private_data_free_all(Object *self);

#define PRIVATE_DATA_METHODS(Vtable)                                                      \
    INHERITED(Vtable, object, SetPrivateData), INHERITED(Vtable, object, GetPrivateData), \
        INHERITED(Vtable, object, FreePrivateData)

#endif
