/* A capture says nothing of windows. This is where its applications are assumed to have been. */
#ifndef WORKLOADS_REPLAY_LAYOUT_H
#define WORKLOADS_REPLAY_LAYOUT_H

#include "sim/util/rect.h"
#include "traces/capture/capture.h"

typedef struct StreamPlace {
    const CaptureStream *stream;
    uint32_t monitor;
    Rect rect; /* on that monitor */
    bool at_the_back;
    bool is_secondary; /* it ran beside the stream with most frames */
} StreamPlace;

/*
 * Fills in the places of streams that are in order of their first Present, on screens of one size.
 * One fills its screen if it ran alone there, or has the most frames. The others get small windows
 * above it or, if it was scanned out directly, beside it, since a recorded plane is a fact.
 */
void lay_out_streams(StreamPlace *places, size_t count, Rect screen);

#endif
