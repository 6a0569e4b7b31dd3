/*
 * Frames that a generator made. Some tools give each a Present of its own. Others give it only a
 * display time, and it then takes the rest from the rendered frame that it was made from.
 */
#ifndef TRACES_CAPTURE_GENERATED_H
#define TRACES_CAPTURE_GENERATED_H

#include "traces/capture/streams.h"

/*
 * Completes the generated entries of a sorted stream, and drops any whose rendered frame the
 * capture does not hold. `unit_ns` is that of the stamps.
 */
void generated_complete(Stream *stream, double unit_ns);

/* Sets the groups of a stream's frames, and counts the generated ones. */
void generated_group(CaptureStream *stream);

#endif
