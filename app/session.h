/* One simulation from start to outputs, in a window or without: what `run` and `replay` share. */
#ifndef APP_SESSION_H
#define APP_SESSION_H

#include "app/commands.h"
#include "app/report/report.h"

typedef struct SessionInput {
    Program *program;
    const Setup *setup;
    const char *file;             /* the one that was read, if any; no output may replace it */
    const Notes *assumptions;     /* for the report; may be NULL */
    Probe *probe;                 /* one more to attach; may be NULL */
    const ReportSection *section; /* may be NULL */
    void *context;                /* of that */
} SessionInput;

ExitStatus session_run(const Options *options, const SessionInput *input, Error *error);

/* A sample, a scenario file or a trace. It warns of one that is cut short. NULL on failure. */
Program *program_open(const char *name_or_path, Error *error);

#endif
