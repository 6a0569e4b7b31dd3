#include "bridges/d3d9/screen.h"

static void stretch(const FsScreen *screen, const RECT *source, HWND hwnd, const RECT *target)
{
    HDC dc = screen->pixels ? GetDCEx(hwnd, NULL, DCX_CACHE | DCX_USESTYLE) : NULL;
    if (!dc) {
        return;
    }
    /* GDI counts a source's rows from the bottom, so the bitmap is given only the rows wanted. */
    const LONG height = source->bottom - source->top;
    const BITMAPINFO rows = {.bmiHeader = {.biSize = sizeof(BITMAPINFOHEADER),
                                           .biWidth = (LONG)screen->width,
                                           .biHeight = -height,
                                           .biPlanes = 1,
                                           .biBitCount = 32}};
    SetStretchBltMode(dc, COLORONCOLOR);
    StretchDIBits(dc, target->left, target->top, target->right - target->left,
                  target->bottom - target->top, source->left, 0, source->right - source->left,
                  height, screen->pixels + (size_t)source->top * screen->width, &rows,
                  DIB_RGB_COLORS, SRCCOPY);
    ReleaseDC(hwnd, dc);
}

static RECT bounds(const FsScreen *screen)
{
    return (RECT){0, 0, (LONG)screen->width, (LONG)screen->height};
}

void screen_paint_area(const FsScreen *screen, HWND hwnd, const RECT *area)
{
    const RECT monitor = bounds(screen);
    RECT source;
    if (IntersectRect(&source, area, &monitor)) {
        RECT target = source;
        OffsetRect(&target, -area->left, -area->top);
        stretch(screen, &source, hwnd, &target);
    }
}

void screen_paint_whole(const FsScreen *screen, HWND hwnd)
{
    const RECT monitor = bounds(screen);
    RECT client;
    if (GetClientRect(hwnd, &client)) {
        stretch(screen, &monitor, hwnd, &client);
    }
}
