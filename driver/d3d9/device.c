/* Creating a device, losing it, and Reset. */
#include <stdlib.h>

#include "driver/d3d9/chain.h"
#include "driver/d3d9/engine.h"
#include "sim/pixel/resample.h"

enum {
    PROCESSING = FS_CREATE_SOFTWARE_VERTEXPROCESSING | FS_CREATE_HARDWARE_VERTEXPROCESSING |
                 FS_CREATE_MIXED_VERTEXPROCESSING,
    KNOWN_BEHAVIOR = PROCESSING | FS_CREATE_FPU_PRESERVE | FS_CREATE_MULTITHREADED |
                     FS_CREATE_PUREDEVICE | FS_CREATE_DISABLE_DRIVER_MANAGEMENT |
                     FS_CREATE_ADAPTERGROUP_DEVICE | FS_CREATE_DISABLE_DRIVER_MANAGEMENT_EX |
                     FS_CREATE_NOWINDOWCHANGES,
};

/* Lets go of all that a Reset makes anew. */
static void take_down(D3dDevice *device)
{
    device->needs_reset = true;
    device->in_scene = false;
    chains_hide(device);
    for (size_t i = 0; i < MAX_RENDER_TARGETS; i++) {
        d3d_device_bind(&device->targets[i], NULL);
    }
    d3d_device_bind(&device->depth, NULL);
    d3d_device_bind(&device->auto_depth, NULL);
    for (uint32_t head = 0; head < device->head_count; head++) {
        object_let_go(device->chains[head] ? &device->chains[head]->object : NULL);
        device->chains[head] = NULL;
    }
    resources_evict_managed(device);
}

static void destroy(Object *object)
{
    D3dDevice *device = (D3dDevice *)object;
    take_down(device);
    list_remove(&device->link);
    allocation_release(device->swatch);
    device_destroy(device->gpu);
    object_let_go(device->focus_window ? &device->focus_window->object : NULL);
    object_let_go(&device->direct3d->object);
    free(device->resampler);
    free(device);
}

static FsResult add_auto_depth(D3dDevice *device, const FsPresentParameters *given)
{
    const FsResourceDesc desc = {FS_RTYPE_SURFACE,
                                 given->auto_depth_stencil_format,
                                 FS_USAGE_DEPTHSTENCIL,
                                 FS_POOL_DEFAULT,
                                 given->multi_sample_type,
                                 given->multi_sample_quality,
                                 given->back_buffer_width,
                                 given->back_buffer_height,
                                 1,
                                 1};
    Resource *depth = NULL;
    const FsResult result = resource_create(device, "CreateDevice", desc, false, &depth);
    if (depth) {
        depth->discardable = given->flags & FS_PRESENTFLAG_DISCARD_DEPTHSTENCIL;
        d3d_device_bind(&device->auto_depth, depth);
        d3d_device_bind(&device->depth, depth);
    }
    return result;
}

static const char *group_refusal(const FsPresentParameters *first, const FsPresentParameters *other)
{
    if (other->windowed || other->enable_auto_depth_stencil != first->enable_auto_depth_stencil) {
        return "every head must be full screen, and agree on the automatic depth surface";
    }
    const bool alike = other->auto_depth_stencil_format == first->auto_depth_stencil_format &&
                       other->back_buffer_format == first->back_buffer_format &&
                       other->back_buffer_width == first->back_buffer_width &&
                       other->back_buffer_height == first->back_buffer_height;
    return first->enable_auto_depth_stencil && !alike
               ? "heads that share a depth surface must agree on sizes and formats"
               : NULL;
}

