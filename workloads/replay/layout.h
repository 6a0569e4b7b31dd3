/* A capture says nothing of windows. This is where its applications are assumed to have been. */
#ifndef WORKLOADS_REPLAY_LAYOUT_H
#define WORKLOADS_REPLAY_LAYOUT_H

#include "sim/util/rect.h"
#include "traces/capture/capture.h"

typedef struct StreamPlace {
    const CaptureStream *stream;
    Rect rect;
    bool at_the_back;
    bool is_secondary; /* it ran beside the stream with most frames */
} StreamPlace;

/*
 * Fills in the places of streams that are in order of their first Present. One fills the screen if
 * it ran alone, has the most frames, or was ever scanned out directly. The others get small windows
 * above.
 */
void lay_out_streams(StreamPlace *places, size_t count, Rect screen);

#endif
