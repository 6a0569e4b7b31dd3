#include "bridges/d3d9/swap_chain.h"

#include "bridges/d3d9/clock.h"
#include "bridges/d3d9/convert.h"
#include "bridges/d3d9/resource.h"
#include "bridges/d3d9/window.h"

typedef struct SwapChain {
    Object object;
    HWND window;
    UINT present_count;
} SwapChain;

static const ObjectClass swap_chain_class;

static HRESULT simulate_present(Object *presenter, const PresentCall *call)
{
    LOCK_GUARD();
    const bool is_chain = presenter->class == &swap_chain_class;
    Device *device = (Device *)(is_chain ? presenter->owner : presenter);
    const FsWindow override = window_handle(call->window);
    clock_catch_up();
    windows_follow();
    device_follow_cursor(device);
    const FsResult result = (is_chain ? fs_swap_chain_present_rects : fs_present_rects)(
        presenter->handle, rect_to_fs(call->source), rect_to_fs(call->target), override,
        call->flags);
    SwapChain *chain = (SwapChain *)(is_chain ? presenter : device->swap_chain);
    if (SUCCEEDED(result) && chain) {
        chain->present_count++;
        window_show_screen(call->window ? call->window : chain->window);
    }
    return result;
}

HRESULT present(Object *presenter, const PresentCall *call)
{
    const HRESULT result = simulate_present(presenter, call);
    clock_wait();
    return result;
}

static IDirect3DDevice9Ex *device_of(IDirect3DSwapChain9Ex *iface)
{
    return (IDirect3DDevice9Ex *)((Object *)iface)->owner;
}

static HRESULT WINAPI swap_chain_Present(IDirect3DSwapChain9Ex *iface, const RECT *source,
                                         const RECT *target, HWND window, const RGNDATA *dirty,
                                         DWORD flags)
{
    (void)dirty;
    return present((Object *)iface, &(PresentCall){source, target, window, flags});
}

static HRESULT WINAPI swap_chain_GetFrontBufferData(IDirect3DSwapChain9Ex *iface,
                                                    IDirect3DSurface9 *target)
{
    return device_GetFrontBufferData(device_of(iface), ONLY_HEAD, target);
}

/* Unlike the device's method, this leaves the output alone when it fails. */
static HRESULT WINAPI swap_chain_GetBackBuffer(IDirect3DSwapChain9Ex *iface, UINT index,
                                               D3DBACKBUFFER_TYPE type, IDirect3DSurface9 **out)
{
    (void)type;
    LOCK_GUARD();
    FsSurface handle = 0;
    const FsResult result = fs_swap_chain_get_back_buffer(handle_of(iface), index, &handle);
    return FAILED(result) ? result : object_return_found((Object *)iface, result, &handle, out);
}

static HRESULT WINAPI swap_chain_GetRasterStatus(IDirect3DSwapChain9Ex *iface,
                                                 D3DRASTER_STATUS *status)
{
    return device_GetRasterStatus(device_of(iface), ONLY_HEAD, status);
}

static HRESULT WINAPI swap_chain_GetDisplayMode(IDirect3DSwapChain9Ex *iface, D3DDISPLAYMODE *mode)
{
    return device_GetDisplayMode(device_of(iface), ONLY_HEAD, mode);
}

static HRESULT WINAPI swap_chain_GetDisplayModeEx(IDirect3DSwapChain9Ex *iface,
                                                  D3DDISPLAYMODEEX *mode,
                                                  D3DDISPLAYROTATION *rotation)
{
    return device_GetDisplayModeEx(device_of(iface), ONLY_HEAD, mode, rotation);
}

static HRESULT WINAPI swap_chain_GetPresentParameters(IDirect3DSwapChain9Ex *iface,
                                                      D3DPRESENT_PARAMETERS *out)
{
    LOCK_GUARD();
    FsPresentParameters parameters;
    const HRESULT result = out ? fs_swap_chain_get_present_parameters(handle_of(iface), &parameters)
                               : D3DERR_INVALIDCALL;
    if (SUCCEEDED(result)) {
        *out = parameters_from_fs(&parameters, ((SwapChain *)iface)->window);
    }
    return result;
}

static HRESULT WINAPI swap_chain_GetLastPresentCount(IDirect3DSwapChain9Ex *iface, UINT *count)
{
    LOCK_GUARD();
    if (!count) {
        return D3DERR_INVALIDCALL;
    }
    *count = ((SwapChain *)iface)->present_count;
    return D3D_OK;
}

static HRESULT WINAPI swap_chain_GetPresentStats(IDirect3DSwapChain9Ex *iface,
                                                 D3DPRESENTSTATS *stats)
{
    (void)iface;
    if (stats) {
        *stats = (D3DPRESENTSTATS){0};
    }
    return bridge_unsupported("IDirect3DSwapChain9Ex::GetPresentStats");
}

static const IDirect3DSwapChain9ExVtbl vtable = {
    UNKNOWN_METHODS(IDirect3DSwapChain9ExVtbl),
    INHERITED(IDirect3DSwapChain9ExVtbl, object, GetDevice),
    .Present = swap_chain_Present,
    .GetFrontBufferData = swap_chain_GetFrontBufferData,
    .GetBackBuffer = swap_chain_GetBackBuffer,
    .GetRasterStatus = swap_chain_GetRasterStatus,
    .GetDisplayMode = swap_chain_GetDisplayMode,
    .GetPresentParameters = swap_chain_GetPresentParameters,
    .GetLastPresentCount = swap_chain_GetLastPresentCount,
    .GetPresentStats = swap_chain_GetPresentStats,
    .GetDisplayModeEx = swap_chain_GetDisplayModeEx,
};

static const ObjectClass swap_chain_class = {.vtable = &vtable,
                                             .size = sizeof(SwapChain),
                                             .interfaces = {&IID_IDirect3DSwapChain9},
                                             .ex_interface = &IID_IDirect3DSwapChain9Ex};

Object *swap_chain_create(Device *device, FsSwapChain handle, HWND window)
{
    SwapChain *self = object_create(&swap_chain_class, &device->object, handle);
    if (!self) {
        return NULL;
    }
    self->window = window;
    FsPresentParameters parameters = {0};
    fs_swap_chain_get_present_parameters(handle, &parameters);
    for (uint32_t i = 0; i < parameters.back_buffer_count; i++) {
        FsSurface buffer = 0;
        if (fs_swap_chain_get_back_buffer(handle, i, &buffer) == FS_OK) {
            object_create_part(&surface_class, &self->object, buffer);
        }
    }
    return &self->object;
}
