/* A RenderKm command buffer or a DMA buffer that someone has saved to a file, byte for byte. */
#ifndef ANALYSIS_RAW_BUFFER_H
#define ANALYSIS_RAW_BUFFER_H

#include <stdio.h>

#include "sim/util/error.h"

typedef enum RawKind {
    RAW_NONE,      /* text, a trace, unreadable, or not an ordinary file */
    RAW_UNKNOWN,   /* binary, but it starts with neither a command nor a packet */
    RAW_AMBIGUOUS, /* it starts with a damaged command or a damaged packet */
    RAW_GDI,
    RAW_DMA,
} RawKind;

/* The first two dwords decide: a packet's header holds a length where a GDI opcode has zeros. */
RawKind raw_buffer_kind(const uint8_t *bytes, size_t byte_count);
RawKind raw_file_kind(const char *path);

/* Lists the buffer. A bad command or packet ends the listing, is marked, and fails the call. */
bool raw_buffer_disassemble(FILE *out, const char *name, const uint8_t *bytes, size_t byte_count,
                            Error *error);
bool raw_file_disassemble(FILE *out, const char *path, Error *error);

#endif
