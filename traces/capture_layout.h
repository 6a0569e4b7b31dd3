/* A capture says nothing of windows. This is where its applications are assumed to have been. */
#ifndef TRACES_CAPTURE_LAYOUT_H
#define TRACES_CAPTURE_LAYOUT_H

#include "sim/util/rect.h"
#include "traces/capture/capture.h"

typedef struct StreamPlace {
    const CaptureStream *stream;
    Rect rect;
    bool at_the_back;
} StreamPlace;

/*
 * Gives a place to each stream that is not the compositor's, and returns how many. A stream fills
 * the screen if it ran alone, has the most frames, or was ever scanned out directly. The others
 * get small windows above.
 */
size_t capture_lay_out(const Capture *capture, Rect screen, StreamPlace *places);

#endif