/* In full screen a window can be only one chain's. */
static bool window_is_taken(const D3dDevice *device, const FsPresentParameters *parameters,
                            uint32_t head)
{
    const AppWindow *window = parameters_window(device, &parameters[head]);
    bool taken = false;
    for (uint32_t other = 0; other < head; other++) {
        taken |= window == parameters_window(device, &parameters[other]);
    }
    LIST_FOR_EACH(Chain, chain, &device->object.host->chains, link) {
        taken |= chain->device != device && chain->shown && !chain->parameters.windowed &&
                 chain->window == window && chain->adapter != device->adapters[head];
    }
    return taken;
}

static FsResult settle_all(const D3dDevice *device, const char *call,
                           FsPresentParameters *parameters)
{
    FsResult result = FS_OK;
    for (uint32_t head = 0; result == FS_OK && head < device->head_count; head++) {
        result = parameters_settle(device, head, call, &parameters[head]);
        if (result == FS_OK && device->behavior & FS_CREATE_ADAPTERGROUP_DEVICE) {
            result =
                refuse(device->object.host, call, group_refusal(parameters, &parameters[head]));
        }
        if (result == FS_OK && !parameters[head].windowed &&
            window_is_taken(device, parameters, head)) {
            result = refuse(device->object.host, call,
                            "each head in full screen needs a device window of its own");
        }
    }
    return result;
}

/* Going full screen takes the focus, and loses the devices that it then excludes. */
static FsResult bring_up(D3dDevice *device, const char *call, const FsPresentParameters *parameters)
{
    Host *host = device->object.host;
    device->full_screen = !parameters->windowed;
    d3d_devices_contend(host, device->full_screen ? device->focus_window : NULL);
    if (d3d_device_is_barred(device)) {
        device->full_screen = false; /* so that a 9Ex device can still go back to its window */
        return refuse_with(host, FS_ERR_DEVICELOST, call, "another device owns the display");
    }
    device->needs_reset = false;
    d3d_devices_contend(host, NULL);
    FsResult result = FS_OK;
    for (uint32_t head = 0; result == FS_OK && head < device->head_count; head++) {
        result = chain_create(device, head, &parameters[head], &device->chains[head]);
        object_hold(result == FS_OK ? &device->chains[head]->object : NULL);
    }
    if (result == FS_OK && parameters->enable_auto_depth_stencil) {
        result = add_auto_depth(device, parameters);
    }
    if (result == FS_OK) {
        d3d_device_bind(&device->targets[0], device->chains[0]->buffers[0]);
    } else {
        take_down(device);
    }
    return result;
}

static const char *behavior_refusal(uint32_t flags, bool is_master)
{
    if (flags & ~(uint32_t)KNOWN_BEHAVIOR || !is_power_of_two(flags & PROCESSING)) {
        return "give known flags, with exactly one kind of vertex processing";
    }
    if (flags & FS_CREATE_PUREDEVICE && !(flags & FS_CREATE_HARDWARE_VERTEXPROCESSING)) {
        return "PUREDEVICE needs HARDWARE_VERTEXPROCESSING";
    }
    return flags & FS_CREATE_ADAPTERGROUP_DEVICE && !is_master
               ? "ADAPTERGROUP_DEVICE needs the master of several heads"
               : NULL;
}

static FsResult choose_engine(D3dDevice *device)
{
    if (device->type == FS_DEVTYPE_REF && device->object.host->sim->has_pixels) {
        device->resampler = calloc(1, sizeof *device->resampler);
        device->software = reference_device(device->resampler);
        return device->resampler ? FS_OK : FS_ERR_OUTOFMEMORY;
    }
    device->software = device->type == FS_DEVTYPE_SW ? device->direct3d->software : null_device();
    return device->software.fill ? FS_OK
                                 : refuse_with(device->object.host, FS_ERR_NOTAVAILABLE,
                                               "CreateDevice", "no software device is registered");
}

