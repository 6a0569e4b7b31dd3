/* Writes a trace, so that whatever has reached the file is a trace too. */
#ifndef TRACES_TRACE_WRITER_H
#define TRACES_TRACE_WRITER_H

#include <stdio.h>

#include "sim/util/text_buffer.h"
#include "traces/trace/format.h"

typedef struct TraceWriter {
    FILE *out;
    struct libdeflate_compressor *deflater;
    uint8_t *packed;
    uint32_t sequence;
    uint32_t track_count;
    size_t pending_bytes;
    int failure; /* the first errno, after which it writes nothing */
    TextBuffer tracks[TRACK_LIMIT];
} TraceWriter;

/* The writer must start as all zeros. trace_writer_fini() follows, and leaves the stream open. */
void trace_writer_init(TraceWriter *writer, FILE *out);
void trace_writer_fini(TraceWriter *writer);

/* The text must be whole statements and whole blocks. */
void trace_writer_add(TraceWriter *writer, uint32_t track, const TextBuffer *text);

/* Writes all that was added, with more CHUNK_ flags on the last chunk, and flushes the stream. */
void trace_writer_commit(TraceWriter *writer, uint64_t time_ps, uint32_t flags);

#endif
