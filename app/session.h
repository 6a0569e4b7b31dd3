/* One simulation from start to outputs, in a window or without: what `run` and `replay` share. */
#ifndef APP_SESSION_H
#define APP_SESSION_H

#include "app/options.h"
#include "app/report/report.h"

#define ERASE_LINE "\r\033[K"

typedef struct SessionInput {
    const char *name;
    const char *file;         /* the one that was read, if any; no output may replace it */
    const Notes *assumptions; /* for the report; may be NULL */
    bool ends_by_itself;
    Workload *(*start)(Machine *machine, const Options *options, void *context, Error *error);
    const ReportSection *section; /* may be NULL */
    void *context;                /* of those two */
} SessionInput;

bool session_run(const Options *options, const SessionInput *input, Error *error);

#endif
