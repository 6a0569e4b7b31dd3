/* The rules of D3DPRESENT_PARAMETERS. */
#include "driver/d3d9/chain.h"

enum {
    D3DPRESENT_BACK_BUFFERS_MAX = 3,
    KNOWN_FLAGS = FS_PRESENTFLAG_LOCKABLE_BACKBUFFER | FS_PRESENTFLAG_DISCARD_DEPTHSTENCIL |
                  FS_PRESENTFLAG_DEVICECLIP | FS_PRESENTFLAG_VIDEO,
    EX_FLAGS = FS_PRESENTFLAG_NOAUTOROTATE | FS_PRESENTFLAG_UNPRUNEDMODE,
};

static uint32_t most_back_buffers(uint32_t effect, bool ex)
{
    if (effect == FS_SWAP_COPY) {
        return 1;
    }
    return ex ? MAX_BACK_BUFFERS : D3DPRESENT_BACK_BUFFERS_MAX;
}

static const char *effect_refusal(const FsPresentParameters *given, bool ex)
{
    const uint32_t effect = given->swap_effect;
    if (effect < FS_SWAP_DISCARD || effect > (ex ? FS_SWAP_FLIPEX : FS_SWAP_COPY)) {
        return "there is no such swap effect; OVERLAY and FLIPEX need Direct3D 9Ex";
    }
    if (given->back_buffer_count > most_back_buffers(effect, ex)) {
        return "there are too many back buffers: COPY takes 1, and the others 3, or 30 in 9Ex";
    }
    if (given->multi_sample_type &&
        (effect != FS_SWAP_DISCARD || given->flags & FS_PRESENTFLAG_LOCKABLE_BACKBUFFER)) {
        return "multisampling needs DISCARD, and a back buffer that is not lockable";
    }
    if (effect == FS_SWAP_FLIPEX &&
        given->flags & (FS_PRESENTFLAG_LOCKABLE_BACKBUFFER | FS_PRESENTFLAG_DEVICECLIP)) {
        return "FLIPEX takes neither LOCKABLE_BACKBUFFER nor DEVICECLIP";
    }
    return given->flags & ~(uint32_t)(KNOWN_FLAGS | (ex ? EX_FLAGS : 0)) ? "a flag is unknown"
                                                                         : NULL;
}

static const char *timing_refusal(const FsPresentParameters *given)
{
    const uint32_t interval = given->presentation_interval;
    const uint32_t longest = given->windowed ? FS_INTERVAL_ONE : FS_INTERVAL_FOUR;
    if (interval != FS_INTERVAL_IMMEDIATE && (interval > longest || interval & (interval - 1))) {
        return "there is no such interval; TWO to FOUR need full screen";
    }
    return given->windowed && given->full_screen_refresh_rate_hz ? "a window has no refresh rate"
                                                                 : NULL;
}

static const char *surface_refusal(const FsPresentParameters *given, const Output *output, bool ex,
                                   Error *cause)
{
    const D3dFormat *format = d3d_format(given->back_buffer_format, ex);
    const D3dFormat *depth = d3d_format(given->auto_depth_stencil_format, ex);
    if (!given->windowed &&
        !output_find_mode(output, given->back_buffer_width, given->back_buffer_height,
                          given->full_screen_refresh_rate_hz)) {
        return output_link_refuses(output, given->back_buffer_width, given->back_buffer_height,
                                   given->full_screen_refresh_rate_hz, cause)
                   ? cause->text
                   : "full screen needs a mode that EnumAdapterModes lists";
    }
    if (MAX(given->back_buffer_width, given->back_buffer_height) > SURFACE_MAX_SIDE) {
        return "the back buffer is larger than the hardware can address";
    }
    if (!d3d_format_is_back_buffer(format)) {
        return "that is no back buffer's format, and full screen must name one";
    }
    if (!given->enable_auto_depth_stencil) {
        return NULL;
    }
    if (!d3d_format_is_depth(depth)) {
        return "the automatic depth surface needs a depth format";
    }
    return given->flags & FS_PRESENTFLAG_DISCARD_DEPTHSTENCIL && !format_is_tiled(depth->hardware)
               ? "a lockable depth format cannot be discarded"
               : NULL;
}

/* Returns why the adapter cannot support parameters that are otherwise valid, or NULL if it can. */
static const char *adapter_refusal(const FsPresentParameters *given)
{
    const D3dFormat *format = d3d_format(given->back_buffer_format, true);
    const D3dFormat *depth = given->enable_auto_depth_stencil
                                 ? d3d_format(given->auto_depth_stencil_format, true)
                                 : NULL;
    if (given->swap_effect == FS_SWAP_OVERLAY) {
        return "the driver has no OVERLAY effect";
    }
    if (depth && !d3d_format_is_depth_target(depth)) {
        return "the adapter cannot draw on that depth format";
    }
    return !d3d_quality_levels(format, given->multi_sample_type) ||
                   (depth && !d3d_quality_levels(depth, given->multi_sample_type))
               ? "the adapter lacks that multisampling"
               : NULL;
}

AppWindow *parameters_window(const D3dDevice *device, const FsPresentParameters *parameters)
{
    return parameters->device_window ? object_find(parameters->device_window, OBJECT_WINDOW)
                                     : device->focus_window;
}

FsResult parameters_validate(const D3dDevice *device, uint32_t head, const char *call,
                             FsPresentParameters *parameters)
{
    const Host *host = device->object.host;
    const Output *output = d3d_device_output(device, head);
    const AppWindow *window = parameters_window(device, parameters);
    if (!window || window->object.host != host ||
        (!parameters->windowed && !device->focus_window)) {
        return refuse(host, call,
                      "give a window of this machine, and in full screen a focus window");
    }
    FsPresentParameters settled = *parameters;
    if (settled.windowed) {
        settled.back_buffer_width =
            settled.back_buffer_width ? settled.back_buffer_width : rect_width(window->rect);
        settled.back_buffer_height =
            settled.back_buffer_height ? settled.back_buffer_height : rect_height(window->rect);
        settled.back_buffer_format =
            settled.back_buffer_format ? settled.back_buffer_format : FS_FORMAT_X8R8G8B8;
    }
    settled.back_buffer_count = MAX(settled.back_buffer_count, 1);
    Error cause;
    const char *why = effect_refusal(&settled, device->direct3d->ex);
    why = why ? why : timing_refusal(&settled);
    why = why ? why : surface_refusal(&settled, output, device->direct3d->ex, &cause);
    if (why) {
        parameters->back_buffer_count =
            MIN(parameters->back_buffer_count,
                most_back_buffers(settled.swap_effect, device->direct3d->ex));
        return refuse(host, call, why);
    }
    if (adapter_refusal(&settled)) {
        return refuse_with(host, FS_ERR_NOTAVAILABLE, call, adapter_refusal(&settled));
    }
    if (settled.multi_sample_quality >=
        d3d_quality_levels(d3d_format(settled.back_buffer_format, true),
                           settled.multi_sample_type)) {
        return refuse(host, call, "the multisampling has no such quality");
    }
    *parameters = settled;
    return FS_OK;
}
