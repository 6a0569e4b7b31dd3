/* One simulation from start to outputs, in a window or without: what `run` and `replay` share. */
#ifndef APP_SESSION_H
#define APP_SESSION_H

#include "app/options.h"

typedef struct SessionInput {
    const char *name;
    const char *file;       /* the one that was read, if any; no output may replace it */
    const char *assumption; /* for the report; may be NULL */
    bool ends_by_itself;
    Workload *(*start)(Machine *machine, const Options *options, const void *source, Error *error);
    const void *source;
} SessionInput;

bool session_run(const Options *options, const SessionInput *input, Error *error);

#endif
