/*
 * The monitors of every card, laid side by side. Each has a compositor that runs on its own clock.
 * A window is paced by the monitor that its swap chain was made for, and the others that it reaches
 * onto compose their part of it.
 */
#ifndef DRIVER_COMPOSITOR_VIRTUAL_DESKTOP_H
#define DRIVER_COMPOSITOR_VIRTUAL_DESKTOP_H

#include "driver/compositor/compositor.h"
#include "sim/output_link.h"

typedef struct Output {
    Kernel *kernel; /* of the card that drives it */
    uint32_t card, head;
    Point position;         /* of its top left corner; the first output's is the origin */
    Point desktop_position; /* `position` while every output is in its desktop mode */
    VideoTiming desktop_mode;
    MonitorInfo monitor;
    Compositor compositor; /* its `display` has the mode that is set now */
} Output;

typedef struct VirtualDesktop {
    Output outputs[MAX_OUTPUTS];
    uint32_t output_count;
    Event mode_changed;
} VirtualDesktop;

static inline const Output *compositor_output(const Compositor *compositor)
{
    return CONTAINER_OF(compositor, Output, compositor);
}

/* The output's rectangle on the desktop, in the mode that is set now. */
static inline Rect output_rect(const Output *output)
{
    return rect_moved(flip_queue_screen(output->compositor.display), output->position.x,
                      output->position.y);
}

/* The link in the mode that is set now: the named one, or else the least DisplayPort link. */
LinkUse output_link(const Output *output);

/*
 * Waits until the new mode runs. A refusal leaves the old one. The outputs to the right and below
 * move to make room or close the gap, and windows move with the output that paces them. The change
 * goes on if the operation is reset. With NULL for that, STATUS_PENDING says that it is under way.
 */
Status virtual_desktop_set_mode(VirtualDesktop *desktop, uint32_t output, const VideoTiming *mode,
                                Operation *operation);

/*
 * Positions are the virtual desktop's. The window's swap chain was made for that output: on its
 * kernel, with `presented.source` set to its head. A full-screen chain covers that output alone.
 */
void virtual_desktop_add_window(VirtualDesktop *desktop, uint32_t output, Window *window,
                                Point position);
void virtual_desktop_move_window(Window *window, Point position);
void virtual_desktop_remove_window(Window *window);

/* Removes a window if it was added, and destroys its swap chain if it has one. */
void virtual_desktop_close_window(Window *window);

#endif
