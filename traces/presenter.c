#include "traces/presenter.h"

#include <strings.h>

#include "sim/pixel/yuv.h"

static const struct {
    const char *name;
    SwapEffect effect;
    WindowPolicy policy;
    PresentPath toggled;
} paths[PATH_COUNT] = {
    [PATH_AUTO] = {"auto", SWAP_FLIP_SEQUENTIAL, WINDOW_MAY_DIRECT_FLIP, PATH_COMPOSED},
    [PATH_COPY] = {"copy", SWAP_SEQUENTIAL, WINDOW_MAY_DIRECT_FLIP, PATH_DIRECT},
    [PATH_COMPOSED] = {"composed", SWAP_FLIP_SEQUENTIAL, WINDOW_ALWAYS_COMPOSED, PATH_DIRECT},
    [PATH_DIRECT] = {"direct", SWAP_FLIP_SEQUENTIAL, WINDOW_MAY_DIRECT_FLIP, PATH_COMPOSED},
    [PATH_OVERLAY] = {"overlay", SWAP_FLIP_SEQUENTIAL, WINDOW_PREFERS_OVERLAY, PATH_COMPOSED},
    [PATH_EXCLUSIVE] = {"exclusive", SWAP_FLIP_SEQUENTIAL, WINDOW_MAY_DIRECT_FLIP, PATH_COMPOSED},
};

const char *path_name(PresentPath path)
{
    return paths[path].name;
}

bool path_parse(const char *name, PresentPath *path, Error *error)
{
    for (*path = 0; *path < PATH_COUNT; ++*path) {
        if (strcasecmp(name, paths[*path].name) == 0) {
            return true;
        }
    }
    return FAIL(error, "give auto, copy, composed, direct, overlay or exclusive");
}

PresentPath path_toggled(PresentPath path)
{
    return paths[path].toggled;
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
    const bool copies = desc->path == PATH_COPY || picture->quarter_turns != 0 ||
                        !allocation_descs_match(&back, &presented);
    if (picture->presented_format || (copies && (yuv || desc->path != PATH_EXCLUSIVE))) {
        presented.format = picture->presented_format ? picture->presented_format : FORMAT_B8G8R8A8;
        presented.yuv_flags = 0;
    }
    return presented;
}

/* Every chain starts in the flip model, so that any path can follow. */
static Status create_chain(Presenter *presenter, const PresenterDesc *desc)
{
    SwapChainDesc chain = {SWAP_FLIP_SEQUENTIAL,
                           desc->buffers,
                           back_buffer_of(desc),
                           desc->picture.quarter_turns,
                           USAGE_RENDER_TARGET_OUTPUT,
                           BIND_RENDER_TARGET,
                           SWAP_CHAIN_WAITABLE | SWAP_CHAIN_ALLOW_TEARING};
    chain.presented.surface = presented_surface_of(desc, chain.back_buffer);
    chain.presented.source = presenter->machine->desktop.outputs[desc->output].head;
    if (desc->path == PATH_COPY) {
        chain.presented.buffer_count = MAX(chain.presented.buffer_count, MIN_SHARED_SURFACES);
    }
    const Status status = swap_chain_create(presenter->device, &chain, &presenter->window.chain);
    return status == STATUS_SUCCESS
               ? swap_chain_set_frame_latency(presenter_chain(presenter), MAX_FRAME_LATENCY)
               : status;
}

Status presenter_open(Presenter *presenter, Machine *machine, const PresenterDesc *desc)
{
    *presenter = (Presenter){
        .machine = machine,
        .window = {.translucent = desc->translucent,
                   .policy = desc->is_cursor ? WINDOW_CURSOR : paths[PATH_AUTO].policy,
                   .width = rect_width(desc->rect),
                   .height = rect_height(desc->rect)},
    };
    const StreamInfo *stream = desc->buffers.stream;
    Status status =
        device_create_in_process(machine->desktop.outputs[desc->output].kernel, desc->priority,
                                 stream ? stream->process_id : 0, &presenter->device);
    if (status == STATUS_SUCCESS) {
        status = create_chain(presenter, desc);
    }
    if (status == STATUS_SUCCESS) {
        Window *window = &presenter->window;
        virtual_desktop_add_window(&machine->desktop, desc->output, window,
                                   (Point){desc->rect.left, desc->rect.top});
        if (desc->at_the_back) {
            compositor_restack_window(window->compositor, window, false);
        }
        presenter_set_path(presenter, desc->path);
    } else {
        presenter_close(presenter);
    }
    return status;
}

void presenter_close(Presenter *presenter)
{
    if (presenter_chain(presenter)) {
        virtual_desktop_remove_window(&presenter->machine->desktop, &presenter->window);
    }
    swap_chain_destroy(presenter_chain(presenter));
    device_destroy(presenter->device);
    *presenter = (Presenter){0};
}

void presenter_set_path(Presenter *presenter, PresentPath path)
{
    SwapChain *chain = presenter_chain(presenter);
    if (path == presenter->path) {
        return;
    }
    presenter->path = path;
    presenter->window.policy = paths[path].policy;
    chain->effect = paths[path].effect;
    /* With nothing to change, resizing cannot fail. */
    swap_chain_set_fullscreen(chain, path == PATH_EXCLUSIVE);
    swap_chain_resize(chain, 0, 0, 0, FORMAT_NONE);
    compositor_windows_changed(presenter->window.compositor);
}

Status presenter_present(Presenter *presenter, PresentArgs args)
{
    SwapChain *chain = presenter_chain(presenter);
    args.never_tear = !(args.flags & PRESENT_ALLOW_TEARING);
    if (chain->fullscreen || args.sync_interval != 0) {
        args.flags &= ~(uint32_t)PRESENT_ALLOW_TEARING;
    }
    args.flags |= PRESENT_DO_NOT_WAIT;
    const Status status = swap_chain_present(chain, &args);
    return status == DXGI_STATUS_OCCLUDED ? STATUS_SUCCESS : status;
}

Status presenter_render(Presenter *presenter, uint64_t gpu_ps, uint64_t scene_ps)
{
    return presenter_render_rows(presenter, SURFACE_MAX_SIDE, gpu_ps, scene_ps);
}

Status presenter_render_rows(Presenter *presenter, uint32_t rows, uint64_t gpu_ps,
                             uint64_t scene_ps)
{
    const PresentQueue *queue = presenter_chain(presenter)->queue;
    const WorkPacket work = {
        .tint = queue->desc.stream ? queue->desc.stream->index : 0,
        .duration_ns = low_dword(gpu_ps / PS_PER_NS),
        .frame = low_dword(queue->presented),
        .scene_us = low_dword(scene_ps / PS_PER_US),
    };
    Allocation *target = NULL;
    const Status status = swap_chain_back_buffer(presenter_chain(presenter), &target);
    return status == STATUS_SUCCESS ? device_work_on_rows(presenter->device, target, rows, work)
                                    : status;
}

bool workload_check(Machine *machine, Status status, const char *who)
{
    Error error;
    if (!status_check(status, who, &error)) {
        sim_fail(machine_sim(machine), &error);
    }
    return status == STATUS_SUCCESS;
}
