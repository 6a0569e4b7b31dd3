/* Where the heads' last refreshes lie in one picture of the whole desktop. */
#ifndef APP_REPORT_DESKTOP_PICTURE_H
#define APP_REPORT_DESKTOP_PICTURE_H

#include <stdio.h>

#include "analysis/live.h"

typedef struct DesktopPicture {
    Size size;
    /*
     * Each rectangle has the size of its head's last refresh, or of the mode if there has been no
     * refresh.
     */
    Rect places[MAX_OUTPUTS];
} DesktopPicture;

DesktopPicture desktop_picture(const Run *run);

/*
 * Returns the picture in B8G8R8A8, transparent where there is no monitor, for the caller to free.
 * Returns NULL on failure.
 */
uint8_t *desktop_picture_pixels(const Run *run, Size *size, Error *error);

/* Writes the desktop picture as a PNG. */
bool screenshot_write(const Run *run, FILE *out, Error *error);

#endif
