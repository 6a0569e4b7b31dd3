/*
 * Plays the user of docs/examples/player.c, from another process. It looks at the player's window,
 * switches to full screen, takes the foreground away and gives it back, and closes the player.
 */
#include <windows.h>

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    POLL_MS = 20,
    PATIENCE_MS = 20000,
    BAR_COUNT = 8,
    TOLERANCE = 2, /* of 255, for the rounding to and from YUV */
};

static HWND player(void)
{
    return FindWindowA("player", NULL);
}

/* The colour on the desktop at that fraction of the player's client area. */
static COLORREF color_at(int x_percent, int y_percent)
{
    RECT client = {0};
    GetClientRect(player(), &client);
    POINT point = {client.right * x_percent / 100, client.bottom * y_percent / 100};
    ClientToScreen(player(), &point);
    HDC desktop = GetDC(NULL);
    const COLORREF color = GetPixel(desktop, point.x, point.y);
    ReleaseDC(NULL, desktop);
    return color;
}

static bool is_near(int level, bool is_lit)
{
    return abs(level - (is_lit ? 191 : 0)) <= TOLERANCE;
}

/* The bars count down in binary, with green as the highest bit and blue as the lowest. */
static bool shows_bars(void)
{
    bool shows = true;
    for (int bar = 0; bar < BAR_COUNT; bar++) {
        const COLORREF color = color_at((100 * bar + 50) / BAR_COUNT, 40);
        const int lit = BAR_COUNT - 1 - bar;
        shows &= is_near(GetGValue(color), lit & 4) && is_near(GetRValue(color), lit & 2) &&
                 is_near(GetBValue(color), lit & 1);
    }
    return shows;
}

static bool is_playing(void)
{
    const COLORREF ramp = color_at(50, 80);
    Sleep(100);
    return shows_bars() && color_at(50, 80) != ramp;
}

static bool is_playing_full_screen(void)
{
    RECT client;
    return GetClientRect(player(), &client) && client.right == GetSystemMetrics(SM_CXSCREEN) &&
           is_playing();
}

static bool is_playing_in_window(void)
{
    RECT client;
    return GetClientRect(player(), &client) && client.right < GetSystemMetrics(SM_CXSCREEN) &&
           is_playing();
}

static bool is_minimized(void)
{
    return IsIconic(player());
}

static void await(bool (*condition)(void), const char *what)
{
    const DWORD start_ms = GetTickCount();
    while (!condition()) {
        if (GetTickCount() - start_ms > PATIENCE_MS) {
            fprintf(stderr, "The player did not %s.\n", what);
            PostMessageA(player(), WM_CLOSE, 0, 0);
            exit(1);
        }
        Sleep(POLL_MS);
    }
}

int main(void)
{
    await(is_playing_in_window, "play in its window");
    PostMessageA(player(), WM_KEYDOWN, 'F', 0);
    await(is_playing_full_screen, "play in full screen");

    SetForegroundWindow(GetDesktopWindow());
    await(is_minimized, "leave the screen");
    Sleep(200);
    ShowWindow(player(), SW_RESTORE);
    SetForegroundWindow(player());
    await(is_playing_full_screen, "play again after losing its device");

    PostMessageA(player(), WM_KEYDOWN, 'F', 0);
    await(is_playing_in_window, "go back to its window");
    PostMessageA(player(), WM_CLOSE, 0, 0);
    return 0;
}
