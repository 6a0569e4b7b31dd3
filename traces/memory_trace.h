/*
 * Reads DRAMsim3's request traces a line at a time: `0xADDRESS READ|WRITE CYCLE`, each a 64-byte
 * burst. docs/reference/inputs.md lists the spellings that are accepted.
 */
#ifndef TRACES_MEMORY_TRACE_H
#define TRACES_MEMORY_TRACE_H

#include "sim/util/text_reader.h"

typedef struct MemoryRequest {
    uint64_t address, cycle;
    bool write;
} MemoryRequest;

enum {
    TRACE_ADDRESS,
    TRACE_OPERATION,
    TRACE_CYCLE,
    TRACE_COLUMN_COUNT
};

typedef enum TraceStep {
    TRACE_REQUEST,
    TRACE_END,
    TRACE_ERROR,
} TraceStep;

/* The caller sets the first three members, and zeroes the rest. */
typedef struct MemoryTrace {
    TextReader *text;
    const char *name; /* for messages */
    uint64_t most_cycle;

    uint64_t line, requests;
    uint32_t header_field_count; /* 0 without a header that names the columns */
    uint32_t columns[TRACE_COLUMN_COUNT];
} MemoryTrace;

/* A trace without a single request is an error. */
TraceStep memory_trace_next(MemoryTrace *trace, MemoryRequest *request, Error *error);

#endif
