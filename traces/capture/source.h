/* A capture's text: a TextReader with a capture's limits. */
#ifndef TRACES_CAPTURE_SOURCE_H
#define TRACES_CAPTURE_SOURCE_H

#include "sim/util/text_reader.h"
#include "traces/capture/capture.h"

_Static_assert(TEXT_AHEAD_BYTES > CAPTURE_MAX_ROW_BYTES, "the window holds a whole row");

typedef TextReader Source;

#define source_open_file(path) text_reader_open(path, CAPTURE_MAX_FILE_BYTES)
#define source_open_memory(name, bytes, byte_count) \
    text_reader_open_memory(name, bytes, byte_count, CAPTURE_MAX_FILE_BYTES)
#define source_close text_reader_close
#define source_text text_reader_peek
#define source_advance text_reader_advance
#define source_was_cut text_reader_was_cut
#define source_check text_reader_check

#endif
