/* Creating and resizing a swap chain, and its buffers. */
#include "driver/dxgi/chain.h"

#include <stdlib.h>

#include "driver/kmt/formats.h"
#include "sim/pixel/yuv.h"

/* No mode is switched and no monitor is rotated, so these flags ask for nothing. */
#define IGNORED_FLAGS \
    ((uint32_t)(FS_DXGI_SWAP_CHAIN_FLAG_NONPREROTATED | FS_DXGI_SWAP_CHAIN_FLAG_ALLOW_MODE_SWITCH))

#define UNKNOWN_FORMAT_TEXT "the hardware has no such format; give an FS_DXGI_FORMAT"

/*
 * Whatever a what-if says, a lone buffer whose contents must be kept cannot be flipped, and video
 * has no copy model.
 */
void dxgi_chain_follow_path(DxgiChain *chain)
{
    const bool must_copy =
        chain->desc.swap_effect == FS_DXGI_SWAP_EFFECT_SEQUENTIAL && chain->desc.buffer_count == 1;
    const bool must_flip = format_is_yuv(runtime_chain(chain)->back_buffer.format);
    window_chain_follow_path(&chain->in_window,
                             must_copy ||
                                 (window_chain_path(&chain->in_window).copies && !must_flip));
}

static void destroy(Object *object)
{
    DxgiChain *self = (DxgiChain *)object;
    dxgi_chain_end_gamma(self);
    list_remove(&self->display_client.link);
    window_chain_fini(&self->in_window);
    object_drop_hold(&self->device->object);
    free(self);
}

/* The runtime checks the members that it knows. This gives NULL if the others are good. */
static const char *desc_refusal(const FsDxgiSwapChainDesc1 *desc)
{
    if (format_from_dxgi(desc->format) == FORMAT_NONE) {
        return UNKNOWN_FORMAT_TEXT;
    }
    if (desc->stereo) {
        return "the display has no stereo";
    }
    if (desc->sample_desc.count == 0 || desc->sample_desc.quality != 0) {
        return "give a sample count of 1 or more, and a quality of 0";
    }
    if (desc->scaling > FS_DXGI_SCALING_ASPECT_RATIO_STRETCH) {
        return "there is no such scaling";
    }
    if (desc->alpha_mode == FS_DXGI_ALPHA_MODE_STRAIGHT ||
        desc->alpha_mode > FS_DXGI_ALPHA_MODE_IGNORE) {
        return "alpha must be premultiplied, or else ignored";
    }
    const bool needs_flip_model = desc->scaling != FS_DXGI_SCALING_STRETCH ||
                                  desc->alpha_mode == FS_DXGI_ALPHA_MODE_PREMULTIPLIED;
    return needs_flip_model && !swap_effect_flips((SwapEffect)desc->swap_effect)
               ? "the copy model always stretches, and is always opaque"
               : NULL;
}

static bool has_flip_chain(const AppWindow *window)
{
    bool found = false;
    LIST_FOR_EACH(WindowChain, other, &window->object.host->window_chains, link) {
        found |= other->window == window && other->object->kind == OBJECT_DXGI_SWAP_CHAIN &&
                 !other->path.copies;
    }
    return found;
}

uint32_t dxgi_output_for(const KmtDevice *device, const AppWindow *window)
{
    const VirtualDesktop *desktop = device->object.host->desktop;
    uint32_t best = device->adapter;
    uint64_t most_pixels = 0;
    for (uint32_t i = 0; i < desktop->output_count; i++) {
        const Rect part = rect_intersection(window->rect, output_rect(&desktop->outputs[i]));
        const uint64_t pixels =
            rect_is_empty(part) ? 0 : (uint64_t)rect_width(part) * rect_height(part);
        if (desktop->outputs[i].kernel == device->gpu->kernel && pixels > most_pixels) {
            most_pixels = pixels;
            best = i;
        }
    }
    return best;
}

/* A side of 0 is the window's, or in full screen the monitor's. */
static Size buffer_size(const DxgiChain *chain, uint32_t width, uint32_t height)
{
    const Rect rect = window_chain_rect(&chain->in_window);
    return (Size){width ? width : rect_width(rect), height ? height : rect_height(rect)};
}

