#include "sim/util/text_file.h"

#include <string.h>

#include "sim/util/text_buffer.h"

/* Closes the reader, which is NULL if there was no memory for one. */
static bool read_all(TextReader *reader, const char *name, char **text, size_t *length_bytes,
                     Error *error)
{
    TextBuffer buffer = {.failed = !reader};
    for (size_t count = 1; count > 0 && !buffer.failed;) {
        count = strlen(text_reader_peek(reader));
        text_buffer_add(&buffer, text_reader_peek(reader), count);
        text_reader_advance(reader, count);
    }
    const bool was_read = buffer.failed ? FAIL(error, "%s: " NO_MEMORY_TEXT, name)
                                        : text_reader_check_whole(reader, error);
    if (reader) {
        text_reader_close(reader);
    }
    if (!was_read) {
        text_buffer_free(&buffer);
    }
    *text = buffer.text;
    *length_bytes = buffer.length_bytes;
    return was_read;
}

bool text_file_read(const char *path, size_t limit_bytes, char **text, size_t *length_bytes,
                    Error *error)
{
    return read_all(text_reader_open(path, limit_bytes), input_name(path), text, length_bytes,
                    error);
}

bool text_decode(const char *name, const void *bytes, size_t byte_count, char **text,
                 size_t *length_bytes, Error *error)
{
    return read_all(text_reader_open_memory(name, bytes, byte_count, MAX(byte_count, 4 * MIB)),
                    name, text, length_bytes, error);
}
