/*
 * Reads what became of a frame. Only this file reads the outcome columns, and a bad value in them
 * is never an error.
 */
#ifndef TRACES_CAPTURE_OUTCOME_H
#define TRACES_CAPTURE_OUTCOME_H

#include "traces/capture/dialect.h"

/*
 * Sets the entry's fate and until_displayed_ns, and nothing else. Returns the column whose cell
 * made no sense and left them unknown, or COLUMN_NONE.
 */
Column outcome_read(const Cells *cells, const Dialect *dialect, Entry *entry);

/* PresentMon 1.x can record two frames as displayed at one instant. Only the newer was seen. */
void outcomes_drop_superseded(CaptureOutcome *outcomes, size_t count);

#endif
