/* The device's methods for its swap chains and its monitor. */
#include "bridges/d3d9/clock.h"
#include "bridges/d3d9/convert.h"
#include "bridges/d3d9/swap_chain.h"
#include "bridges/d3d9/window.h"

HRESULT WINAPI device_CreateAdditionalSwapChain(IDirect3DDevice9Ex *iface,
                                                D3DPRESENT_PARAMETERS *parameters,
                                                IDirect3DSwapChain9 **out)
{
    LOCK_GUARD();
    Device *self = (Device *)iface;
    if (FAILED(object_return(NULL, out)) || !parameters) {
        return D3DERR_INVALIDCALL;
    }
    FsPresentParameters settled =
        parameters_to_fs(parameters, window_handle(parameters->hDeviceWindow));
    windows_follow();
    FsSwapChain handle = 0;
    const FsResult result = fs_create_additional_swap_chain(self->object.handle, &settled, &handle);
    *parameters = parameters_from_fs(&settled, parameters->hDeviceWindow);
    if (FAILED(result)) {
        return result;
    }
    Object *chain = swap_chain_create(self, handle, device_window_for(self, parameters));
    return chain ? object_return(chain, out) : E_OUTOFMEMORY;
}

UINT WINAPI device_GetNumberOfSwapChains(IDirect3DDevice9Ex *iface)
{
    LOCK_GUARD();
    return ((Device *)iface)->swap_chain ? 1 : 0;
}

HRESULT WINAPI device_GetSwapChain(IDirect3DDevice9Ex *iface, UINT head, IDirect3DSwapChain9 **out)
{
    LOCK_GUARD();
    FsSwapChain handle = 0;
    const FsResult result = fs_get_swap_chain(handle_of(iface), head, &handle);
    return object_return_found((Object *)iface, result, &handle, out);
}

HRESULT WINAPI device_GetBackBuffer(IDirect3DDevice9Ex *iface, UINT head, UINT index,
                                    D3DBACKBUFFER_TYPE type, IDirect3DSurface9 **out)
{
    (void)type; /* Direct3D 9 has no stereo. */
    LOCK_GUARD();
    FsSurface handle = 0;
    const FsResult result = fs_get_back_buffer(handle_of(iface), head, index, &handle);
    return object_return_found((Object *)iface, result, &handle, out);
}

/* The dirty region is a hint, which Direct3D is free to ignore. */
HRESULT WINAPI device_PresentEx(IDirect3DDevice9Ex *iface, const RECT *source, const RECT *target,
                                HWND window, const RGNDATA *dirty, DWORD flags)
{
    (void)dirty;
    return present((Object *)iface, &(PresentCall){source, target, window, flags});
}

HRESULT WINAPI device_Present(IDirect3DDevice9Ex *iface, const RECT *source, const RECT *target,
                              HWND window, const RGNDATA *dirty)
{
    return device_PresentEx(iface, source, target, window, dirty, 0);
}

HRESULT WINAPI device_GetFrontBufferData(IDirect3DDevice9Ex *iface, UINT head,
                                         IDirect3DSurface9 *target)
{
    LOCK_GUARD();
    return fs_get_front_buffer_data(handle_of(iface), head, handle_of(target));
}

HRESULT WINAPI device_GetDisplayMode(IDirect3DDevice9Ex *iface, UINT head, D3DDISPLAYMODE *mode)
{
    LOCK_GUARD();
    return fs_get_display_mode(handle_of(iface), head, mode_to_fs(mode));
}

HRESULT WINAPI device_GetDisplayModeEx(IDirect3DDevice9Ex *iface, UINT head,
                                       D3DDISPLAYMODEEX *mode_ex, D3DDISPLAYROTATION *rotation)
{
    D3DDISPLAYMODE mode;
    const HRESULT result = device_GetDisplayMode(iface, head, &mode);
    return FAILED(result) ? result : mode_to_ex(&mode, mode_ex, rotation);
}

HRESULT WINAPI device_GetRasterStatus(IDirect3DDevice9Ex *iface, UINT head, D3DRASTER_STATUS *out)
{
    LOCK_GUARD();
    clock_catch_up();
    FsRasterStatus status;
    const HRESULT result =
        out ? fs_get_raster_status(handle_of(iface), head, &status) : D3DERR_INVALIDCALL;
    if (SUCCEEDED(result)) {
        *out = (D3DRASTER_STATUS){status.in_vblank, status.scan_line};
    }
    return result;
}

static HRESULT simulate_to_vblank(FsDevice device, UINT head)
{
    LOCK_GUARD();
    clock_catch_up();
    return fs_wait_for_vblank(device, head);
}

HRESULT WINAPI device_WaitForVBlank(IDirect3DDevice9Ex *iface, UINT head)
{
    const HRESULT result = simulate_to_vblank(handle_of(iface), head);
    clock_wait();
    return result;
}

HRESULT WINAPI device_SetMaximumFrameLatency(IDirect3DDevice9Ex *iface, UINT frames)
{
    LOCK_GUARD();
    return fs_set_maximum_frame_latency(handle_of(iface), frames);
}

HRESULT WINAPI device_GetMaximumFrameLatency(IDirect3DDevice9Ex *iface, UINT *frames)
{
    LOCK_GUARD();
    return fs_get_maximum_frame_latency(handle_of(iface), frames);
}
