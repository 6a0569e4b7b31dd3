/*
 * Restores times that were written with too few digits. PresentMon's capture application writes
 * four, which after 100 s is a tenth of a second, and a spreadsheet saves only those that it shows.
 *
 * The frame times keep their digits, and so give each time relative to the one before. Each
 * rounded time then bounds where the whole chain can lie, and a few hundred bounds leave it only
 * microseconds of play. No time is moved further than its rounding allows.
 */
#ifndef TRACES_CAPTURE_ROUNDING_H
#define TRACES_CAPTURE_ROUNDING_H

#include "traces/capture/cells.h"
#include "traces/capture/streams.h"

typedef struct Rounding {
    StampDigits digits;
    double unit_ns;
    bool was_undone; /* in any stream */
    /* The places where the chain breaks and the times are too coarse to stand in for it. */
    size_t gap_count, first_gap_line;
} Rounding;

/* Leaves the stream unsorted. */
bool rounding_undo(Rounding *rounding, Stream *stream, Error *error);

#endif
