/* Creating a device, losing it, and Reset. */
#include <stdlib.h>

#include "driver/d3d9/chain.h"
#include "driver/d3d9/engine.h"
#include "driver/handles/display_lock.h"
#include "sim/pixel/resample.h"

enum {
    PROCESSING = FS_CREATE_SOFTWARE_VERTEXPROCESSING | FS_CREATE_HARDWARE_VERTEXPROCESSING |
                 FS_CREATE_MIXED_VERTEXPROCESSING,
    KNOWN_BEHAVIOR = PROCESSING | FS_CREATE_FPU_PRESERVE | FS_CREATE_MULTITHREADED |
                     FS_CREATE_PUREDEVICE | FS_CREATE_DISABLE_DRIVER_MANAGEMENT |
                     FS_CREATE_ADAPTERGROUP_DEVICE | FS_CREATE_DISABLE_DRIVER_MANAGEMENT_EX |
                     FS_CREATE_NOWINDOWCHANGES | FS_CREATE_DISABLE_PSGP_THREADING |
                     FS_CREATE_ENABLE_PRESENTSTATS | FS_CREATE_DISABLE_PRINTSCREEN |
                     FS_CREATE_SCREENSAVER,
};

/* The stages of CreateDevice and Reset. Each may have to wait for a mode change. */
enum {
    STAGE_NOT_BEGUN,
    STAGE_TAKE_DOWN,
    STAGE_TAKE_FOCUS,
    STAGE_EXCLUDE_OTHERS,
    STAGE_CREATE_CHAINS, /* the substage is the head */
    STAGE_UNDO,
};

/*
 * Releases everything that Reset recreates. Returns false when it has to wait for a mode change;
 * call it again afterwards to continue.
 */
static bool release_for_reset(D3dDevice *device)
{
    device->needs_reset = true;
    device->in_scene = false;
    if (!chains_hide(device)) {
        return false;
    }
    for (size_t i = 0; i < MAX_RENDER_TARGETS; i++) {
        d3d_device_bind(&device->targets[i], NULL);
    }
    d3d_device_bind(&device->depth, NULL);
    d3d_device_bind(&device->auto_depth, NULL);
    for (uint32_t head = 0; head < device->head_count; head++) {
        object_drop_hold(device->chains[head] ? &device->chains[head]->object : NULL);
        device->chains[head] = NULL;
    }
    resources_evict_managed(device);
    return true;
}

