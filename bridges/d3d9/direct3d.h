/* IDirect3D9 and IDirect3D9Ex. */
#ifndef BRIDGES_D3D9_DIRECT3D_H
#define BRIDGES_D3D9_DIRECT3D_H

#include "bridges/d3d9/object.h"

HRESULT direct3d_create(UINT sdk_version, bool is_ex, IDirect3D9Ex **out);

HRESULT WINAPI direct3d_GetDeviceCaps(IDirect3D9Ex *iface, UINT adapter, D3DDEVTYPE type,
                                      D3DCAPS9 *caps);

#endif
