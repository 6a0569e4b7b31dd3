#include "driver/compositor/scene.h"

#include "driver/runtime/blt.h"

#define DESKTOP_COLOR UINT32_C(0xff1b2433)

static Rect window_rect(const Window *window)
{
    const AllocationDesc *desc = &window->chain->queue->desc.surface;
    return rect_at(window->position.x, window->position.y, desc->width, desc->height);
}

static Rect visible_rect(const Compositor *compositor, const Window *window)
{
    return rect_intersection(window_rect(window), flip_queue_screen(compositor->display));
}

static bool covers_screen(const Compositor *compositor, const Window *window)
{
    return rect_contains(window_rect(window), flip_queue_screen(compositor->display));
}

const Window *scene_backdrop(const Compositor *compositor)
{
    const Window *backdrop = NULL;
    LIST_FOR_EACH(Window, window, &compositor->windows, link) {
        if (window_has_picture(window) && !window->translucent &&
            covers_screen(compositor, window)) {
            backdrop = window;
        }
    }
    return backdrop;
}

static Status draw_window(const Compositor *compositor, const Window *window, Allocation *target)
{
    const Rect rect = visible_rect(compositor, window);
    if (!window_has_picture(window) || rect_is_empty(rect)) {
        return STATUS_SUCCESS;
    }
    const Point origin = {rect.left - window->position.x, rect.top - window->position.y};
    Allocation *picture = window->chain->queue->current->surface;
    if (window->translucent && format_is_8888(picture->info.desc.format)) {
        return device_blend(compositor->device, target, rect, picture, origin);
    }
    const Rect source = rect_at(origin.x, origin.y, rect_width(rect), rect_height(rect));
    return device_blt(compositor->device, &(BltArgs){picture, source, target, .target_rect = rect});
}

Status scene_draw(const Compositor *compositor, Allocation *target)
{
    Status status = STATUS_SUCCESS;
    const Window *window = scene_backdrop(compositor);
    if (!window) {
        status = device_fill(compositor->device, target, flip_queue_screen(compositor->display),
                             DESKTOP_COLOR);
        window = LIST_FIRST(&compositor->windows, Window, link);
    }
    for (; window && status == STATUS_SUCCESS;
         window = LIST_NEXT(&compositor->windows, window, Window, link)) {
        status = draw_window(compositor, window, target);
    }
    return status;
}

static bool has_rival(const Compositor *compositor, const Window *window)
{
    bool above = false;
    LIST_FOR_EACH(Window, other, &compositor->windows, link) {
        const bool exclusive = other->policy == WINDOW_EXCLUSIVE;
        const bool wins =
            window->policy == WINDOW_EXCLUSIVE ? above && exclusive : above || exclusive;
        if (other != window && wins && !rect_is_empty(visible_rect(compositor, other))) {
            return true;
        }
        above |= other == window;
    }
    return false;
}

const char *scene_direct_flip_refusal(const Compositor *compositor, const Window *window)
{
    if (window->chain->model == SWAP_COPY) {
        return "its swap chain uses the copy model";
    }
    if (window->policy == WINDOW_ALWAYS_COMPOSED) {
        return "its window was set up, or recorded, as composed";
    }
    if (!covers_screen(compositor, window)) {
        return "its window does not cover the screen";
    }
    if (window->translucent) {
        return "its window is translucent";
    }
    if (has_rival(compositor, window)) {
        return "another window is on top of it";
    }
    const AllocationDesc *buffer = &window->chain->queue->desc.surface;
    const AllocationDesc *primary = &compositor->chain->queue->desc.surface;
    return window->policy == WINDOW_EXCLUSIVE
               ? device_check_scanout(buffer, primary)
               : device_check_direct_flip(compositor->device, buffer, primary);
}
