/* Turns the gathered entries into a capture's frames and outcomes. */
#ifndef TRACES_CAPTURE_ASSEMBLE_H
#define TRACES_CAPTURE_ASSEMBLE_H

#include "traces/capture/dialect.h"
#include "traces/capture/streams.h"

/*
 * Moves the sorted streams into `capture`, with times counted from the earliest Present. `time`
 * must already have its true unit. If one row is to blame for a failure, `*line` becomes its line.
 */
bool assemble_capture(Capture *capture, Streams *streams, const TimeColumn *time, size_t *line,
                      Error *error);

#endif
