/* Where the heads' last refreshes lie in one picture of the whole desktop. */
#ifndef APP_REPORT_DESKTOP_PICTURE_H
#define APP_REPORT_DESKTOP_PICTURE_H

#include <stdio.h>

#include "analysis/live.h"

typedef struct DesktopPicture {
    Size size;
    Rect places[MAX_OUTPUTS]; /* each as large as that refresh, or with none yet, as the mode */
} DesktopPicture;

DesktopPicture desktop_picture(const Run *run);

/* B8G8R8A8, transparent where there is no monitor, for the caller to free. NULL on failure. */
uint8_t *desktop_picture_pixels(const Run *run, Size *size, Error *error);

/* That picture as a PNG. */
bool screenshot_write(const Run *run, FILE *out, Error *error);

#endif
