/*
 * Writes events in Chrome's trace JSON. Each event starts with the comma that separates it from the
 * previous one.
 */
#ifndef APP_EXPORT_CHROME_TRACE_H
#define APP_EXPORT_CHROME_TRACE_H

#include <stdio.h>

#include "sim/util/base.h"

enum {
    TRACKS_A_GROUP = 8
};

/* Perfetto groups tracks by process, so each group is written as a process. */
typedef struct Track {
    uint32_t group, index;
} Track;

/* These return `out`. The caller may add members, and closes the object. Names need no escapes. */
FILE *chrome_event(FILE *out, char phase, const char *name, Track track, uint64_t time_ps);
FILE *chrome_slice(FILE *out, const char *name, Track track, uint64_t begin_ps, uint64_t end_ps);

/* These take any UTF-8, and fail without memory. A track's name may be NULL. */
bool chrome_text(FILE *out, const char *text);
bool chrome_mark(FILE *out, const char *text, Track track, uint64_t time_ps);
bool chrome_name(FILE *out, const char *what, Track track, const char *name);
bool chrome_name_group(FILE *out, uint32_t group, const char *name, const char *const *tracks,
                       uint32_t count);

#endif