static SwapChainDesc runtime_desc(const DxgiChain *chain, uint32_t bind_flags)
{
    const FsDxgiSwapChainDesc1 *desc = &chain->desc;
    const Size size = buffer_size(chain, desc->width, desc->height);
    const PixelFormat format = format_from_dxgi(desc->format);
    const AllocationDesc buffer = {
        size.width, size.height, format, .samples = desc->sample_desc.count,
        .yuv_flags = format_is_yuv(format) ? YUV_NOMINAL_RANGE | YUV_BT709 : 0};
    /* A flip chain that a what-if makes copy needs as many shared surfaces as any other. */
    const bool is_made_to_copy =
        window_chain_path(&chain->in_window).copies && !chain->in_window.path.copies;
    return (SwapChainDesc){
        (SwapEffect)desc->swap_effect,
        {buffer, desc->buffer_count, .buffer_limit = is_made_to_copy ? MIN_SHARED_SURFACES : 0},
        .usage = desc->buffer_usage,
        .bind_flags = bind_flags,
        .flags = desc->flags & ~IGNORED_FLAGS};
}

/* Copies into the description what the runtime's buffers now are. */
static void note_buffers(DxgiChain *chain)
{
    const SwapChain *runtime = runtime_chain(chain);
    chain->desc.width = runtime->back_buffer.width;
    chain->desc.height = runtime->back_buffer.height;
    chain->desc.format = format_to_dxgi(runtime->back_buffer.format);
    chain->desc.buffer_count = runtime->buffer_count;
}

static DxgiChain *allocate(KmtDevice *device, AppWindow *window, const FsDxgiSwapChainDesc1 *desc)
{
    Host *host = device->object.host;
    DxgiChain *made = malloc(sizeof *made);
    if (made) {
        *made = (DxgiChain){
            {OBJECT_DXGI_SWAP_CHAIN, host, .destroy = destroy},
            device,
            *desc,
            {&made->object, window, &device->caller, dxgi_output_for(device, window),
             .path.copies = !swap_effect_flips((SwapEffect)desc->swap_effect),
             .on_desktop = {.translucent = desc->alpha_mode == FS_DXGI_ALPHA_MODE_PREMULTIPLIED,
                            .scaling = (WindowScaling)desc->scaling}},
            .display_client = {.ops = &dxgi_display_ops, &made->object}};
        window_chain_init(&made->in_window);
        list_append(&host->display_clients, &made->display_client.link);
        object_hold(&device->object);
    }
    return made;
}

FsResult core_dxgi_create_swap_chain(FsKmtDevice device, FsWindow window,
                                     const FsDxgiSwapChainDesc1 *desc, uint32_t bind_flags,
                                     FsDxgiSwapChain *chain)
{
    KmtDevice *owner = kmt_device_find(device);
    AppWindow *home = object_find(window, OBJECT_WINDOW);
    if (chain) {
        *chain = 0;
    }
    if (!owner || !home || home->object.host != owner->object.host || !desc || !chain) {
        return FS_ERR_INVALIDCALL;
    }
    const Host *host = owner->object.host;
    if (device_removed_reason(owner->gpu)) {
        return FS_DXGI_ERROR_DEVICE_REMOVED;
    }
    if (desc_refusal(desc)) {
        return refuse_with(host, FS_DXGI_ERROR_INVALID_CALL, "CreateSwapChain", desc_refusal(desc));
    }
    if (has_flip_chain(home)) {
        return refuse_with(host, FS_E_ACCESSDENIED, "CreateSwapChain",
                           "the window has a flip chain; release that, and its buffers, first");
    }
    DxgiChain *made = allocate(owner, home, desc);
    if (!made) {
        return FS_ERR_OUTOFMEMORY;
    }
    const Status status =
        window_chain_open(&made->in_window, owner->gpu, runtime_desc(made, bind_flags), "DXGI");
    if (status != STATUS_SUCCESS) {
        destroy(&made->object);
        return status;
    }
    note_buffers(made);
    window_chain_show(&made->in_window);
    dxgi_chain_follow_path(made);
    return object_get_handle(&made->object, chain);
}

Status dxgi_chain_move(DxgiChain *chain, uint32_t output)
{
    const uint32_t buffers_held = runtime_chain(chain)->buffers_held;
    const Status status = window_chain_move(&chain->in_window, output, runtime_desc(chain, 0));
    if (status == STATUS_SUCCESS) {
        runtime_chain(chain)->buffers_held = buffers_held;
        chain->waitable.event = &runtime_chain(chain)->queue->has_room;
    }
    return status;
}

FsResult fs_dxgi_get_desc1(FsDxgiSwapChain chain, FsDxgiSwapChainDesc1 *desc)
{
    const DxgiChain *self = dxgi_chain_find(chain);
    if (!self || !desc) {
        return FS_ERR_INVALIDCALL;
    }
    *desc = self->desc;
    return FS_OK;
}

