#include "workloads/scenario/presenter.h"

#include "sim/pixel/yuv.h"

const Choice dxgi_swap_effect_choices[] = {
    {"auto", SWAP_EFFECT_AUTO},
    {"discard", SWAP_DISCARD},
    {"sequential", SWAP_SEQUENTIAL},
    {"flip-sequential", SWAP_FLIP_SEQUENTIAL},
    {"flip-discard", SWAP_FLIP_DISCARD},
    {"DXGI_SWAP_EFFECT_DISCARD", SWAP_DISCARD},
    {"DXGI_SWAP_EFFECT_SEQUENTIAL", SWAP_SEQUENTIAL},
    {"DXGI_SWAP_EFFECT_FLIP_SEQUENTIAL", SWAP_FLIP_SEQUENTIAL},
    {"DXGI_SWAP_EFFECT_FLIP_DISCARD", SWAP_FLIP_DISCARD},
    {0},
};

bool path_copies(PresentPath path, uint32_t swap_effect)
{
    if (path == PATH_AUTO || path == PATH_EXCLUSIVE) {
        return swap_effect == SWAP_DISCARD || swap_effect == SWAP_SEQUENTIAL;
    }
    return path == PATH_COPY;
}

WindowPath window_path_of(PresentPath path, uint32_t swap_effect)
{
    const WindowPolicy policy =
        path == PATH_OVERLAY ? WINDOW_PREFERS_OVERLAY : WINDOW_MAY_DIRECT_FLIP;
    return (WindowPath){path == PATH_COMPOSED ? WINDOW_ALWAYS_COMPOSED : policy,
                        path_copies(path, swap_effect), path == PATH_EXCLUSIVE};
}

DriverModes driver_modes_of(const ApplicationConfig *config)
{
    return (DriverModes){config->low_latency, config->frame_generation,
                         to_ps(config->generation_ms, PS_PER_MS)};
}

static AllocationDesc back_buffer_of(const PresenterDesc *desc)
{
    const PictureDesc *picture = &desc->picture;
    const Size window = {rect_width(desc->rect), rect_height(desc->rect)};
    const Size turned = picture->quarter_turns % 2 ? (Size){window.height, window.width} : window;
    const Size size = picture->size.width ? picture->size : turned;
    if (format_is_yuv(picture->format)) {
        return (AllocationDesc){low_dword(align_up(size.width, 2)),
                                low_dword(align_up(size.height, 2)), picture->format,
                                .yuv_flags = YUV_NOMINAL_RANGE | YUV_BT709};
    }
    return (AllocationDesc){size.width, size.height,
                            .format = picture->format ? picture->format : FORMAT_B8G8R8A8};
}

static AllocationDesc presented_surface_of(const PresenterDesc *desc, AllocationDesc back)
{
    const PictureDesc *picture = &desc->picture;
    const bool yuv = format_is_yuv(back.format);
    const bool stretches = !(picture->scaled_late || yuv) || picture->quarter_turns != 0;
    AllocationDesc presented = back;
    if (stretches) {
        presented.width = rect_width(desc->rect);
        presented.height = rect_height(desc->rect);
    }
    const bool copies =
        (desc->path != PATH_EXCLUSIVE && path_copies(desc->path, desc->swap_effect)) ||
        picture->quarter_turns != 0 || !allocation_descs_match(&back, &presented);
    if (picture->presented_format || (copies && (yuv || desc->path != PATH_EXCLUSIVE))) {
        presented.format = picture->presented_format ? picture->presented_format : FORMAT_B8G8R8A8;
        presented.yuv_flags = 0;
    }
    return presented;
}

/* Every chain starts in the flip model, so that any path can follow. */
static Status create_chain(Presenter *presenter, const PresenterDesc *desc)
{
    const bool keeps_contents =
        desc->swap_effect == SWAP_SEQUENTIAL || desc->swap_effect == SWAP_FLIP_SEQUENTIAL;
    SwapChainDesc chain = {swap_effect_of(false, keeps_contents),
                           desc->buffers,
                           back_buffer_of(desc),
                           desc->picture.quarter_turns,
                           USAGE_RENDER_TARGET_OUTPUT,
                           BIND_RENDER_TARGET,
                           SWAP_CHAIN_WAITABLE | SWAP_CHAIN_ALLOW_TEARING,
                           desc->is_cursor ? 1 : desc->picture.compression};
    chain.presented.surface = presented_surface_of(desc, chain.back_buffer);
    chain.presented.source = presenter->machine->desktop.outputs[desc->output].head;
    if (path_copies(desc->path, desc->swap_effect)) {
        chain.presented.buffer_count = MAX(chain.presented.buffer_count, MIN_SHARED_SURFACES);
    }
    return swap_chain_create(presenter->device, &chain, &presenter->window.chain);
}

Status presenter_open_window(Presenter *presenter, const PresenterDesc *desc)
{
    Window *window = &presenter->window;
    *window = (Window){.translucent = desc->translucent,
                       .policy = desc->is_cursor ? WINDOW_CURSOR : WINDOW_MAY_DIRECT_FLIP,
                       .width = rect_width(desc->rect),
                       .height = rect_height(desc->rect)};
    presenter->path = PATH_COUNT; /* none yet */
    presenter->swap_effect = desc->swap_effect;
    const Status status = create_chain(presenter, desc);
    if (status != STATUS_SUCCESS) {
        return status;
    }
    virtual_desktop_add_window(&presenter->machine->desktop, desc->output, window,
                               (Point){desc->rect.left, desc->rect.top});
    if (desc->at_the_back) {
        compositor_restack_window(window->compositor, window, false);
    }
    presenter_set_path(presenter, desc->path);
    return STATUS_SUCCESS;
}

void presenter_close(Presenter *presenter)
{
    virtual_desktop_close_window(&presenter->window);
    device_destroy(presenter->device);
    *presenter = (Presenter){.machine = presenter->machine};
}

void presenter_set_path(Presenter *presenter, PresentPath path)
{
    if (path == presenter->path || presenter->window.policy == WINDOW_CURSOR) {
        return;
    }
    presenter->path = path;
    window_set_path(&presenter->window, window_path_of(path, presenter->swap_effect));
    swap_chain_adopt_path(presenter_chain(presenter));
}

Status presenter_present(Presenter *presenter, PresentArgs args, Operation *operation)
{
    SwapChain *chain = presenter_chain(presenter);
    if (presenter->swap_effect == SWAP_EFFECT_AUTO &&
        (args.dirty_count > 0 || args.flags & PRESENT_DO_NOT_SEQUENCE)) {
        chain->effect = swap_effect_of(!swap_effect_flips(chain->effect), true);
        swap_chain_adopt_path(chain);
    }
    if (!(swap_chain_allowed_flags(chain, args.sync_interval) & PRESENT_ALLOW_TEARING)) {
        args.flags &= ~(uint32_t)PRESENT_ALLOW_TEARING;
    }
    const Status status = swap_chain_present(chain, &args, operation);
    return status == DXGI_STATUS_OCCLUDED ? STATUS_SUCCESS : status;
}
