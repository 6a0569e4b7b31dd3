/* What the application did, from one row of PresentMon or of a tool built on it. */
#ifndef TRACES_CAPTURE_ROW_H
#define TRACES_CAPTURE_ROW_H

#include "traces/capture/dialect.h"

/* The entry's outcome is left unknown. A generated frame's stamp may be NAN. */
bool row_read(Cells *cells, const Dialect *dialect, StreamKey *key, Entry *entry, Error *error);

/* Whether the row's FrameType is that of a frame generator that PresentMon knows. */
bool row_names_generator(const Cells *cells);

/* An entry of which nothing is known yet. */
Entry entry_blank(size_t line);

#endif
