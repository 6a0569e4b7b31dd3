/* A trace's first track: statements that give the same machine, and need no file. */
#ifndef API_TRACE_HEADER_H
#define API_TRACE_HEADER_H

#include "board/machine_config.h"
#include "sim/util/text_buffer.h"

typedef struct TraceHeader {
    const MachineConfig *config;
    const char *machine_name;
    bool ends_with_script;
    double time_origin_s;
    const char *options; /* an `options` line, or NULL */
} TraceHeader;

void trace_header_write(const TraceHeader *header, TextBuffer *out);

#endif
