#include "driver/compositor/virtual_desktop.h"

#include "driver/compositor/span.h"

static Rect desktop_rect(const Output *output)
{
    return rect_moved(timing_screen(&output->desktop_mode), output->desktop_position.x,
                      output->desktop_position.y);
}

/* An output moves by as much as the outputs to its left, and above it, have grown or shrunk. */
static Point displaced_position(const VirtualDesktop *desktop, const Output *output)
{
    const Rect own = desktop_rect(output);
    Point position = output->desktop_position;
    for (uint32_t i = 0; i < desktop->output_count; i++) {
        const Rect was = desktop_rect(&desktop->outputs[i]);
        const Rect now = flip_queue_screen(desktop->outputs[i].compositor.display);
        if (was.right <= own.left && was.top < own.bottom && own.top < was.bottom) {
            position.x += now.right - (was.right - was.left);
        } else if (was.bottom <= own.top && was.left < own.right && own.left < was.right) {
            position.y += now.bottom - (was.bottom - was.top);
        }
    }
    return position;
}

static void arrange_outputs(void *context)
{
    VirtualDesktop *desktop = context;
    const Point origin = displaced_position(desktop, &desktop->outputs[0]);
    for (uint32_t i = 0; i < desktop->output_count; i++) {
        const Point position = displaced_position(desktop, &desktop->outputs[i]);
        desktop->outputs[i].position = (Point){position.x - origin.x, position.y - origin.y};
    }
    for (uint32_t i = 0; i < desktop->output_count; i++) {
        compositor_windows_changed(&desktop->outputs[i].compositor);
    }
    event_pulse(&desktop->mode_changed);
}

LinkUse output_link(const Output *output)
{
    const LinkRequest request = link_request(&output->kernel->sim->settings);
    const VideoTiming *mode = &output->compositor.display->mode;
    const LinkUse named = link_use(request, &output->monitor.input, mode);
    const LinkUse least = link_least(request, &output->monitor.input, mode, false);
    return named.kind == OUTPUT_LINK_ANY && least.fits ? least : named;
}

Status virtual_desktop_set_mode(VirtualDesktop *desktop, uint32_t output, const VideoTiming *mode,
                                Operation *operation)
{
    Compositor *compositor = &desktop->outputs[output].compositor;
    Sim *sim = compositor->kernel->sim;
    Error error;
    if (!link_check(&sim->settings, &desktop->outputs[output].monitor, mode, &error)) {
        return REFUSE(sim, STATUS_GRAPHICS_VIDPN_MODALITY_NOT_SUPPORTED, "SetDisplayMode: %s",
                      error.text);
    }
    Status status =
        operation_is_restarted(operation)
            ? STATUS_SUCCESS
            : compositor_begin_mode_change(compositor, mode, (Callback){arrange_outputs, desktop});
    if (status != STATUS_SUCCESS) {
        arrange_outputs(desktop);
        return status;
    }
    status = operation_wait(
        operation, sim,
        &(WaitDesc){!compositor_is_changing_mode(compositor), NEVER_PS, {&desktop->mode_changed}});
    if (status == STATUS_TIMEOUT) {
        return operation ? STATUS_GRAPHICS_GPU_EXCEPTION_ON_DEVICE : STATUS_PENDING;
    }
    return status == STATUS_SUCCESS ? compositor->mode_change.status : status;
}

/* The position is clamped against overflow. One that far out is on no monitor anyway. */
static Point position_on(const Output *output, Point position)
{
    const int32_t far = INT32_MAX / 2;
    return (Point){MIN(MAX(position.x, -far), far) - output->position.x,
                   MIN(MAX(position.y, -far), far) - output->position.y};
}

void virtual_desktop_add_window(VirtualDesktop *desktop, uint32_t output, Window *window,
                                Point position)
{
    Output *home = &desktop->outputs[output];
    window->position = position_on(home, position);
    compositor_add_window(&home->compositor, window, true);
    for (Output *other = desktop->outputs; other < desktop->outputs + desktop->output_count;
         other++) {
        if (other != home) {
            span_add_mirror(window, &other->compositor);
        }
    }
}

void virtual_desktop_move_window(Window *window, Point position)
{
    window->position = position_on(compositor_output(window->compositor), position);
    compositor_windows_changed(window->compositor);
}

void virtual_desktop_remove_window(Window *window)
{
    span_remove_mirrors(window);
    compositor_remove_window(window->compositor, window);
}

void virtual_desktop_close_window(Window *window)
{
    if (window->compositor) {
        virtual_desktop_remove_window(window);
    }
    swap_chain_destroy(window->chain);
    window->chain = NULL;
    window->compositor = NULL;
}
