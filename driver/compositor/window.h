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

/* The conditions for a presentation path. The compositor may still refuse the window a plane. */
typedef struct WindowPath {
    WindowPolicy policy;
    bool copies; /* its swap chain uses the copy model */
    bool is_exclusive;
} WindowPath;

/* DXGI_SCALING: how a frame is fitted to a window of another size. */
typedef enum WindowScaling {
    SCALING_STRETCH,
    SCALING_NONE, /* at the top left corner, and cropped */
    SCALING_ASPECT_RATIO_STRETCH,
} WindowScaling;

typedef enum WindowRole {
    ROLE_ABSENT, /* it has no picture yet */
    ROLE_HIDDEN,
    ROLE_COMPOSED,
    ROLE_ON_PLANE,
} WindowRole;

/* Why a window has no plane. The last two pass on a refusal by the driver, whose words vary. */
typedef enum RefusalReason {
    REASON_NONE,
    REASON_COPY_MODEL,
    REASON_ALWAYS_COMPOSED,
    REASON_NO_DIRECT_FLIP,
    REASON_NOT_COVERING,
    REASON_TRANSLUCENT,
    REASON_WINDOW_ON_TOP,
    REASON_NO_FREE_PLANE,
    REASON_NO_IMMEDIATE_FLIP,
    REASON_SPANS_MONITORS,
    REASON_HIDDEN,
    REASON_SCREEN_TAKEN,
    REASON_INCOMPATIBLE, /* by CheckDirectFlipSupport */
    REASON_CANNOT_SCAN,  /* by CheckMultiPlaneOverlaySupport */
} RefusalReason;

typedef struct PlaneRefusal {
    RefusalReason reason;
    const char *text; /* a static string; NULL with REASON_NONE */
} PlaneRefusal;

/* How a window gets to the screen. */
typedef struct WindowPlan {
    WindowRole role;
    Rect rect;
    Rect source; /* the part of its picture that fills `rect` */
    bool opaque;
    PlaneRefusal refusal;
    PlaneGrant grant;
} WindowPlan;

/*
 * The owner sets the members up to `scaling`, and calls compositor_windows_changed() after a
 * change.
 */
typedef struct Window {
    SwapChain *chain;
    Point position;
    bool translucent; /* its pixels have premultiplied alpha */
    WindowPolicy policy;
    /* The size to which its frames are fitted. With 0 they keep their own size. */
    uint32_t width, height;
    WindowScaling scaling;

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
