#include "traces/presenter.h"

#include <strings.h>

static const struct {
    const char *name;
    SwapModel model;
    WindowPolicy policy;
    PresentPath toggled;
} paths[PATH_COUNT] = {
    [PATH_AUTO] = {"auto", SWAP_FLIP, WINDOW_MAY_DIRECT_FLIP, PATH_COMPOSED},
    [PATH_COPY] = {"copy", SWAP_COPY, WINDOW_MAY_DIRECT_FLIP, PATH_DIRECT},
    [PATH_COMPOSED] = {"composed", SWAP_FLIP, WINDOW_ALWAYS_COMPOSED, PATH_DIRECT},
    [PATH_DIRECT] = {"direct", SWAP_FLIP, WINDOW_MAY_DIRECT_FLIP, PATH_COMPOSED},
    [PATH_EXCLUSIVE] = {"exclusive", SWAP_FLIP, WINDOW_EXCLUSIVE, PATH_COMPOSED},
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
    const bool overlay = strcasecmp(name, "overlay") == 0;
    return FAIL(error, "%sgive auto, copy, composed, direct or exclusive",
                overlay ? "the display engine has no overlay planes; " : "");
}

PresentPath path_toggled(PresentPath path)
{
    return paths[path].toggled;
}

static SwapChainDesc swap_chain_of(const PresenterDesc *desc)
{
    const PictureDesc *picture = &desc->picture;
    const uint32_t width = rect_width(desc->rect);
    const uint32_t height = rect_height(desc->rect);
    const bool sideways = picture->quarter_turns % 2 == 1;
    const AllocationDesc back = {
        .width = picture->width ? picture->width
                 : sideways     ? height
                                : width,
        .height = picture->height ? picture->height
                  : sideways      ? width
                                  : height,
        .format = picture->format ? picture->format : FORMAT_B8G8R8A8,
    };
    const bool copies = desc->path == PATH_COPY || picture->quarter_turns != 0 ||
                        back.width != width || back.height != height;
    const PixelFormat natural =
        copies && desc->path != PATH_EXCLUSIVE ? FORMAT_B8G8R8A8 : back.format;
    SwapChainDesc chain = {
        paths[desc->path].model,    desc->buffers,     back, picture->quarter_turns,
        USAGE_RENDER_TARGET_OUTPUT, BIND_RENDER_TARGET};
    chain.presented.surface = (AllocationDesc){
        width, height, .format = picture->presented_format ? picture->presented_format : natural};
    return chain;
}

Status presenter_open(Presenter *presenter, Machine *machine, const PresenterDesc *desc)
{
    *presenter = (Presenter){
        .machine = machine,
        .path = desc->path,
        .window = {.position = {desc->rect.left, desc->rect.top},
                   .translucent = desc->translucent,
                   .policy = paths[desc->path].policy},
    };
    const SwapChainDesc chain = swap_chain_of(desc);
    Status status = device_create(&machine->kernel, PRIORITY_APPLICATION, &presenter->device);
    if (status == STATUS_SUCCESS) {
        status = swap_chain_create(presenter->device, &chain, &presenter->window.chain);
    }
    if (status == STATUS_SUCCESS) {
        compositor_add_window(&machine->compositor, &presenter->window, !desc->at_the_back);
    } else {
        presenter_close(presenter);
    }
    return status;
}

void presenter_close(Presenter *presenter)
{
    if (presenter_chain(presenter)) {
        compositor_remove_window(&presenter->machine->compositor, &presenter->window);
    }
    swap_chain_destroy(presenter_chain(presenter));
    device_destroy(presenter->device);
    *presenter = (Presenter){0};
}

void presenter_set_path(Presenter *presenter, PresentPath path)
{
    if (path != presenter->path) {
        presenter->path = path;
        presenter->window.policy = paths[path].policy;
        presenter_chain(presenter)->model = paths[path].model;
        compositor_window_changed(&presenter->machine->compositor, &presenter->window);
    }
}

Status presenter_render(Presenter *presenter, uint64_t gpu_ps, uint64_t scene_ps)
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
    return status == STATUS_SUCCESS ? device_work(presenter->device, target, work) : status;
}

bool workload_check(Machine *machine, Status status, const char *who)
{
    Error error;
    if (!status_check(status, who, &error)) {
        sim_fail(machine_sim(machine), &error);
    }
    return status == STATUS_SUCCESS;
}
