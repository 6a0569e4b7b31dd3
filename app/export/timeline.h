/* --timeline: the run in Chrome's trace event format, which Perfetto opens. */
#ifndef APP_EXPORT_TIMELINE_H
#define APP_EXPORT_TIMELINE_H

#include <stdio.h>

#include "analysis/live.h"

typedef struct Timeline Timeline;

/* It needs the detailed events. NULL without memory. */
Timeline *timeline_attach(Run *run, FILE *out);

/* Writes the end, and frees it. Takes NULL. False if memory ran out. */
bool timeline_close(Timeline *timeline);

#endif
