/* Copies the simulated monitor's picture to a real window, through GDI. */
#ifndef BRIDGES_D3D9_SCREEN_H
#define BRIDGES_D3D9_SCREEN_H

#include "bridges/d3d9/bridge.h"

/* `area` is where the client area lies on the monitor. What lies outside it is left unpainted. */
void screen_paint_area(const FsScreen *screen, HWND hwnd, const RECT *area);

/* Stretches the picture over the client area, which differs in size if Wine lacks the mode. */
void screen_paint_whole(const FsScreen *screen, HWND hwnd);

#endif
