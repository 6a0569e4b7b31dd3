#include "bridges/d3d9/direct3d.h"

#include "bridges/d3d9/convert.h"
#include "bridges/d3d9/device.h"
#include "bridges/d3d9/machine.h"

/* What a program built with D3D_DEBUG_INFO adds to D3D_SDK_VERSION. */
#define SDK_VERSION_DEBUG_BIT 0x80000000U

static HRESULT WINAPI direct3d_RegisterSoftwareDevice(IDirect3D9Ex *iface, void *initialize)
{
    (void)iface, (void)initialize;
    return bridge_unsupported("IDirect3D9::RegisterSoftwareDevice");
}

static UINT WINAPI direct3d_GetAdapterCount(IDirect3D9Ex *iface)
{
    LOCK_GUARD();
    return fs_get_adapter_count(handle_of(iface));
}

static HRESULT WINAPI direct3d_GetAdapterIdentifier(IDirect3D9Ex *iface, UINT adapter, DWORD flags,
                                                    D3DADAPTER_IDENTIFIER9 *out)
{
    LOCK_GUARD();
    FsAdapterIdentifier identifier;
    const HRESULT result =
        out ? fs_get_adapter_identifier(handle_of(iface), adapter, flags, &identifier)
            : D3DERR_INVALIDCALL;
    if (SUCCEEDED(result)) {
        identifier_from_fs(&identifier, out);
    }
    return result;
}

static UINT WINAPI direct3d_GetAdapterModeCount(IDirect3D9Ex *iface, UINT adapter, D3DFORMAT format)
{
    LOCK_GUARD();
    return fs_get_adapter_mode_count(handle_of(iface), adapter, format);
}

static HRESULT WINAPI direct3d_EnumAdapterModes(IDirect3D9Ex *iface, UINT adapter, D3DFORMAT format,
                                                UINT index, D3DDISPLAYMODE *mode)
{
    LOCK_GUARD();
    return fs_enum_adapter_modes(handle_of(iface), adapter, format, index, mode_to_fs(mode));
}

static HRESULT WINAPI direct3d_GetAdapterDisplayMode(IDirect3D9Ex *iface, UINT adapter,
                                                     D3DDISPLAYMODE *mode)
{
    LOCK_GUARD();
    return fs_get_adapter_display_mode(handle_of(iface), adapter, mode_to_fs(mode));
}

static HRESULT WINAPI direct3d_CheckDeviceType(IDirect3D9Ex *iface, UINT adapter, D3DDEVTYPE type,
                                               D3DFORMAT display, D3DFORMAT back_buffer,
                                               BOOL windowed)
{
    LOCK_GUARD();
    return fs_check_device_type(handle_of(iface), adapter, type, display, back_buffer, windowed);
}

static HRESULT WINAPI direct3d_CheckDeviceFormat(IDirect3D9Ex *iface, UINT adapter, D3DDEVTYPE type,
                                                 D3DFORMAT display, DWORD usage,
                                                 D3DRESOURCETYPE resource_type, D3DFORMAT format)
{
    LOCK_GUARD();
    return fs_check_device_format(handle_of(iface), adapter, type, display, usage, resource_type,
                                  format);
}

static HRESULT WINAPI direct3d_CheckDeviceMultiSampleType(IDirect3D9Ex *iface, UINT adapter,
                                                          D3DDEVTYPE type, D3DFORMAT format,
                                                          BOOL windowed,
                                                          D3DMULTISAMPLE_TYPE samples,
                                                          DWORD *quality_levels)
{
    LOCK_GUARD();
    return fs_check_device_multi_sample_type(handle_of(iface), adapter, type, format, windowed,
                                             samples, quality_levels);
}

static HRESULT WINAPI direct3d_CheckDepthStencilMatch(IDirect3D9Ex *iface, UINT adapter,
                                                      D3DDEVTYPE type, D3DFORMAT display,
                                                      D3DFORMAT target, D3DFORMAT depth)
{
    LOCK_GUARD();
    return fs_check_depth_stencil_match(handle_of(iface), adapter, type, display, target, depth);
}

static HRESULT WINAPI direct3d_CheckDeviceFormatConversion(IDirect3D9Ex *iface, UINT adapter,
                                                           D3DDEVTYPE type, D3DFORMAT source,
                                                           D3DFORMAT target)
{
    LOCK_GUARD();
    return fs_check_device_format_conversion(handle_of(iface), adapter, type, source, target);
}

HRESULT WINAPI direct3d_GetDeviceCaps(IDirect3D9Ex *iface, UINT adapter, D3DDEVTYPE type,
                                      D3DCAPS9 *caps)
{
    LOCK_GUARD();
    FsFullCaps given;
    const HRESULT result = caps ? fs_get_full_device_caps(handle_of(iface), adapter, type, &given)
                                : D3DERR_INVALIDCALL;
    if (SUCCEEDED(result)) {
        *caps = caps_from_fs(&given);
    }
    return result;
}

static HMONITOR WINAPI direct3d_GetAdapterMonitor(IDirect3D9Ex *iface, UINT adapter)
{
    return adapter < direct3d_GetAdapterCount(iface)
               ? MonitorFromPoint((POINT){0, 0}, MONITOR_DEFAULTTOPRIMARY)
               : NULL;
}

static HRESULT WINAPI direct3d_CreateDevice(IDirect3D9Ex *iface, UINT adapter, D3DDEVTYPE type,
                                            HWND focus_window, DWORD flags,
                                            D3DPRESENT_PARAMETERS *parameters,
                                            IDirect3DDevice9 **device)
{
    const D3DDEVICE_CREATION_PARAMETERS creation = {adapter, type, focus_window, flags};
    return device_create((Object *)iface, &creation, parameters, device);
}

