/*
 * The desktop compositor, an ordinary client of the driver with a high priority.
 *
 * Just after each vertical blank it takes the frames that are ready and, if anything changed, draws
 * the whole screen with the blit engine, to be shown at the next one. When one window covers the
 * screen and passes CheckDirectFlipSupport, it hands that window's buffers to the display instead.
 */
#ifndef DRIVER_COMPOSITOR_COMPOSITOR_H
#define DRIVER_COMPOSITOR_COMPOSITOR_H

#include "driver/runtime/swap_chain.h"

typedef enum WindowPolicy {
    WINDOW_MAY_DIRECT_FLIP,
    WINDOW_ALWAYS_COMPOSED,
    WINDOW_EXCLUSIVE, /* it owns the screen, whatever else is open */
} WindowPolicy;

/* The owner fills in the first four, and calls compositor_window_changed() after altering them. */
typedef struct Window {
    SwapChain *chain; /* gives the window its size */
    Point position;
    bool translucent; /* premultiplied; it takes effect with four 8-bit channels */
    WindowPolicy policy;

    ListNode link;
    PathRecord path; /* as last announced */
} Window;

typedef struct Compositor {
    Kernel *kernel;
    FlipQueue *display;
    Device *device;
    SwapChain *chain;
    FlipListener listener;
    Timer wake;

    List windows;   /* bottom first */
    Window *direct; /* the one whose buffers the display has */
    List composing; /* frames in the composition that is on its way */
    bool dirty;
} Compositor;

/* Whatever the result, compositor_fini() follows, after the last window is removed. */
Status compositor_init(Compositor *compositor, Kernel *kernel);
void compositor_fini(Compositor *compositor);

void compositor_add_window(Compositor *compositor, Window *window, bool on_top);
void compositor_remove_window(Compositor *compositor, Window *window);
void compositor_window_changed(Compositor *compositor, const Window *window);

#endif
