/* IDirect3DQuery9, for events. The other types count pixels and vertices, or read a GPU clock. */
#include "bridges/d3d9/clock.h"
#include "bridges/d3d9/device.h"

typedef struct Query {
    Object object;
    bool is_pending;
} Query;

static D3DQUERYTYPE WINAPI query_GetType(IDirect3DQuery9 *iface)
{
    (void)iface;
    return D3DQUERYTYPE_EVENT;
}

static DWORD WINAPI query_GetDataSize(IDirect3DQuery9 *iface)
{
    (void)iface;
    return sizeof(BOOL);
}

static HRESULT WINAPI query_Issue(IDirect3DQuery9 *iface, DWORD flags)
{
    LOCK_GUARD();
    if (flags != D3DISSUE_END) {
        return D3DERR_INVALIDCALL;
    }
    ((Query *)iface)->is_pending = true;
    return D3D_OK;
}

static HRESULT simulate_to_event(Query *self)
{
    LOCK_GUARD();
    if (!self->is_pending) {
        return D3D_OK;
    }
    self->is_pending = false;
    clock_catch_up();
    return fs_finish(self->object.owner->handle);
}

/* The library can only wait for all of a device's work, so this never answers S_FALSE. */
static HRESULT WINAPI query_GetData(IDirect3DQuery9 *iface, void *data, DWORD size, DWORD flags)
{
    (void)flags;
    if (size > 0 && (!data || size < sizeof(BOOL))) {
        return D3DERR_INVALIDCALL;
    }
    const HRESULT result = simulate_to_event((Query *)iface);
    clock_wait();
    if (SUCCEEDED(result) && size > 0) {
        *(BOOL *)data = TRUE;
    }
    return result;
}

static const IDirect3DQuery9Vtbl vtable = {
    UNKNOWN_METHODS(IDirect3DQuery9Vtbl),
    INHERITED(IDirect3DQuery9Vtbl, object, GetDevice),
    .GetType = query_GetType,
    .GetDataSize = query_GetDataSize,
    .Issue = query_Issue,
    .GetData = query_GetData,
};

static const ObjectClass query_class = {
    .vtable = &vtable, .size = sizeof(Query), .interfaces = {&IID_IDirect3DQuery9}};

/* With no `out`, the program is asking whether the type is supported. */
HRESULT WINAPI device_CreateQuery(IDirect3DDevice9Ex *iface, D3DQUERYTYPE type,
                                  IDirect3DQuery9 **out)
{
    LOCK_GUARD();
    if (!out) {
        return type == D3DQUERYTYPE_EVENT ? D3D_OK : D3DERR_NOTAVAILABLE;
    }
    const HRESULT result =
        type == D3DQUERYTYPE_EVENT
            ? D3D_OK
            : bridge_unsupported("IDirect3DDevice9::CreateQuery, for any type but EVENT,");
    return object_return_new(&query_class, (Object *)iface, result, &(FsHandle){0}, out);
}
