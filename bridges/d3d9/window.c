#include "bridges/d3d9/window.h"

#include <stdlib.h>

#include "bridges/d3d9/clock.h"
#include "bridges/d3d9/convert.h"
#include "bridges/d3d9/full_screen.h"
#include "bridges/d3d9/screen.h"

enum {
    /* A presented frame reaches the screen later. The timer paints it if no Present follows. */
    REPAINT_INTERVAL_MS = 50,
    REPAINTS_AFTER_PRESENT = 10,
};

struct Window {
    Window *next;
    HWND hwnd;
    FsWindow handle;
    RECT area;                 /* the client area, on the desktop */
    uint64_t next_refresh;     /* the first that has not been painted */
    uint32_t pending_repaints; /* of the timer, whose identifier is this structure's address */
};

/* A simulated window cannot be empty. */
static RECT client_area(HWND hwnd)
{
    RECT size = {0};
    POINT origin = {0};
    GetClientRect(hwnd, &size);
    ClientToScreen(hwnd, &origin);
    return (RECT){origin.x, origin.y, origin.x + (size.right > 0 ? size.right : 1),
                  origin.y + (size.bottom > 0 ? size.bottom : 1)};
}

static Window *find(HWND hwnd)
{
    Window *window = bridge.windows;
    while (window && window->hwnd != hwnd) {
        window = window->next;
    }
    return window;
}

static Window *create(HWND hwnd)
{
    Window *window = malloc(sizeof *window);
    if (!window) {
        return NULL;
    }
    *window = (Window){.next = bridge.windows, .hwnd = hwnd, .area = client_area(hwnd)};
    if (fs_window_create(bridge.machine, rect_to_fs(&window->area), &window->handle) != FS_OK) {
        free(window);
        return NULL;
    }
    bridge.windows = window;
    bridge.focus = window->handle;
    return window;
}

FsWindow window_handle(HWND hwnd)
{
    const Window *window = find(hwnd);
    if (!window && IsWindow(hwnd)) {
        window = create(hwnd);
    }
    return window ? window->handle : 0;
}

static void follow_area(Window *window)
{
    const RECT old = window->area;
    const RECT area = client_area(window->hwnd);
    const SIZE size = {area.right - area.left, area.bottom - area.top};
    if (area.left != old.left || area.top != old.top) {
        fs_window_move(window->handle, area.left, area.top);
    }
    if (size.cx != old.right - old.left || size.cy != old.bottom - old.top) {
        fs_window_resize(window->handle, (uint32_t)size.cx, (uint32_t)size.cy);
    }
    window->area = area;
}

static FsWindow foreground_handle(void)
{
    HWND foreground = GetForegroundWindow();
    if (full_screen_has_foreground()) {
        return window_handle(bridge.full_screen.focus_window);
    }
    for (const Window *window = bridge.windows; window; window = window->next) {
        if (GetAncestor(window->hwnd, GA_ROOT) == foreground) {
            return window->handle;
        }
    }
    if (!bridge.foreign_window) {
        fs_window_create(bridge.machine, &(FsRect){0, 0, 1, 1}, &bridge.foreign_window);
    }
    return bridge.foreign_window;
}

void windows_follow(void)
{
    if (bridge.full_screen.is_changing) {
        return; /* A window procedure has called back into Direct3D halfway through a change. */
    }
    full_screen_follow_foreground();
    for (Window **link = &bridge.windows; *link;) {
        Window *window = *link;
        if (!IsWindow(window->hwnd)) {
            /* The library keeps the simulated window for as long as a swap chain needs it. */
            fs_release(window->handle);
            *link = window->next;
            free(window);
            continue;
        }
        if (!IsIconic(window->hwnd)) {
            follow_area(window);
        }
        link = &window->next;
    }
    const FsWindow focus = foreground_handle();
    if (focus != bridge.focus) {
        fs_window_focus(focus);
        bridge.focus = focus;
    }
}

static void paint(Window *window)
{
    FsScreen screen;
    if (fs_machine_get_screen(bridge.machine, ONLY_ADAPTER, &screen) != FS_OK ||
        screen.refresh < window->next_refresh) {
        return;
    }
    window->next_refresh = screen.refresh + 1;
    if (bridge.full_screen.device && bridge.full_screen.device_window == window->hwnd) {
        screen_paint_whole(&screen, window->hwnd);
    } else {
        screen_paint_area(&screen, window->hwnd, &window->area);
    }
}

static void CALLBACK repaint(HWND hwnd, UINT message, UINT_PTR timer, DWORD time_ms)
{
    (void)message, (void)time_ms;
    /* The thread that has the lock may be waiting for this one to handle a message. */
    if (!TryEnterCriticalSection(&bridge.lock)) {
        return;
    }
    Window *window = find(hwnd);
    if (window && window->pending_repaints > 0) {
        window->pending_repaints--;
        clock_catch_up();
        paint(window);
    } else {
        KillTimer(hwnd, timer);
    }
    LeaveCriticalSection(&bridge.lock);
}

void window_show_screen(HWND hwnd)
{
    Window *window = find(hwnd);
    if (window) {
        paint(window);
        window->pending_repaints = REPAINTS_AFTER_PRESENT;
        SetTimer(hwnd, (UINT_PTR)window, REPAINT_INTERVAL_MS, repaint);
    }
}
