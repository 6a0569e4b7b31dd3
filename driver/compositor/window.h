/* A window: a swap chain's place on the desktop. */
#ifndef DRIVER_COMPOSITOR_WINDOW_H
#define DRIVER_COMPOSITOR_WINDOW_H

#include "driver/runtime/swap_chain.h"

typedef enum WindowPolicy {
    WINDOW_MAY_DIRECT_FLIP,
    WINDOW_ALWAYS_COMPOSED,
    WINDOW_PREFERS_OVERLAY, /* even when it covers the screen */
    WINDOW_CURSOR,          /* it stays on top, and has the cursor plane if that can show it */
} WindowPolicy;

typedef enum WindowRole {
    ROLE_ABSENT, /* it has no picture yet */
    ROLE_HIDDEN,
    ROLE_COMPOSED,
    ROLE_ON_PLANE,
} WindowRole;

/* How a window gets to the screen. */
typedef struct WindowPlan {
    WindowRole role;
    Rect rect;
    bool opaque;
    const char *refusal; /* why it has no plane, in a static string */
    PlaneGrant grant;
} WindowPlan;

/*
 * The owner sets the members up to `height`, and calls compositor_windows_changed() after a change.
 */
typedef struct Window {
    SwapChain *chain;
    Point position;
    bool translucent; /* its pixels have premultiplied alpha */
    WindowPolicy policy;
    /* The size to which its frames are stretched. With 0 they keep their own size. */
    uint32_t width, height;

    struct Compositor *compositor;
    ListNode link;
    WindowPlan committed, planned;
    Allocation *picture; /* the surface that `planned` was made for */
    Region visible;      /* covers what `planned` leaves visible, and possibly more */
    PathRecord path;     /* as last reported to the probes */
    bool composing;      /* a new frame of it is in the commit */
    bool is_mirror;      /* see span.h */
    struct Mirror *mirrors;
} Window;

#endif
