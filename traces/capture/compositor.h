/* Tells the compositor's own flips from applications' frames, without looking at outcomes. */
#ifndef TRACES_CAPTURE_COMPOSITOR_H
#define TRACES_CAPTURE_COMPOSITOR_H

#include "traces/capture/capture.h"

/* Marks the streams of dwm.exe. Returns whether there are any. */
bool compositor_mark_by_name(Capture *capture);

/*
 * Without administrator rights PresentMon cannot read the compositor's name. This marks the
 * nameless process that does nothing but flip the whole screen at vblank while others present
 * through a compositor. `*found` becomes one of its streams, or NULL.
 */
bool compositor_mark_by_behavior(Capture *capture, const CaptureStream **found, Error *error);

#endif