FsResult core_dxgi_resize_buffers(FsDxgiSwapChain chain, uint32_t buffer_count, uint32_t width,
                                  uint32_t height, FsDxgiFormat format, uint32_t flags,
                                  Operation *operation)
{
    DxgiChain *self = dxgi_chain_find(chain);
    if (!self) {
        return FS_ERR_INVALIDCALL;
    }
    if ((flags ^ self->desc.flags) & ~IGNORED_FLAGS) {
        return refuse_with(self->object.host, FS_E_INVALIDARG, "ResizeBuffers",
                           "give the flags with which the swap chain was created");
    }
    if (format && format_from_dxgi(format) == FORMAT_NONE) {
        return refuse_with(self->object.host, FS_DXGI_ERROR_INVALID_CALL, "ResizeBuffers",
                           UNKNOWN_FORMAT_TEXT);
    }
    const Size size = buffer_size(self, width, height);
    const Status status = swap_chain_resize(runtime_chain(self), buffer_count, size.width,
                                            size.height, format_from_dxgi(format), operation);
    if (status == STATUS_SUCCESS) {
        self->desc.flags = flags;
        note_buffers(self);
        dxgi_chain_follow_path(self);
    }
    return status;
}

/* The swap chain keeps the allocation alive until its next Present or resize. */
static Status lend_buffer(KmtAllocation *allocation, Allocation **lent)
{
    const DxgiBuffer *buffer = (DxgiBuffer *)allocation;
    SwapChain *runtime = runtime_chain(buffer->chain);
    const Status status =
        swap_chain_get_buffer(runtime, (uint32_t)(buffer - buffer->chain->buffers), lent);
    if (status == STATUS_SUCCESS) {
        swap_chain_release_buffer(runtime, *lent);
    }
    return status;
}

static void release_buffer(Object *object)
{
    const DxgiBuffer *buffer = (DxgiBuffer *)object;
    swap_chain_release_buffer(runtime_chain(buffer->chain), buffer->held);
    object_drop_hold(&buffer->chain->object);
}

FsResult core_dxgi_get_buffer(FsDxgiSwapChain chain, uint32_t index, FsAllocation *buffer)
{
    DxgiChain *self = dxgi_chain_find(chain);
    if (!self || !buffer) {
        return FS_ERR_INVALIDCALL;
    }
    *buffer = 0;
    if (index >= MAX_BUFFERS || self->buffers[index].allocation.object.holds == 0) {
        Allocation *held = NULL;
        const Status status = swap_chain_get_buffer(runtime_chain(self), index, &held);
        if (status != STATUS_SUCCESS) {
            return status;
        }
        const Object object = {OBJECT_ALLOCATION, self->object.host, .destroy = release_buffer};
        self->buffers[index] =
            (DxgiBuffer){{object, self->device, held->info, .get_buffer = lend_buffer}, self, held};
        object_hold(&self->object);
    }
    return object_get_handle(&self->buffers[index].allocation.object, buffer);
}

FsResult fs_dxgi_check_format_support(FsKmtDevice device, FsDxgiFormat format, uint32_t *support)
{
    static const struct {
        uint32_t hardware, dxgi;
    } bits[] = {
        {0, FS_DXGI_FORMAT_SUPPORT_TEXTURE2D},
        {SUPPORT_RENDER_TARGET, FS_DXGI_FORMAT_SUPPORT_RENDER_TARGET},
        {SUPPORT_DEPTH_STENCIL, FS_DXGI_FORMAT_SUPPORT_DEPTH_STENCIL},
        {SUPPORT_LOCKABLE, FS_DXGI_FORMAT_SUPPORT_CPU_LOCKABLE},
        {SUPPORT_DISPLAY, FS_DXGI_FORMAT_SUPPORT_DISPLAY},
        {SUPPORT_VIDEO, FS_DXGI_FORMAT_SUPPORT_DISPLAY | FS_DXGI_FORMAT_SUPPORT_DECODER_OUTPUT},
    };
    if (!kmt_device_find(device) || !support) {
        return FS_ERR_INVALIDCALL;
    }
    *support = 0;
    for (size_t i = 0; i < COUNT_OF(bits); i++) {
        *support |= format_supports(format_from_dxgi(format), bits[i].hardware) ? bits[i].dxgi : 0;
    }
    return *support ? FS_OK : FS_DXGI_ERROR_UNSUPPORTED;
}
