/* The simulated window of each HWND: its place, its focus and its picture. */
#ifndef BRIDGES_D3D9_WINDOW_H
#define BRIDGES_D3D9_WINDOW_H

#include "bridges/d3d9/bridge.h"

/* Returns the simulated window, which is created on first use; 0 if `hwnd` is not a window. */
FsWindow window_handle(HWND hwnd);

/* Gives every simulated window the client area of its HWND, and the focus to the foreground one. */
void windows_follow(void);

/* Shows what the monitor scans out over the client area, now and once the queue has drained. */
void window_show_screen(HWND hwnd);

#endif
