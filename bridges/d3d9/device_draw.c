/* The device's methods that bind targets, clear and copy. */
#include "bridges/d3d9/convert.h"
#include "bridges/d3d9/device.h"

HRESULT WINAPI device_SetRenderTarget(IDirect3DDevice9Ex *iface, DWORD index,
                                      IDirect3DSurface9 *surface)
{
    LOCK_GUARD();
    Device *self = (Device *)iface;
    const FsResult result = fs_set_render_target(self->object.handle, index, handle_of(surface));
    if (SUCCEEDED(result) && index < ARRAYSIZE(self->targets)) {
        object_bind(&self->targets[index], (Object *)surface);
    }
    return result;
}

HRESULT WINAPI device_GetRenderTarget(IDirect3DDevice9Ex *iface, DWORD index,
                                      IDirect3DSurface9 **out)
{
    LOCK_GUARD();
    FsSurface handle = 0;
    const FsResult result = fs_get_render_target(handle_of(iface), index, &handle);
    return object_return_found((Object *)iface, result, &handle, out);
}

HRESULT WINAPI device_SetDepthStencilSurface(IDirect3DDevice9Ex *iface, IDirect3DSurface9 *surface)
{
    LOCK_GUARD();
    const FsResult result = fs_set_depth_stencil_surface(handle_of(iface), handle_of(surface));
    if (SUCCEEDED(result)) {
        object_bind(&((Device *)iface)->depth, (Object *)surface);
    }
    return result;
}

HRESULT WINAPI device_GetDepthStencilSurface(IDirect3DDevice9Ex *iface, IDirect3DSurface9 **out)
{
    LOCK_GUARD();
    FsSurface handle = 0;
    const FsResult result = fs_get_depth_stencil_surface(handle_of(iface), &handle);
    return object_return_found((Object *)iface, result, &handle, out);
}

/* Saturates, so that a viewport too large for a rectangle does not wrap into a valid one. */
static int32_t edge(DWORD origin, DWORD extent)
{
    const uint64_t sum = (uint64_t)origin + extent;
    return sum < INT32_MAX ? (int32_t)sum : INT32_MAX;
}

HRESULT WINAPI device_SetViewport(IDirect3DDevice9Ex *iface, const D3DVIEWPORT9 *viewport)
{
    LOCK_GUARD();
    if (!viewport) {
        return D3DERR_INVALIDCALL;
    }
    const FsRect rect = {edge(viewport->X, 0), edge(viewport->Y, 0),
                         edge(viewport->X, viewport->Width), edge(viewport->Y, viewport->Height)};
    return fs_set_viewport(handle_of(iface), &rect, viewport->MinZ, viewport->MaxZ);
}

HRESULT WINAPI device_GetViewport(IDirect3DDevice9Ex *iface, D3DVIEWPORT9 *viewport)
{
    LOCK_GUARD();
    FsRect rect;
    const HRESULT result =
        viewport ? fs_get_viewport(handle_of(iface), &rect, &viewport->MinZ, &viewport->MaxZ)
                 : D3DERR_INVALIDCALL;
    if (SUCCEEDED(result)) {
        viewport->X = (DWORD)rect.left;
        viewport->Y = (DWORD)rect.top;
        viewport->Width = (DWORD)(rect.right - rect.left);
        viewport->Height = (DWORD)(rect.bottom - rect.top);
    }
    return result;
}

HRESULT WINAPI device_BeginScene(IDirect3DDevice9Ex *iface)
{
    LOCK_GUARD();
    return fs_begin_scene(handle_of(iface));
}

HRESULT WINAPI device_EndScene(IDirect3DDevice9Ex *iface)
{
    LOCK_GUARD();
    return fs_end_scene(handle_of(iface));
}

HRESULT WINAPI device_Clear(IDirect3DDevice9Ex *iface, DWORD rect_count, const D3DRECT *rects,
                            DWORD flags, D3DCOLOR color, float depth, DWORD stencil)
{
    LOCK_GUARD();
    return fs_clear(handle_of(iface), rect_count, (const FsRect *)rects, flags, color, depth,
                    stencil);
}

HRESULT WINAPI device_ColorFill(IDirect3DDevice9Ex *iface, IDirect3DSurface9 *surface,
                                const RECT *rect, D3DCOLOR color)
{
    LOCK_GUARD();
    return fs_color_fill(handle_of(iface), handle_of(surface), rect_to_fs(rect), color);
}

HRESULT WINAPI device_StretchRect(IDirect3DDevice9Ex *iface, IDirect3DSurface9 *source,
                                  const RECT *source_rect, IDirect3DSurface9 *target,
                                  const RECT *target_rect, D3DTEXTUREFILTERTYPE filter)
{
    LOCK_GUARD();
    return fs_stretch_rect(handle_of(iface), handle_of(source), rect_to_fs(source_rect),
                           handle_of(target), rect_to_fs(target_rect), filter);
}

HRESULT WINAPI device_UpdateSurface(IDirect3DDevice9Ex *iface, IDirect3DSurface9 *source,
                                    const RECT *source_rect, IDirect3DSurface9 *target,
                                    const POINT *target_point)
{
    LOCK_GUARD();
    return fs_update_surface(handle_of(iface), handle_of(source), rect_to_fs(source_rect),
                             handle_of(target), (const FsPoint *)target_point);
}

HRESULT WINAPI device_UpdateTexture(IDirect3DDevice9Ex *iface, IDirect3DBaseTexture9 *source,
                                    IDirect3DBaseTexture9 *target)
{
    LOCK_GUARD();
    return fs_update_texture(handle_of(iface), handle_of(source), handle_of(target));
}

HRESULT WINAPI device_GetRenderTargetData(IDirect3DDevice9Ex *iface, IDirect3DSurface9 *source,
                                          IDirect3DSurface9 *target)
{
    LOCK_GUARD();
    return fs_get_render_target_data(handle_of(iface), handle_of(source), handle_of(target));
}
