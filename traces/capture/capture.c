#include "traces/capture/capture.h"

#include <stdlib.h>

#include "sim/util/text_file.h"
#include "traces/capture/csv_file.h"

/* Frees `text`. */
static bool read_text(Capture *capture, const char *name, char *text, Error *error)
{
    Reader reader = {.name = name, .capture = capture, .cells = {.line = 1}};
    const bool was_read = csv_file_read(&reader, text, error) && reader_finish(&reader, error);
    streams_free(&reader.streams);
    free(text);
    if (!was_read) {
        error_prefix(error, "%s:%zu: ", name, reader.cells.line);
        capture_free(capture);
    }
    return was_read;
}

bool capture_read_file(Capture *capture, const char *path, Error *error)
{
    *capture = (Capture){0};
    char *text = NULL;
    size_t length_bytes = 0;
    return text_file_read(path, CAPTURE_MAX_FILE_BYTES, &text, &length_bytes, error) &&
           read_text(capture, path, text, error);
}

bool capture_read_bytes(Capture *capture, const char *name, const void *bytes, size_t byte_count,
                        Error *error)
{
    *capture = (Capture){0};
    if (byte_count > CAPTURE_MAX_FILE_BYTES) {
        return FAIL(error, "%s: the file is larger than the limit of %u MiB; give a shorter one",
                    name, (unsigned)(CAPTURE_MAX_FILE_BYTES / MIB));
    }
    char *text = NULL;
    size_t length_bytes = 0;
    return text_decode(name, bytes, byte_count, &text, &length_bytes, error) &&
           read_text(capture, name, text, error);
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
