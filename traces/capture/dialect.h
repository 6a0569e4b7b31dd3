/*
 * A dialect is one tool's choice of columns. To add one, list its columns in columns.h, write its
 * two functions, and name a column that gives it away in dialect.c.
 */
#ifndef TRACES_CAPTURE_DIALECT_H
#define TRACES_CAPTURE_DIALECT_H

#include "traces/capture/cells.h"
#include "traces/capture/streams.h"

typedef struct Dialect {
    Column time_column;
    /* What the user should know about the columns that the file lacks, or NULL. */
    const char *(*caveat)(const Header *header);
    bool (*read_frame)(Cells *cells, FrameRecord *record, Error *error);
} Dialect;

/* PresentMon 1.x and --v1_metrics, and the tools built on it: OCAT, CapFrameX and FrameView. */
extern const Dialect presentmon_v1_dialect;

/* Refuses, by name, a capture that is not a table. */
bool dialect_check_text(const char *text, Error *error);

/* Refuses, by name, a dialect that is known but not read. */
bool dialect_recognise(const Header *header, const Dialect **dialect, Error *error);

#endif
