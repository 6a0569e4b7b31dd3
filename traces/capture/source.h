/*
 * A capture's text, in the form that text_decode() gives, through a window that slides over it.
 * The file's size therefore costs no memory.
 *
 * A failure ends the text early and is kept for source_check(), so that parsers need not ask.
 */
#ifndef TRACES_CAPTURE_SOURCE_H
#define TRACES_CAPTURE_SOURCE_H

#include "traces/capture/capture.h"

#define SOURCE_AHEAD_BYTES (CAPTURE_MAX_ROW_BYTES + 8)

typedef struct Source Source;

/* These return NULL without memory. Their arguments outlive the source. */
Source *source_open_file(const char *path);
Source *source_open_memory(const char *name, const void *bytes, size_t byte_count);
void source_close(Source *source);

/* The next SOURCE_AHEAD_BYTES at least, or all that is left; valid until source_advance(). */
const char *source_text(const Source *source);
void source_advance(Source *source, size_t byte_count);

/* Whether the text, which has been read to its end, is that of a gzip file that was cut short. */
bool source_was_cut(const Source *source);

/* The error names the file. */
bool source_check(const Source *source, Error *error);

#endif
