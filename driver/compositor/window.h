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

/* The owner fills in the first six, and calls compositor_windows_changed() after altering them. */
typedef struct Window {
    SwapChain *chain;
    Point position;
    bool translucent; /* premultiplied */
    WindowPolicy policy;
    uint32_t width, height; /* to which its frames are stretched; with 0, their own */

    struct Compositor *compositor;
    ListNode link;
    WindowPlan committed, planned;
    Allocation *picture; /* that the plan was made for */
    Region visible;      /* in that plan; it may hold too much */
    PathRecord path;     /* as last announced */
    bool composing;      /* a new frame of it is in the commit */
    bool is_guest;       /* see span.h */
    struct Guest *guests;
} Window;

#endif
