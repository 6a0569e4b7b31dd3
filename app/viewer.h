/* The window: each refresh as the display engine emitted it, at the pace of real time. */
#ifndef APP_VIEWER_H
#define APP_VIEWER_H

#include "app/report/statistics.h"
#include "driver/compositor/virtual_desktop.h"

#define VIEWER_KEYS "space pause, . or right step, v vsync, d composed/direct, q or Esc quit"

typedef struct Viewer Viewer;

typedef enum ViewerWish {
    VIEWER_ADVANCE, /* by one refresh, of any head */
    VIEWER_HOLD,
    VIEWER_QUIT,
} ViewerWish;

/* NULL, with the reason, if there is no display to open it on. */
Viewer *viewer_open(const char *name, const VirtualDesktop *desktop, Error *error);
void viewer_close(Viewer *viewer); /* takes NULL */

/* Handles the keys. While paused it waits a moment for one. */
ViewerWish viewer_poll(Viewer *viewer, Workload *workload);

/* Waits until real time has caught up with `now_ps`, and shows each head's last refresh. */
void viewer_show(Viewer *viewer, const Statistics *statistics, uint64_t now_ps);

#endif
