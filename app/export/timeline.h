/* --timeline: the run in Chrome's trace event format, which Perfetto opens. */
#ifndef APP_EXPORT_TIMELINE_H
#define APP_EXPORT_TIMELINE_H

#include <stdio.h>

#include "analysis/live.h"

typedef struct Timeline Timeline;

/* The caller must turn on the detailed probe events. Returns NULL if out of memory. */
Timeline *timeline_attach(Run *run, FILE *out);

/* Finishes the file and frees the timeline, which may be NULL. Returns false if memory ran out. */
bool timeline_close(Timeline *timeline);

#endif
