/* IDirect3DSurface9. */
#include "bridges/d3d9/convert.h"
#include "bridges/d3d9/resource.h"

#include <winternl.h>

#include <ddk/d3dkmthk.h>

typedef struct Surface {
    Object object;
    D3DKMT_DESTROYDCFROMMEMORY gdi; /* all zeros, except between GetDC and ReleaseDC */
} Surface;

static HRESULT WINAPI surface_GetDesc(IDirect3DSurface9 *iface, D3DSURFACE_DESC *out)
{
    if (!out) {
        return D3DERR_INVALIDCALL;
    }
    const FsResourceDesc desc = resource_desc((Object *)iface);
    *out = (D3DSURFACE_DESC){.Format = desc.format,
                             .Type = desc.type,
                             .Usage = desc.usage,
                             .Pool = desc.pool,
                             .MultiSampleType = desc.multi_sample_type,
                             .MultiSampleQuality = desc.multi_sample_quality,
                             .Width = desc.width,
                             .Height = desc.height};
    return D3D_OK;
}

static HRESULT WINAPI surface_LockRect(IDirect3DSurface9 *iface, D3DLOCKED_RECT *out,
                                       const RECT *rect, DWORD flags)
{
    LOCK_GUARD();
    resource_prepare_lock(flags);
    FsLocked locked;
    const HRESULT result =
        out ? fs_lock_rect(handle_of(iface), rect_to_fs(rect), flags, &locked) : D3DERR_INVALIDCALL;
    if (SUCCEEDED(result)) {
        *out = (D3DLOCKED_RECT){(INT)locked.pitch_bytes, locked.bits};
    }
    return result;
}

static HRESULT WINAPI surface_UnlockRect(IDirect3DSurface9 *iface)
{
    return resource_Unlock((Object *)iface);
}

/* Wine's GDI draws straight into the surface's memory. */
static HRESULT WINAPI surface_GetDC(IDirect3DSurface9 *iface, HDC *out)
{
    LOCK_GUARD();
    Surface *self = (Surface *)iface;
    FsLocked locked;
    const HRESULT result = out ? fs_get_dc_memory(handle_of(iface), &locked) : D3DERR_INVALIDCALL;
    if (FAILED(result)) {
        return result;
    }
    const FsResourceDesc desc = resource_desc(&self->object);
    D3DKMT_CREATEDCFROMMEMORY request = {.pMemory = locked.bits,
                                         .Format = desc.format,
                                         .Width = desc.width,
                                         .Height = desc.height,
                                         .Pitch = locked.pitch_bytes,
                                         .hDeviceDc = CreateCompatibleDC(NULL)};
    const NTSTATUS status = D3DKMTCreateDCFromMemory(&request);
    DeleteDC(request.hDeviceDc);
    if (status != 0) {
        fs_release_dc_memory(handle_of(iface));
        return E_FAIL;
    }
    self->gdi = (D3DKMT_DESTROYDCFROMMEMORY){request.hDc, request.hBitmap};
    *out = request.hDc;
    return result;
}

static HRESULT WINAPI surface_ReleaseDC(IDirect3DSurface9 *iface, HDC dc)
{
    LOCK_GUARD();
    Surface *self = (Surface *)iface;
    if (!dc || dc != self->gdi.hDc) {
        return D3DERR_INVALIDCALL;
    }
    D3DKMTDestroyDCFromMemory(&self->gdi);
    self->gdi = (D3DKMT_DESTROYDCFROMMEMORY){0};
    return fs_release_dc_memory(handle_of(iface));
}

/* A device context must not outlive the memory that it draws in. */
static void finish(Object *object)
{
    surface_ReleaseDC((IDirect3DSurface9 *)object, ((Surface *)object)->gdi.hDc);
}

static const IDirect3DSurface9Vtbl vtable = {
    RESOURCE_METHODS(IDirect3DSurface9Vtbl),
    INHERITED(IDirect3DSurface9Vtbl, resource, GetContainer),
    .GetDesc = surface_GetDesc,
    .LockRect = surface_LockRect,
    .UnlockRect = surface_UnlockRect,
    .GetDC = surface_GetDC,
    .ReleaseDC = surface_ReleaseDC,
};

const ObjectClass surface_class = {.vtable = &vtable,
                                   .size = sizeof(Surface),
                                   .interfaces = {&IID_IDirect3DSurface9, &IID_IDirect3DResource9},
                                   .finish = finish};