static HRESULT WINAPI direct3d_CreateDeviceEx(IDirect3D9Ex *iface, UINT adapter, D3DDEVTYPE type,
                                              HWND focus_window, DWORD flags,
                                              D3DPRESENT_PARAMETERS *parameters,
                                              D3DDISPLAYMODEEX *mode, IDirect3DDevice9Ex **device)
{
    if (mode && parameters && !parameters->Windowed && !mode_matches_parameters(mode, parameters)) {
        object_return(NULL, device);
        return D3DERR_INVALIDCALL;
    }
    const D3DDEVICE_CREATION_PARAMETERS creation = {adapter, type, focus_window, flags};
    return device_create((Object *)iface, &creation, parameters, device);
}

/* The format whose modes pass the filter; UNKNOWN, which has none, if the filter passes none. */
static D3DFORMAT filtered_format(const D3DDISPLAYMODEFILTER *filter)
{
    return filter && filter->ScanLineOrdering != D3DSCANLINEORDERING_INTERLACED ? filter->Format
                                                                                : D3DFMT_UNKNOWN;
}

static UINT WINAPI direct3d_GetAdapterModeCountEx(IDirect3D9Ex *iface, UINT adapter,
                                                  const D3DDISPLAYMODEFILTER *filter)
{
    return direct3d_GetAdapterModeCount(iface, adapter, filtered_format(filter));
}

static HRESULT WINAPI direct3d_EnumAdapterModesEx(IDirect3D9Ex *iface, UINT adapter,
                                                  const D3DDISPLAYMODEFILTER *filter, UINT index,
                                                  D3DDISPLAYMODEEX *mode_ex)
{
    D3DDISPLAYMODE mode;
    const HRESULT result =
        mode_ex ? direct3d_EnumAdapterModes(iface, adapter, filtered_format(filter), index, &mode)
                : D3DERR_INVALIDCALL;
    return FAILED(result) ? result : mode_to_ex(&mode, mode_ex, NULL);
}

static HRESULT WINAPI direct3d_GetAdapterDisplayModeEx(IDirect3D9Ex *iface, UINT adapter,
                                                       D3DDISPLAYMODEEX *mode_ex,
                                                       D3DDISPLAYROTATION *rotation)
{
    D3DDISPLAYMODE mode;
    const HRESULT result = direct3d_GetAdapterDisplayMode(iface, adapter, &mode);
    return FAILED(result) ? result : mode_to_ex(&mode, mode_ex, rotation);
}

static HRESULT WINAPI direct3d_GetAdapterLUID(IDirect3D9Ex *iface, UINT adapter, LUID *luid)
{
    LOCK_GUARD();
    if (!luid || adapter >= direct3d_GetAdapterCount(iface)) {
        return D3DERR_INVALIDCALL;
    }
    /* The simulated card is none of Wine's adapters, so it takes an identifier that they lack. */
    if (!bridge.luid.LowPart && !bridge.luid.HighPart && !AllocateLocallyUniqueId(&bridge.luid)) {
        return E_FAIL;
    }
    *luid = bridge.luid;
    return D3D_OK;
}

static const IDirect3D9ExVtbl vtable = {
    UNKNOWN_METHODS(IDirect3D9ExVtbl),
    .RegisterSoftwareDevice = direct3d_RegisterSoftwareDevice,
    .GetAdapterCount = direct3d_GetAdapterCount,
    .GetAdapterIdentifier = direct3d_GetAdapterIdentifier,
    .GetAdapterModeCount = direct3d_GetAdapterModeCount,
    .EnumAdapterModes = direct3d_EnumAdapterModes,
    .GetAdapterDisplayMode = direct3d_GetAdapterDisplayMode,
    .CheckDeviceType = direct3d_CheckDeviceType,
    .CheckDeviceFormat = direct3d_CheckDeviceFormat,
    .CheckDeviceMultiSampleType = direct3d_CheckDeviceMultiSampleType,
    .CheckDepthStencilMatch = direct3d_CheckDepthStencilMatch,
    .CheckDeviceFormatConversion = direct3d_CheckDeviceFormatConversion,
    .GetDeviceCaps = direct3d_GetDeviceCaps,
    .GetAdapterMonitor = direct3d_GetAdapterMonitor,
    .CreateDevice = direct3d_CreateDevice,
    .GetAdapterModeCountEx = direct3d_GetAdapterModeCountEx,
    .EnumAdapterModesEx = direct3d_EnumAdapterModesEx,
    .GetAdapterDisplayModeEx = direct3d_GetAdapterDisplayModeEx,
    .CreateDeviceEx = direct3d_CreateDeviceEx,
    .GetAdapterLUID = direct3d_GetAdapterLUID,
};

static const ObjectClass direct3d_class = {.vtable = &vtable,
                                           .size = sizeof(Object),
                                           .interfaces = {&IID_IDirect3D9},
                                           .ex_interface = &IID_IDirect3D9Ex};

HRESULT direct3d_create(UINT sdk_version, bool is_ex, IDirect3D9Ex **out)
{
    LOCK_GUARD();
    FsDirect3D handle = 0;
    FsResult result = D3DERR_NOTAVAILABLE;
    if (machine_start()) {
        result = (is_ex ? fs_direct3d_create_ex : fs_direct3d_create)(
            bridge.machine, sdk_version & ~SDK_VERSION_DEBUG_BIT, &handle);
    }
    result = object_return_new(&direct3d_class, NULL, result, &handle, out);
    if (SUCCEEDED(result)) {
        ((Object *)*out)->is_ex = is_ex;
    }
    return result;
}