static FsResult start(D3dDevice *device, uint32_t adapter, FsPresentParameters *parameters)
{
    const uint32_t head_count = direct3d_group(device->direct3d, adapter, device->adapters);
    FsResult result = refuse(
        device->object.host, "CreateDevice",
        behavior_refusal(device->behavior, head_count > 1 && device->adapters[0] == adapter));
    device->head_count = device->behavior & FS_CREATE_ADAPTERGROUP_DEVICE ? head_count : 1;
    device->adapters[0] = adapter;
    result = result ? result : choose_engine(device);
    result = result ? result : settle_all(device, "CreateDevice", parameters);
    result = result
                 ? result
                 : result_of(device_create_in_process(d3d_device_output(device, 0)->kernel,
                                                      PRIORITY_APPLICATION,
                                                      device->direct3d->process_id, &device->gpu));
    return result ? result : bring_up(device, "CreateDevice", parameters);
}

FsResult core_create_device(FsDirect3D direct3d, uint32_t adapter, uint32_t device_type,
                            FsWindow focus_window, uint32_t behavior_flags,
                            FsPresentParameters *parameters, FsDevice *device)
{
    Direct3D *self = object_find(direct3d, OBJECT_DIRECT3D);
    AppWindow *focus = object_find(focus_window, OBJECT_WINDOW);
    if (device) {
        *device = 0;
    }
    if (!self || !direct3d_output(self, adapter) || !parameters || !device ||
        device_type < FS_DEVTYPE_HAL || device_type > FS_DEVTYPE_NULLREF ||
        (focus_window && (!focus || focus->object.host != self->object.host))) {
        return FS_ERR_INVALIDCALL;
    }
    D3dDevice *made = malloc(sizeof *made);
    if (!made) {
        return FS_ERR_OUTOFMEMORY;
    }
    *made = (D3dDevice){{OBJECT_DEVICE, self->object.host, .destroy = destroy},
                        .direct3d = self,
                        device_type,
                        behavior_flags,
                        focus,
                        .needs_reset = true};
    list_init(&made->managed);
    list_append(&self->object.host->devices, &made->link);
    object_hold(&self->object);
    object_hold(focus ? &focus->object : NULL);
    const FsResult result = start(made, adapter, parameters);
    if (result != FS_OK) {
        destroy(&made->object);
        return result;
    }
    return object_give(&made->object, device);
}

FsResult d3d_device_state(const D3dDevice *device)
{
    if (!d3d_device_is_lost(device)) {
        return FS_OK;
    }
    if (device->direct3d->ex && device_removed_reason(device->gpu) == DXGI_ERROR_DEVICE_HUNG) {
        return FS_ERR_DEVICEHUNG;
    }
    return d3d_device_is_barred(device) ? FS_ERR_DEVICELOST : FS_ERR_DEVICENOTRESET;
}

FsResult core_test_cooperative_level(FsDevice device)
{
    const D3dDevice *self = d3d_device_find(device);
    return self ? d3d_device_state(self) : FS_ERR_INVALIDCALL;
}

/* Whatever is wrong with the call, it leaves the device not reset. */
FsResult core_reset(FsDevice device, FsPresentParameters *parameters)
{
    D3dDevice *self = d3d_device_find(device);
    if (!self || !parameters) {
        return FS_ERR_INVALIDCALL;
    }
    const Host *host = self->object.host;
    if (d3d_device_is_barred(self)) {
        return refuse_with(host, FS_ERR_DEVICELOST, "Reset",
                           "wait until TestCooperativeLevel says DEVICENOTRESET");
    }
    take_down(self);
    if (object_is_blocked_from_reset(&self->object)) {
        return refuse(host, "Reset",
                      "release every DEFAULT resource, swap chain and back buffer first");
    }
    FsResult result = settle_all(self, "Reset", parameters);
    if (result == FS_OK && device_removed_reason(self->gpu) &&
        device_recreate(&self->gpu) != STATUS_SUCCESS) {
        result = self->direct3d->ex ? FS_ERR_DEVICEREMOVED : FS_ERR_DRIVERINTERNALERROR;
    }
    return result == FS_OK ? bring_up(self, "Reset", parameters) : result;
}