static void destroy(Object *object)
{
    D3dDevice *device = (D3dDevice *)object;
    /* No caller is left to wait for a mode change, so any that begins here completes on its own. */
    while (!release_for_reset(device)) {
    }
    d3d_device_hide_cursor(device);
    list_remove(&device->display_client.link);
    allocation_release(device->swatch);
    device_destroy(device->gpu);
    object_drop_hold(device->focus_window ? &device->focus_window->object : NULL);
    object_drop_hold(&device->direct3d->object);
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

/* A window can belong to only one full-screen swap chain. */
static bool window_is_taken(const D3dDevice *device, const FsPresentParameters *parameters,
                            uint32_t head)
{
    const AppWindow *window = parameters_window(device, &parameters[head]);
    bool taken = false;
    for (uint32_t other = 0; other < head; other++) {
        taken |= window == parameters_window(device, &parameters[other]);
    }
    LIST_FOR_EACH(WindowChain, other, &device->object.host->window_chains, link) {
        taken |= !chain_of_device(other, device) && window_chain_is_full_screen(other) &&
                 other->window == window && other->output != device->adapters[head];
    }
    return taken;
}

static FsResult validate_all_heads(const D3dDevice *device, const char *call,
                                   FsPresentParameters *parameters)
{
    FsResult result = FS_OK;
    for (uint32_t head = 0; result == FS_OK && head < device->head_count; head++) {
        result = parameters_validate(device, head, call, &parameters[head]);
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

static FsResult create_chains(D3dDevice *device, const FsPresentParameters *parameters,
                              uint32_t *head)
{
    for (; *head < device->head_count; ++*head) {
        Chain **chain = &device->chains[*head];
        const bool is_new = !*chain;
        const FsResult result = is_new ? chain_create(device, *head, &parameters[*head], chain)
                                       : chain_end_mode_change(*chain);
        object_hold(is_new && *chain ? &(*chain)->object : NULL);
        if (result != FS_OK) {
            return result;
        }
    }
    const FsResult result =
        parameters->enable_auto_depth_stencil ? add_auto_depth(device, parameters) : FS_OK;
    if (result == FS_OK) {
        d3d_device_bind(&device->targets[0], device->chains[0]->buffers[0]);
        const Viewport old = device->viewport;
        d3d_device_reset_viewport(device);
        /* 9Ex's Reset keeps the device's state, of which the range of depths is a part. */
        if (device->direct3d->ex) {
            device->viewport.min_z = old.min_z;
            device->viewport.max_z = old.max_z;
        }
    }
    return result;
}

/* A device that goes full screen takes the focus, and the devices that it displaces become lost. */
static FsResult bring_up(D3dDevice *device, const char *call, const FsPresentParameters *parameters,
                         Operation *operation)
{
    Host *host = device->object.host;
    if (operation->stage == STAGE_TAKE_FOCUS) {
        device->full_screen = !parameters->windowed;
        if (!display_clients_contend(host, device->full_screen ? device->focus_window : NULL)) {
            return RESULT_PENDING;
        }
        if (d3d_device_is_barred(device)) {
            device->full_screen = false; /* so that a 9Ex device can still go back to its window */
            return refuse_with(host, FS_ERR_DEVICELOST, call, "another device owns the display");
        }
        device->needs_reset = false;
        operation->stage = STAGE_EXCLUDE_OTHERS;
    }
    if (operation->stage == STAGE_EXCLUDE_OTHERS) {
        if (!display_clients_contend(host, NULL)) {
            return RESULT_PENDING;
        }
        operation->stage = STAGE_CREATE_CHAINS;
    }
    if (operation->stage == STAGE_CREATE_CHAINS) {
        const FsResult result = create_chains(device, parameters, &operation->substage);
        if (result == FS_OK || result == RESULT_PENDING) {
            return result;
        }
        operation->status = (Status)result;
        operation->stage = STAGE_UNDO;
    }
    return release_for_reset(device) ? (FsResult)operation->status : RESULT_PENDING;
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
    result = result ? result : validate_all_heads(device, "CreateDevice", parameters);
    result = result
                 ? result
                 : result_of(device_create_in_process(d3d_device_output(device, 0)->kernel,
                                                      device->direct3d->caller.priority,
                                                      device->direct3d->caller.process_id,
                                                      device->direct3d->caller.name, &device->gpu));
    return result;
}

static bool has_set_mode(const Object *object)
{
    return ((const D3dDevice *)object)->full_screen;
}

static bool owns_output(const Object *object, uint32_t output)
{
    const D3dDevice *device = (const D3dDevice *)object;
    bool drives_it = false;
    for (uint32_t head = 0; head < device->head_count; head++) {
        drives_it |= device->adapters[head] == output;
    }
    return drives_it && device->full_screen && !device->needs_reset;
}

static bool shut_down(Object *object)
{
    return release_for_reset((D3dDevice *)object);
}

static const DisplayClientOps display_ops = {d3d_device_follow_focus, d3d_device_follow_owner,
                                             shut_down, has_set_mode, owns_output};

static D3dDevice *allocate(Direct3D *direct3d, uint32_t type, uint32_t behavior, AppWindow *focus)
{
    D3dDevice *made = malloc(sizeof *made);
    if (made) {
        *made = (D3dDevice){{OBJECT_DEVICE, direct3d->object.host, .destroy = destroy},
                            {.ops = &display_ops, &made->object},
                            direct3d,
                            type,
                            behavior,
                            focus,
                            .viewport.max_z = 1,
                            .needs_reset = true};
        list_init(&made->managed);
        list_append(&direct3d->object.host->display_clients, &made->display_client.link);
        object_hold(&direct3d->object);
        object_hold(focus ? &focus->object : NULL);
        display_lock_hold(&made->object);
    }
    return made;
}

FsResult core_create_device(FsDirect3D direct3d, uint32_t adapter, uint32_t device_type,
                            FsWindow focus_window, uint32_t behavior_flags,
                            FsPresentParameters *parameters, FsDevice *device, Operation *operation)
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
    Host *host = self->object.host;
    if (!display_lock_acquire(host, operation)) {
        return RESULT_PENDING;
    }
    D3dDevice *made = (D3dDevice *)host->display_lock.subject;
    FsResult result = FS_OK;
    if (operation->stage == STAGE_NOT_BEGUN) {
        made = allocate(self, device_type, behavior_flags, focus);
        result = made ? start(made, adapter, parameters) : FS_ERR_OUTOFMEMORY;
        operation->stage = STAGE_TAKE_FOCUS;
    }
    if (result == FS_OK) {
        result = bring_up(made, "CreateDevice", parameters, operation);
    }
    return result == FS_OK ? object_get_handle(&made->object, device)
                           : display_lock_result(host, result, operation);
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

/* In full screen, any window but the device's own is covered while the device has the focus. */
FsResult fs_check_device_state(FsDevice device, FsWindow window)
{
    const D3dDevice *self = d3d_device_find(device);
    const AppWindow *asked = object_find(window, OBJECT_WINDOW);
    if (!self || (window && !asked)) {
        return FS_ERR_INVALIDCALL;
    }
    if (d3d_device_is_lost(self)) {
        return d3d_device_state(self) == FS_ERR_DEVICEHUNG ? FS_ERR_DEVICEHUNG : FS_ERR_DEVICELOST;
    }
    const bool is_own = asked == self->chains[0]->in_window.window;
    return self->full_screen && is_own == d3d_device_is_in_background(self) ? FS_PRESENT_OCCLUDED
                                                                            : FS_OK;
}

static FsResult prepare_reset(D3dDevice *device, FsPresentParameters *parameters)
{
    if (!release_for_reset(device)) {
        return RESULT_PENDING;
    }
    if (object_is_blocked_from_reset(&device->object)) {
        return refuse(device->object.host, "Reset",
                      "release every DEFAULT resource, swap chain and back buffer first");
    }
    const FsResult result = validate_all_heads(device, "Reset", parameters);
    if (result == FS_OK && device_removed_reason(device->gpu) &&
        device_recreate(&device->gpu) != STATUS_SUCCESS) {
        return device->direct3d->ex ? FS_ERR_DEVICEREMOVED : FS_ERR_DRIVERINTERNALERROR;
    }
    device_set_frame_latency(device->gpu, MIN(device->frame_latency, MAX_FRAME_LATENCY));
    return result;
}

/* A Reset that fails for any reason leaves the device in need of another Reset. */
FsResult core_reset(FsDevice device, FsPresentParameters *parameters, Operation *operation)
{
    D3dDevice *self = d3d_device_find(device);
    if (!self || !parameters) {
        return FS_ERR_INVALIDCALL;
    }
    Host *host = self->object.host;
    if (!display_lock_acquire(host, operation)) {
        return RESULT_PENDING;
    }
    if (operation->stage == STAGE_NOT_BEGUN && d3d_device_is_barred(self)) {
        return refuse_with(host, FS_ERR_DEVICELOST, "Reset",
                           "wait until TestCooperativeLevel says DEVICENOTRESET");
    }
    FsResult result = FS_OK;
    if (operation->stage <= STAGE_TAKE_DOWN) {
        result = prepare_reset(self, parameters);
        operation->stage = result == FS_OK ? STAGE_TAKE_FOCUS : STAGE_TAKE_DOWN;
    }
    if (result == FS_OK) {
        result = bring_up(self, "Reset", parameters, operation);
    }
    return display_lock_result(host, result, operation);
}
