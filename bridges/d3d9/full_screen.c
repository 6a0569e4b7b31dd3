#include "bridges/d3d9/full_screen.h"

#include "bridges/d3d9/window.h"

#define FRAME_STYLES (WS_CAPTION | WS_THICKFRAME)
#define FRAME_EX_STYLES (WS_EX_WINDOWEDGE | WS_EX_CLIENTEDGE)

/* A property outlives the device, as it must if the program has subclassed the window after us. */
static const char ORIGINAL_PROCEDURE[] = "flipsim original window procedure";

/* Programs answer WM_SIZE with Reset, so Windows hides the ones that Direct3D itself causes. */
static LRESULT CALLBACK hooked_procedure(HWND hwnd, UINT message, WPARAM wparam, LPARAM lparam)
{
    const union {
        HANDLE property;
        WNDPROC procedure;
    } original = {GetPropA(hwnd, ORIGINAL_PROCEDURE)};
    if (message == WM_SIZE && bridge.full_screen.is_changing) {
        return 0;
    }
    /* If another thread has the lock it may be waiting for us; its next call sees the change. */
    if (message == WM_ACTIVATEAPP && TryEnterCriticalSection(&bridge.lock)) {
        windows_follow();
        LeaveCriticalSection(&bridge.lock);
    }
    return (IsWindowUnicode(hwnd) ? CallWindowProcW : CallWindowProcA)(original.procedure, hwnd,
                                                                       message, wparam, lparam);
}

static LONG_PTR get_procedure(HWND hwnd)
{
    return (IsWindowUnicode(hwnd) ? GetWindowLongPtrW : GetWindowLongPtrA)(hwnd, GWLP_WNDPROC);
}

static void set_procedure(HWND hwnd, LONG_PTR procedure)
{
    (IsWindowUnicode(hwnd) ? SetWindowLongPtrW : SetWindowLongPtrA)(hwnd, GWLP_WNDPROC, procedure);
}

static void hook(HWND hwnd)
{
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): Windows gives the procedure as an integer. */
    HANDLE original = (HANDLE)get_procedure(hwnd);
    if (!GetPropA(hwnd, ORIGINAL_PROCEDURE) && SetPropA(hwnd, ORIGINAL_PROCEDURE, original)) {
        set_procedure(hwnd, (LONG_PTR)hooked_procedure);
    }
}

static void unhook(HWND hwnd)
{
    if (get_procedure(hwnd) == (LONG_PTR)hooked_procedure) {
        set_procedure(hwnd, (LONG_PTR)GetPropA(hwnd, ORIGINAL_PROCEDURE));
        RemovePropA(hwnd, ORIGINAL_PROCEDURE);
    }
}

/* Wine may lack the mode. The picture is then stretched over the desktop as it is. */
static void set_desktop_mode(SIZE size)
{
    DEVMODEW mode = {.dmSize = sizeof mode,
                     .dmFields = DM_PELSWIDTH | DM_PELSHEIGHT,
                     .dmPelsWidth = (DWORD)size.cx,
                     .dmPelsHeight = (DWORD)size.cy};
    if (size.cx != GetSystemMetrics(SM_CXSCREEN) || size.cy != GetSystemMetrics(SM_CYSCREEN)) {
        ChangeDisplaySettingsW(&mode, CDS_FULLSCREEN);
    }
}

static void restore_desktop_mode(void)
{
    DEVMODEW mode = {.dmSize = sizeof mode};
    if (EnumDisplaySettingsW(NULL, ENUM_REGISTRY_SETTINGS, &mode) &&
        ((int)mode.dmPelsWidth != GetSystemMetrics(SM_CXSCREEN) ||
         (int)mode.dmPelsHeight != GetSystemMetrics(SM_CYSCREEN))) {
        ChangeDisplaySettingsW(NULL, 0);
    }
}

/* Replaces the bits of `mask` alone, since the program may have changed the others meanwhile. */
static void set_style_bits(HWND hwnd, int index, LONG mask, LONG bits)
{
    SetWindowLongW(hwnd, index, (GetWindowLongW(hwnd, index) & ~mask) | (bits & mask));
}

