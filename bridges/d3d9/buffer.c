/* IDirect3DVertexBuffer9 and IDirect3DIndexBuffer9. */
#include "bridges/d3d9/resource.h"

static HRESULT WINAPI buffer_Lock(Object *self, UINT offset_bytes, UINT size_bytes, void **bits,
                                  DWORD flags)
{
    LOCK_GUARD();
    resource_prepare_lock(flags);
    return fs_lock_buffer(self->handle, offset_bytes, size_bytes, flags, bits);
}

static HRESULT WINAPI vertex_buffer_GetDesc(IDirect3DVertexBuffer9 *iface,
                                            D3DVERTEXBUFFER_DESC *out)
{
    if (!out) {
        return D3DERR_INVALIDCALL;
    }
    const VertexBuffer *self = (VertexBuffer *)iface;
    const FsResourceDesc desc = resource_desc(&self->object);
    *out = (D3DVERTEXBUFFER_DESC){desc.format, desc.type,  desc.usage,
                                  desc.pool,   desc.width, self->fvf};
    return D3D_OK;
}

static HRESULT WINAPI index_buffer_GetDesc(IDirect3DIndexBuffer9 *iface, D3DINDEXBUFFER_DESC *out)
{
    if (!out) {
        return D3DERR_INVALIDCALL;
    }
    const FsResourceDesc desc = resource_desc((Object *)iface);
    *out = (D3DINDEXBUFFER_DESC){desc.format, desc.type, desc.usage, desc.pool, desc.width};
    return D3D_OK;
}

#define BUFFER_METHODS(Vtable) \
    RESOURCE_METHODS(Vtable), INHERITED(Vtable, buffer, Lock), INHERITED(Vtable, resource, Unlock)

static const IDirect3DVertexBuffer9Vtbl vertex_buffer_vtable = {
    BUFFER_METHODS(IDirect3DVertexBuffer9Vtbl),
    .GetDesc = vertex_buffer_GetDesc,
};

static const IDirect3DIndexBuffer9Vtbl index_buffer_vtable = {
    BUFFER_METHODS(IDirect3DIndexBuffer9Vtbl),
    .GetDesc = index_buffer_GetDesc,
};

const ObjectClass vertex_buffer_class = {
    .vtable = &vertex_buffer_vtable,
    .size = sizeof(VertexBuffer),
    .interfaces = {&IID_IDirect3DVertexBuffer9, &IID_IDirect3DResource9}};

const ObjectClass index_buffer_class = {
    .vtable = &index_buffer_vtable,
    .size = sizeof(Object),
    .interfaces = {&IID_IDirect3DIndexBuffer9, &IID_IDirect3DResource9}};
