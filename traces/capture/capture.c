/*
 * Leads a file through the stages: text (source.c), rows (csv_file.c or capframex_json.c), entries
 * in streams, and frames (reader.c). The stages state causes; the file and the line are added here.
 */
#include "traces/capture/capture.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "sim/util/file_start.h"
#include "traces/capture/capframex_json.h"
#include "traces/capture/csv_file.h"
#include "traces/capture/foreign.h"

static bool read_rows(Reader *reader, TextReader *source, Error *error)
{
    return text_is_json(text_reader_peek(source)) ? capframex_json_read(reader, source, error)
                                                  : csv_file_read(reader, source, error);
}

/*
 * Another tool's file is named only if it gave no frames, so that a real capture is never mistaken
 * for one. A sensor log with a frame rate among its columns passes for a MangoHud log without a
 * clock.
 */
static void explain_failure(const Reader *reader, const TextReader *source, const char *foreign,
                            Error *error)
{
    if (foreign && (reader->streams.entry_count == 0 || reader->mangohud.lacks_elapsed)) {
        error_set(error, "%s:1: %s", reader->name, foreign);
    } else if (text_reader_check(source, error)) {
        /* If the text ended early, that was the cause of whatever else went wrong. */
        error_prefix(error, "%s:%zu: %s", reader->name, reader->cells.line,
                     text_reader_was_cut(source) ? "the gzip data is cut short, and " : "");
    }
}

/* Closes the source. */
static bool read_source(Capture *capture, const char *name, TextReader *source, Error *error)
{
    *capture = (Capture){0};
    if (!source) {
        return FAIL(error, "%s: " NO_MEMORY_TEXT, name);
    }
    const char *foreign = foreign_text_describe(text_reader_peek(source));
    Reader reader = {.name = name, .capture = capture, .cells = {.line = 1}};
    const bool was_read = read_rows(&reader, source, error) && text_reader_check(source, error) &&
                          !(foreign && reader.mangohud.lacks_elapsed) &&
                          reader_warn(&reader, text_reader_was_cut(source) ? reader.cells.line : 0,
                                      error, "the gzip data is cut short; what it holds is read") &&
                          reader_finish(&reader, error);
    if (!was_read) {
        explain_failure(&reader, source, foreign, error);
        capture_free(capture);
    }
    streams_free(&reader.streams);
    text_reader_close(source);
    return was_read;
}

bool capture_is_recognised(const char *text)
{
    TextReader *source = text_reader_open_memory("", text, strlen(text), CAPTURE_MAX_FILE_BYTES);
    if (!source) {
        return false;
    }
    const char *start = text_reader_peek(source);
    const bool is_recognised = text_is_capframex_json(start) || foreign_text_describe(start) ||
                               csv_file_has_header(source);
    text_reader_close(source);
    return is_recognised;
}

/* Replaces the error if the bytes are those of a known binary file. Returns false. */
static bool fail_naming_binary(const char *name, const void *bytes, size_t byte_count, Error *error)
{
    const char *foreign = foreign_bytes_describe(bytes, byte_count);
    return foreign && FAIL(error, "%s: %s", name, foreign);
}

bool capture_read_file(Capture *capture, const char *path, Error *error)
{
    if (read_source(capture, input_name(path), text_reader_open(path, CAPTURE_MAX_FILE_BYTES),
                    error)) {
        return true;
    }
    uint8_t start[FOREIGN_START_BYTES];
    size_t byte_count = 0;
    return file_read_start(path, start, sizeof start, &byte_count) &&
           fail_naming_binary(path, start, byte_count, error);
}

bool capture_read_bytes(Capture *capture, const char *name, const void *bytes, size_t byte_count,
                        Error *error)
{
    return read_source(capture, name,
                       text_reader_open_memory(name, bytes, byte_count, CAPTURE_MAX_FILE_BYTES),
                       error) ||
           fail_naming_binary(name, bytes, byte_count, error);
}

void capture_free(Capture *capture)
{
    for (size_t i = 0; i < capture->stream_count; i++) {
        stream_free(&capture->streams[i]);
    }
    free(capture->streams);
    free(capture->warnings);
    *capture = (Capture){0};
}
