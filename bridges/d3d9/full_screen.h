/*
 * Makes Wine's desktop follow a full-screen device: its mode, and a device window that covers it.
 * While the program is in the background, the desktop has its own mode and the window is minimised.
 */
#ifndef BRIDGES_D3D9_FULL_SCREEN_H
#define BRIDGES_D3D9_FULL_SCREEN_H

#include "bridges/d3d9/device.h"

/* Call it once the library has put the device in full screen, with a new size or not. */
void full_screen_enter(const Device *device, HWND device_window, SIZE size);

/* Does nothing unless that device is the one in full screen. */
void full_screen_leave(const Device *device);

/* Whether a device is in full screen, and the thread of its focus window has the foreground. */
bool full_screen_has_foreground(void);
void full_screen_follow_foreground(void);

#endif
