/*
 * A MangoHud log has a frame time and the time elapsed, for each frame or for a sample of them.
 * Between samples, frames are filled in at the sampled rate; their true spread is lost.
 */
#ifndef TRACES_CAPTURE_MANGOHUD_H
#define TRACES_CAPTURE_MANGOHUD_H

#include "traces/capture/cells.h"
#include "traces/capture/streams.h"

/* All zero before the first row. */
typedef struct MangoHud {
    size_t row_count;
    size_t microsecond_count; /* how many rows' fps show that the frame time is in microseconds */
    bool lacks_elapsed;
} MangoHud;

bool mangohud_read_row(MangoHud *log, Cells *cells, Entry *entry, Error *error);

/* Whether two of the sorted rows have the same time, which MangoHud never writes. */
bool mangohud_time_stalls(const Stream *stream);

/* Makes the stream's sorted rows into frames that are stamped in nanoseconds. */
bool mangohud_make_frames(const MangoHud *log, Stream *stream, bool *is_sampled, Error *error);

#endif
