/*
 * Preloaded into a program, this writes what the X server shows in its window as that is destroyed,
 * to the file "grabbed.rgb". It gives vkcube's last frame by a route that flipsim has no part in.
 */
#include <stdio.h>
#include <stdlib.h>
#include <xcb/xcb.h>

xcb_void_cookie_t xcb_destroy_window(xcb_connection_t *c, xcb_window_t window)
{
    xcb_get_geometry_reply_t *size = xcb_get_geometry_reply(c, xcb_get_geometry(c, window), NULL);
    xcb_get_image_cookie_t cookie = xcb_get_image(c, XCB_IMAGE_FORMAT_Z_PIXMAP, window, 0, 0,
                                                  size->width, size->height, UINT32_MAX);
    xcb_get_image_reply_t *image = xcb_get_image_reply(c, cookie, NULL);
    FILE *out = fopen("grabbed.rgb", "wb");
    if (!image || !out) {
        abort();
    }
    const uint8_t *bgrx = xcb_get_image_data(image);
    for (int i = 0; i < xcb_get_image_data_length(image); i += 4) {
        fwrite((uint8_t[]){bgrx[i + 2], bgrx[i + 1], bgrx[i]}, 3, 1, out);
    }
    fclose(out);
    free(image);
    free(size);
    return (xcb_void_cookie_t){0};
}
