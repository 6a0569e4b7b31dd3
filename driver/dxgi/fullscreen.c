/* Exclusive full screen, and the gamma curve that goes with it. */
#include <math.h>
#include <stdlib.h>

#include "driver/dxgi/chain.h"

enum {
    GAMMA_POINTS = 256, /* the entries of the miniport's ramp */
    GAMMA_TOP_LEVEL = GAMMA_POINTS - 1,
};

static const Output *output_of(const DxgiChain *chain)
{
    return &chain->object.host->desktop->outputs[chain->in_window.output];
}

static Status switch_state(DxgiChain *chain, bool fullscreen)
{
    const Status status = swap_chain_set_fullscreen(runtime_chain(chain), fullscreen);
    if (fullscreen != chain->in_window.path.is_exclusive) {
        chain->in_window.path.is_exclusive = fullscreen;
        dxgi_chain_end_gamma(chain);
        dxgi_chain_follow_path(chain);
        window_chain_place(&chain->in_window);
    }
    return status;
}

static bool follow_focus(Object *object)
{
    DxgiChain *self = (DxgiChain *)object;
    const AppWindow *focus = (const AppWindow *)object->host->focus;
    if (focus && focus != self->in_window.window &&
        rects_meet(focus->rect, output_rect(output_of(self)))) {
        switch_state(self, false);
    }
    return true;
}

/* A Direct3D 9 device that sets the monitor's mode takes it from any DXGI chain. */
static bool follow_owner(Object *object)
{
    DxgiChain *self = (DxgiChain *)object;
    LIST_FOR_EACH(DisplayClient, other, &object->host->display_clients, link) {
        if (other->ops->owns_output &&
            other->ops->owns_output(other->object, self->in_window.output)) {
            switch_state(self, false);
        }
    }
    return true;
}

const DisplayClientOps dxgi_display_ops = {follow_focus, .follow_owner = follow_owner};

/* NULL if the chain may enter full screen; else why not. */
static const char *entry_refusal(const DxgiChain *chain, uint32_t output)
{
    const Host *host = chain->object.host;
    LIST_FOR_EACH(WindowChain, other, &host->window_chains, link) {
        if (window_chain_is_full_screen(other) && other->output == output) {
            return "another swap chain has the monitor in full screen";
        }
    }
    return host->focus == &chain->in_window.window->object
               ? NULL
               : "its window lacks the focus; call fs_window_focus() first";
}

/* It takes the monitor that its window is on now. */
static FsResult enter(DxgiChain *chain)
{
    const uint32_t output = dxgi_output_for(chain->device, chain->in_window.window);
    const char *why = entry_refusal(chain, output);
    if (why) {
        return refuse_with(chain->object.host, FS_DXGI_ERROR_NOT_CURRENTLY_AVAILABLE,
                           "SetFullscreenState", why);
    }
    const Status status =
        output == chain->in_window.output ? STATUS_SUCCESS : dxgi_chain_move(chain, output);
    return status == STATUS_SUCCESS ? switch_state(chain, true) : status;
}

FsResult core_dxgi_set_fullscreen_state(FsDxgiSwapChain chain, bool fullscreen)
{
    DxgiChain *self = dxgi_chain_find(chain);
    if (!self) {
        return FS_ERR_INVALIDCALL;
    }
    if (fullscreen && device_removed_reason(self->device->gpu)) {
        return FS_DXGI_ERROR_DEVICE_REMOVED;
    }
    return fullscreen && !self->in_window.path.is_exclusive ? enter(self)
                                                            : switch_state(self, fullscreen);
}

FsResult fs_dxgi_get_fullscreen_state(FsDxgiSwapChain chain, bool *fullscreen)
{
    const DxgiChain *self = dxgi_chain_find(chain);
    if (!self || !fullscreen) {
        return FS_ERR_INVALIDCALL;
    }
    *fullscreen = self->in_window.path.is_exclusive;
    return FS_OK;
}

static FsResult check_gamma_call(const DxgiChain *chain, const void *argument, const char *call)
{
    if (!chain || !argument) {
        return FS_ERR_INVALIDCALL;
    }
    return chain->in_window.path.is_exclusive
               ? FS_OK
               : refuse_with(chain->object.host, FS_DXGI_ERROR_INVALID_CALL, call,
                             "gamma belongs to a swap chain only in full screen");
}

static void set_ramp(const DxgiChain *chain, const uint32_t *ramp)
{
    miniport_set_gamma_ramp(&output_of(chain)->kernel->miniport, output_of(chain)->head, ramp);
}

void dxgi_chain_end_gamma(DxgiChain *chain)
{
    if (chain->gamma) {
        set_ramp(chain, NULL);
        free(chain->gamma);
        chain->gamma = NULL;
    }
}

/* It clamps to the range from 0 to 1, with NaN as 0. */
static uint32_t level_of(float value)
{
    return (uint32_t)lroundf(fminf(fmaxf(value, 0), 1) * GAMMA_TOP_LEVEL);
}

static float position_of(size_t point)
{
    return (float)point / GAMMA_TOP_LEVEL;
}

FsResult core_dxgi_set_gamma_control(FsDxgiSwapChain chain, const FsDxgiGammaControl *control)
{
    DxgiChain *self = dxgi_chain_find(chain);
    const FsResult result = check_gamma_call(self, control, "SetGammaControl");
    if (result != FS_OK) {
        return result;
    }
    self->gamma = self->gamma ? self->gamma : malloc(sizeof *self->gamma);
    if (!self->gamma) {
        return FS_ERR_OUTOFMEMORY;
    }
    *self->gamma = *control;
    uint32_t ramp[GAMMA_POINTS];
    for (size_t i = 0; i < GAMMA_POINTS; i++) {
        const FsDxgiRgb point = control->gamma_curve[i];
        ramp[i] = level_of(point.red) << 16 | level_of(point.green) << 8 | level_of(point.blue);
    }
    set_ramp(self, ramp);
    return FS_OK;
}

FsResult fs_dxgi_get_gamma_control(FsDxgiSwapChain chain, FsDxgiGammaControl *control)
{
    const DxgiChain *self = dxgi_chain_find(chain);
    const FsResult result = check_gamma_call(self, control, "GetGammaControl");
    if (result == FS_OK && self->gamma) {
        *control = *self->gamma;
    } else if (result == FS_OK) {
        *control = (FsDxgiGammaControl){.scale = {1, 1, 1}};
        for (size_t i = 0; i < GAMMA_POINTS; i++) {
            control->gamma_curve[i] = (FsDxgiRgb){position_of(i), position_of(i), position_of(i)};
        }
    }
    return result;
}

FsResult fs_dxgi_get_gamma_control_capabilities(FsDxgiSwapChain chain,
                                                FsDxgiGammaControlCapabilities *capabilities)
{
    const FsResult result =
        check_gamma_call(dxgi_chain_find(chain), capabilities, "GetGammaControlCapabilities");
    if (result == FS_OK) {
        *capabilities = (FsDxgiGammaControlCapabilities){.max_converted_value = 1,
                                                         .num_gamma_control_points = GAMMA_POINTS};
        for (size_t i = 0; i < GAMMA_POINTS; i++) {
            capabilities->control_point_positions[i] = position_of(i);
        }
    }
    return result;
}
