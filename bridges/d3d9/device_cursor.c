/* The cursor. It goes to the simulated cursor plane, and to Wine, whose pointer the user moves. */
#include <stdlib.h>
#include <string.h>

#include "bridges/d3d9/device.h"

static HBITMAP copy_to_bitmap(const FsLocked *locked, int width, int height)
{
    const BITMAPINFO info = {.bmiHeader = {.biSize = sizeof(BITMAPINFOHEADER),
                                           .biWidth = width,
                                           .biHeight = -height,
                                           .biPlanes = 1,
                                           .biBitCount = 32}};
    void *bits = NULL;
    HBITMAP bitmap = CreateDIBSection(NULL, &info, DIB_RGB_COLORS, &bits, NULL, 0);
    const size_t row_bytes = (size_t)width * sizeof(D3DCOLOR);
    for (size_t y = 0; bitmap && y < (size_t)height; y++) {
        memcpy((char *)bits + y * row_bytes, (char *)locked->bits + y * locked->pitch_bytes,
               row_bytes);
    }
    return bitmap;
}

/* Windows uses the mask only if every pixel's alpha is 0, so it is transparent throughout. */
static HBITMAP create_mask(int width, int height)
{
    const size_t size_bytes = ((size_t)width + 15) / 16 * sizeof(WORD) * (size_t)height;
    void *bits = malloc(size_bytes);
    HBITMAP mask = bits ? CreateBitmap(width, height, 1, 1, memset(bits, 0xff, size_bytes)) : NULL;
    free(bits);
    return mask;
}

/* Returns NULL for a surface that cannot be locked. */
static HCURSOR create_cursor(FsSurface surface, UINT x_hot, UINT y_hot)
{
    FsResourceDesc desc;
    FsLocked locked;
    if (fs_get_desc(surface, &desc) != FS_OK ||
        fs_lock_rect(surface, NULL, FS_LOCK_READONLY, &locked) != FS_OK) {
        return NULL;
    }
    ICONINFO info = {.xHotspot = x_hot,
                     .yHotspot = y_hot,
                     .hbmMask = create_mask((int)desc.width, (int)desc.height),
                     .hbmColor = copy_to_bitmap(&locked, (int)desc.width, (int)desc.height)};
    fs_unlock(surface);
    HCURSOR cursor = info.hbmMask && info.hbmColor ? CreateIconIndirect(&info) : NULL;
    DeleteObject(info.hbmMask);
    DeleteObject(info.hbmColor);
    return cursor;
}

static bool is_shown(const Device *self)
{
    bool shown = false;
    fs_get_cursor_shown(self->object.handle, &shown);
    return shown;
}

HRESULT WINAPI device_SetCursorProperties(IDirect3DDevice9Ex *iface, UINT x_hot, UINT y_hot,
                                          IDirect3DSurface9 *surface)
{
    LOCK_GUARD();
    Device *self = (Device *)iface;
    const FsResult result =
        fs_set_cursor_properties(self->object.handle, x_hot, y_hot, handle_of(surface));
    if (FAILED(result)) {
        return result;
    }
    HCURSOR old = self->cursor;
    self->cursor = create_cursor(handle_of(surface), x_hot, y_hot);
    if (is_shown(self)) {
        SetCursor(self->cursor);
    }
    if (old) {
        DestroyCursor(old);
    }
    return result;
}

static void move_cursor(Device *self, POINT position)
{
    self->cursor_position = position;
    fs_set_cursor_position(self->object.handle, position.x, position.y);
}

void device_follow_cursor(Device *self)
{
    POINT mouse;
    if (is_shown(self) && GetCursorPos(&mouse) &&
        (mouse.x != self->cursor_position.x || mouse.y != self->cursor_position.y)) {
        move_cursor(self, mouse);
    }
}

void WINAPI device_SetCursorPosition(IDirect3DDevice9Ex *iface, int x, int y, DWORD flags)
{
    (void)flags; /* A hardware cursor always moves at once. */
    LOCK_GUARD();
    move_cursor((Device *)iface, (POINT){x, y});
    /* Programs call this on WM_MOUSEMOVE, which SetCursorPos would send again. */
    POINT mouse;
    if (GetCursorPos(&mouse) && (mouse.x != x || mouse.y != y)) {
        SetCursorPos(x, y);
    }
}

BOOL WINAPI device_ShowCursor(IDirect3DDevice9Ex *iface, BOOL show)
{
    LOCK_GUARD();
    const Device *self = (Device *)iface;
    const bool was_shown = is_shown(self);
    fs_show_cursor(self->object.handle, show);
    if (self->cursor) {
        SetCursor(is_shown(self) ? self->cursor : NULL);
    }
    return was_shown;
}
