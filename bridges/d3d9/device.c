/* A device's life: creation, loss, Reset and destruction. */
#include "bridges/d3d9/device.h"

#include "bridges/d3d9/clock.h"
#include "bridges/d3d9/convert.h"
#include "bridges/d3d9/direct3d.h"
#include "bridges/d3d9/full_screen.h"
#include "bridges/d3d9/resource.h"
#include "bridges/d3d9/swap_chain.h"
#include "bridges/d3d9/window.h"

static void drop_holds(Device *self)
{
    for (size_t i = 0; i < ARRAYSIZE(self->targets); i++) {
        object_bind(&self->targets[i], NULL);
    }
    object_bind(&self->depth, NULL);
    object_bind(&self->auto_depth, NULL);
    object_bind(&self->swap_chain, NULL);
}

static Object *find_or_create_surface(Device *self, FsSurface handle)
{
    Object *found = object_find(&self->object, handle);
    return found ? found : object_create(&surface_class, &self->object, handle);
}

/* Holds whatever the library's device has after a CreateDevice or a Reset, even one that failed. */
static void take_holds(Device *self)
{
    const FsDevice device = self->object.handle;
    FsHandle handle = 0;
    bridge_print_refusal();
    if (fs_get_swap_chain(device, ONLY_HEAD, &handle) == FS_OK) {
        Object *found = object_find(&self->object, handle);
        object_bind(&self->swap_chain,
                    found ? found : swap_chain_create(self, handle, self->window));
    }
    for (uint32_t i = 0; i < ARRAYSIZE(self->targets); i++) {
        if (fs_get_render_target(device, i, &handle) == FS_OK) {
            object_bind(&self->targets[i], find_or_create_surface(self, handle));
        }
    }
    if (fs_get_depth_stencil_surface(device, &handle) == FS_OK) {
        object_bind(&self->depth, find_or_create_surface(self, handle));
    }
    bridge_ignore_refusal();
}

HWND device_window_for(const Device *self, const D3DPRESENT_PARAMETERS *parameters)
{
    return parameters->hDeviceWindow ? parameters->hDeviceWindow : self->creation.hFocusWindow;
}

/* Brings this side up to date after a CreateDevice or a Reset that succeeded. */
static void adopt(Device *self, const D3DPRESENT_PARAMETERS *parameters)
{
    self->window = device_window_for(self, parameters);
    take_holds(self);
    object_bind(&self->auto_depth, parameters->EnableAutoDepthStencil ? self->depth : NULL);
    if (parameters->Windowed) {
        full_screen_leave(self);
    } else {
        bridge.focus = 0;
        full_screen_enter(
            self, self->window,
            (SIZE){(LONG)parameters->BackBufferWidth, (LONG)parameters->BackBufferHeight});
    }
}

static void finish(Object *object)
{
    Device *self = (Device *)object;
    drop_holds(self);
    full_screen_leave(self);
    if (self->cursor) {
        DestroyCursor(self->cursor);
    }
}

static const IDirect3DDevice9ExVtbl vtable = {
#define ENTRY(name) .name = device_##name,
#define UNSUPPORTED_ENTRY(name, ...) ENTRY(name)
    DEVICE_METHODS(ENTRY) UNSUPPORTED_DEVICE_METHODS(UNSUPPORTED_ENTRY)
        UNKNOWN_METHODS(IDirect3DDevice9ExVtbl)};

static const ObjectClass device_class = {.vtable = &vtable,
                                         .size = sizeof(Device),
                                         .interfaces = {&IID_IDirect3DDevice9},
                                         .ex_interface = &IID_IDirect3DDevice9Ex,
                                         .finish = finish};

HRESULT device_create(Object *direct3d, const D3DDEVICE_CREATION_PARAMETERS *creation,
                      D3DPRESENT_PARAMETERS *parameters, void *out)
{
    LOCK_GUARD();
    if (FAILED(object_return(NULL, out)) || !parameters) {
        return D3DERR_INVALIDCALL;
    }
    const FsWindow focus = window_handle(creation->hFocusWindow);
    FsPresentParameters settled =
        parameters_to_fs(parameters, window_handle(parameters->hDeviceWindow));
    windows_follow();
    FsDevice handle = 0;
    const FsResult result =
        fs_create_device(direct3d->handle, creation->AdapterOrdinal, creation->DeviceType, focus,
                         creation->BehaviorFlags, &settled, &handle);
    *parameters = parameters_from_fs(&settled, parameters->hDeviceWindow);
    if (FAILED(result)) {
        return result;
    }
    Device *self = object_create(&device_class, direct3d, handle);
    if (!self) {
        return E_OUTOFMEMORY;
    }
    self->creation = *creation;
    object_return(&self->object, out);
    adopt(self, parameters);
    return result;
}

HRESULT WINAPI device_Reset(IDirect3DDevice9Ex *iface, D3DPRESENT_PARAMETERS *parameters)
{
    LOCK_GUARD();
    Device *self = (Device *)iface;
    if (!parameters) {
        return D3DERR_INVALIDCALL;
    }
    FsPresentParameters settled =
        parameters_to_fs(parameters, window_handle(parameters->hDeviceWindow));
    windows_follow();
    /* Only the program's own references may stand in the way of Reset. */
    drop_holds(self);
    const FsResult result = fs_reset(self->object.handle, &settled);
    *parameters = parameters_from_fs(&settled, parameters->hDeviceWindow);
    if (SUCCEEDED(result)) {
        adopt(self, parameters);
    } else {
        take_holds(self);
    }
    return result;
}

HRESULT WINAPI device_ResetEx(IDirect3DDevice9Ex *iface, D3DPRESENT_PARAMETERS *parameters,
                              D3DDISPLAYMODEEX *mode)
{
    return mode_matches_parameters(mode, parameters) ? device_Reset(iface, parameters)
                                                     : D3DERR_INVALIDCALL;
}

HRESULT WINAPI device_TestCooperativeLevel(IDirect3DDevice9Ex *iface)
{
    LOCK_GUARD();
    clock_catch_up();
    windows_follow();
    return fs_test_cooperative_level(handle_of(iface));
}

HRESULT WINAPI device_CheckDeviceState(IDirect3DDevice9Ex *iface, HWND window)
{
    LOCK_GUARD();
    const FsWindow simulated = window_handle(window);
    clock_catch_up();
    windows_follow();
    return fs_check_device_state(handle_of(iface), simulated);
}

HRESULT WINAPI device_GetDirect3D(IDirect3DDevice9Ex *iface, IDirect3D9 **direct3d)
{
    return object_return(((Object *)iface)->owner, direct3d);
}

HRESULT WINAPI device_GetDeviceCaps(IDirect3DDevice9Ex *iface, D3DCAPS9 *caps)
{
    const Device *self = (Device *)iface;
    return direct3d_GetDeviceCaps((IDirect3D9Ex *)self->object.owner, self->creation.AdapterOrdinal,
                                  self->creation.DeviceType, caps);
}

HRESULT WINAPI device_GetCreationParameters(IDirect3DDevice9Ex *iface,
                                            D3DDEVICE_CREATION_PARAMETERS *parameters)
{
    if (!parameters) {
        return D3DERR_INVALIDCALL;
    }
    *parameters = ((Device *)iface)->creation;
    return D3D_OK;
}
