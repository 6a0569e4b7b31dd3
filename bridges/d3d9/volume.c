/* IDirect3DVolume9, which alone among the resources is not an IDirect3DResource9. */
#include "bridges/d3d9/resource.h"

static HRESULT WINAPI volume_GetDesc(IDirect3DVolume9 *iface, D3DVOLUME_DESC *out)
{
    if (!out) {
        return D3DERR_INVALIDCALL;
    }
    const FsResourceDesc desc = resource_desc((Object *)iface);
    *out = (D3DVOLUME_DESC){.Format = desc.format,
                            .Type = desc.type,
                            .Usage = desc.usage,
                            .Pool = desc.pool,
                            .Width = desc.width,
                            .Height = desc.height,
                            .Depth = desc.depth};
    return D3D_OK;
}

/* Unlike LockRect, this clears its output when it fails. */
static HRESULT WINAPI volume_LockBox(IDirect3DVolume9 *iface, D3DLOCKED_BOX *out, const D3DBOX *box,
                                     DWORD flags)
{
    LOCK_GUARD();
    if (!out) {
        return D3DERR_INVALIDCALL;
    }
    resource_prepare_lock(flags);
    FsLocked locked = {0};
    const FsResult result = fs_lock_box(handle_of(iface), (const FsBox *)box, flags, &locked);
    *out = (D3DLOCKED_BOX){(INT)locked.pitch_bytes, (INT)locked.slice_pitch_bytes, locked.bits};
    return result;
}

static HRESULT WINAPI volume_UnlockBox(IDirect3DVolume9 *iface)
{
    return resource_Unlock((Object *)iface);
}

static const IDirect3DVolume9Vtbl vtable = {
    UNKNOWN_METHODS(IDirect3DVolume9Vtbl),
    INHERITED(IDirect3DVolume9Vtbl, object, GetDevice),
    PRIVATE_DATA_METHODS(IDirect3DVolume9Vtbl),
    INHERITED(IDirect3DVolume9Vtbl, resource, GetContainer),
    .GetDesc = volume_GetDesc,
    .LockBox = volume_LockBox,
    .UnlockBox = volume_UnlockBox,
};

const ObjectClass volume_class = {
    .vtable = &vtable, .size = sizeof(Object), .interfaces = {&IID_IDirect3DVolume9}};
