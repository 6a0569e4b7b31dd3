/* Applications' top-level windows, the focus, and the runtimes' objects that depend on it. */
#ifndef DRIVER_HANDLES_APP_WINDOW_H
#define DRIVER_HANDLES_APP_WINDOW_H

#include "driver/handles/handle_table.h"

/* A top-level window, which shows nothing but its swap chains. */
typedef struct AppWindow {
    Object object;
    Rect rect;
    uint32_t chain_count;
    uint64_t present_count; /* the Presents of all its swap chains together */
} AppWindow;

/*
 * follow_focus, follow_owner and shut_down return false when they must wait for a mode change, and
 * continue when they are called again. A client that never sets a mode needs only the first two.
 */
typedef struct DisplayClientOps {
    /* Gives up the display if the focus has gone elsewhere. */
    bool (*follow_focus)(Object *object);
    /* Gives up the display if another client owns it. */
    bool (*follow_owner)(Object *object);
    /* Brings back the desktop's mode. Its last release waits for this if has_set_mode(). */
    bool (*shut_down)(Object *object);
    bool (*has_set_mode)(const Object *object);
    /* Whether it has an output in full screen, or is about to take it. */
    bool (*owns_output)(const Object *object, uint32_t output);
} DisplayClientOps;

/* A device or a swap chain that can have the display, or lose it. The host lists them. */
typedef struct DisplayClient {
    ListNode link;
    const DisplayClientOps *ops;
    Object *object;
} DisplayClient;

/*
 * Moves the focus to `window`, unless that is NULL, and lets each client give up the display.
 * Returns false when it must wait for a mode change. The caller must hold the display lock.
 */
bool display_clients_contend(Host *host, const AppWindow *window);

#endif
