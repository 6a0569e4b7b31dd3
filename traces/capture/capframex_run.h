/*
 * One run of a CapFrameX session: a table with an array for each column. The arrays have kept the
 * names of PresentMon 1.x, but what CapFrameX puts in them has changed with its own PresentMon:
 *
 *                      Before 1.7.4       1.7.4 and 1.7.5        From 1.7.6
 *   TimeInSeconds      the Present        the frame's start      the frame's start
 *   CpuActive          absent             start to Present       start to Present
 *   MsBetweenPresents  as named           start to next start    as named
 *   MsInPresentAPI     as named           zeros                  as named
 *   MsUntilDisplayed   from the Present   from the start         from the Present
 *   Dropped            as named           always false           always false
 *
 * CapFrameX may also replace the times by a running sum of MsBetweenPresents, which either stops
 * short of each frame's own or includes it. And a session may hold a CSV file that was imported. So
 * the meaning of the times is the one that the numbers bear out, whatever the version.
 */
#ifndef TRACES_CAPTURE_CAPFRAMEX_RUN_H
#define TRACES_CAPTURE_CAPFRAMEX_RUN_H

#include "traces/capture/reader.h"

#define CAPFRAMEX_VERSION(major, minor, patch) (((major)*1000 + (minor)) * 1000 + (patch))

/* One array's values as text, each ended by a NUL. */
typedef struct CapFrameXArray {
    char *text;
    size_t byte_count, capacity;
    size_t count;
    bool has_nonzero;
} CapFrameXArray;

/* All zero is empty. */
typedef struct CapFrameXRun {
    CapFrameXArray columns[COLUMN_COUNT];
    size_t byte_count;
    char runtime[64];
} CapFrameXRun;

bool capframex_run_append(CapFrameXRun *run, Column column, const char *value, Error *error);

/* Gives the reader the run as a stream. Runs are numbered from 1; `version` is 0 if unknown. */
bool capframex_run_read(const CapFrameXRun *run, size_t number, long version, Reader *reader,
                        Error *error);

void capframex_run_clear(CapFrameXRun *run);

#endif
