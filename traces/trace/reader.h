/* Reads a trace, a few chunks of one track at a time. */
#ifndef TRACES_TRACE_READER_H
#define TRACES_TRACE_READER_H

#include "sim/util/error.h"
#include "sim/util/text_buffer.h"

typedef struct Trace Trace;

typedef struct TraceEnd {
    uint64_t time_ps;  /* when a time limit ended the run; otherwise NEVER_PS */
    bool is_cut_short; /* the recording was never finished */
} TraceEnd;

/* Whether it is an ordinary file that begins as a trace does. */
bool trace_is_at(const char *path);

/* Opens a trace and checks every chunk, or returns NULL. The path must outlive the trace. */
Trace *trace_open(const char *path, TraceEnd *end, Error *error);
void trace_close(Trace *trace); /* takes NULL */

/* Adds a track's next whole blocks to a text, or nothing at its end. A position starts at 0. */
bool trace_read(Trace *trace, uint32_t track, uint64_t *position, TextBuffer *text, Error *error);

#endif