/* Windows subclasses only the focus window, so the device window is ours just during a change. */
static void begin_change(FullScreen *self)
{
    self->is_changing = true;
    hook(self->device_window);
}

static void end_change(FullScreen *self)
{
    if (self->device_window != self->focus_window) {
        unhook(self->device_window);
    }
    self->is_changing = false;
}

static void show(FullScreen *self)
{
    HWND window = self->device_window;
    begin_change(self);
    set_desktop_mode(self->size);
    if (self->may_change_window) {
        if (IsIconic(window)) {
            ShowWindow(window, SW_SHOWNOACTIVATE);
        }
        set_style_bits(window, GWL_STYLE, FRAME_STYLES, 0);
        set_style_bits(window, GWL_EXSTYLE, FRAME_EX_STYLES, 0);
        SetWindowPos(window, HWND_TOPMOST, 0, 0, GetSystemMetrics(SM_CXSCREEN),
                     GetSystemMetrics(SM_CYSCREEN),
                     SWP_FRAMECHANGED | SWP_SHOWWINDOW | SWP_NOACTIVATE);
    }
    SetForegroundWindow(self->focus_window);
    self->is_shown = true;
    end_change(self);
}

static void hide(FullScreen *self)
{
    begin_change(self);
    restore_desktop_mode();
    if (self->may_change_window) {
        ShowWindow(self->device_window, SW_SHOWMINNOACTIVE);
    }
    self->is_shown = false;
    end_change(self);
}

/* As on Windows, the window keeps its full-screen size until the program gives it another. */
static void release_windows(FullScreen *self)
{
    HWND window = self->device_window;
    begin_change(self);
    if (self->may_change_window) {
        set_style_bits(window, GWL_STYLE, FRAME_STYLES, self->saved_style);
        set_style_bits(window, GWL_EXSTYLE, FRAME_EX_STYLES, self->saved_ex_style);
        /* NOLINTNEXTLINE(performance-no-int-to-ptr) */
        SetWindowPos(window, self->saved_ex_style & WS_EX_TOPMOST ? HWND_TOPMOST : HWND_NOTOPMOST,
                     0, 0, 0, 0, SWP_FRAMECHANGED | SWP_NOMOVE | SWP_NOSIZE | SWP_NOACTIVATE);
    }
    end_change(self);
    unhook(self->focus_window);
    self->device = NULL;
}

void full_screen_enter(const Device *device, HWND device_window, SIZE size)
{
    FullScreen *self = &bridge.full_screen;
    if (self->device && (self->device != device || self->device_window != device_window)) {
        release_windows(self);
    }
    if (!self->device) {
        self->device = device;
        self->focus_window = device->creation.hFocusWindow;
        self->device_window = device_window;
        self->saved_style = GetWindowLongW(device_window, GWL_STYLE);
        self->saved_ex_style = GetWindowLongW(device_window, GWL_EXSTYLE);
        self->may_change_window = !(device->creation.BehaviorFlags & D3DCREATE_NOWINDOWCHANGES);
        self->resumes_without_reset = device->object.is_ex;
        hook(self->focus_window);
    }
    self->size = size;
    show(self);
}

void full_screen_leave(const Device *device)
{
    if (bridge.full_screen.device == device) {
        release_windows(&bridge.full_screen);
        restore_desktop_mode();
    }
}

bool full_screen_has_foreground(void)
{
    const FullScreen *self = &bridge.full_screen;
    return self->device && GetWindowThreadProcessId(GetForegroundWindow(), NULL) ==
                               GetWindowThreadProcessId(self->focus_window, NULL);
}

void full_screen_follow_foreground(void)
{
    FullScreen *self = &bridge.full_screen;
    if (!self->device || self->is_shown == full_screen_has_foreground()) {
        return;
    }
    if (self->is_shown) {
        hide(self);
    } else if (self->resumes_without_reset) {
        show(self);
    }
}
