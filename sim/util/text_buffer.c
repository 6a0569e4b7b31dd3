#include "sim/util/text_buffer.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "sim/util/array.h"

enum {
    MIN_CAPACITY_BYTES = 512
};

char *text_buffer_extend(TextBuffer *buffer, size_t byte_count)
{
    const size_t needed_bytes = MAX(buffer->length_bytes + byte_count + 1, MIN_CAPACITY_BYTES);
    char *text = buffer->failed
                     ? NULL
                     : array_reserve(buffer->text, &buffer->capacity_bytes, needed_bytes, 1);
    buffer->failed = !text;
    if (!text) {
        return NULL;
    }
    buffer->text = text;
    buffer->length_bytes += byte_count;
    text[buffer->length_bytes] = '\0';
    return text + buffer->length_bytes - byte_count;
}

void text_buffer_add(TextBuffer *buffer, const char *bytes, size_t byte_count)
{
    char *room = text_buffer_extend(buffer, byte_count);
    if (room) {
        memcpy(room, bytes, byte_count);
    }
}

void text_buffer_print(TextBuffer *buffer, const char *format, ...)
{
    char usual[256];
    va_list arguments;
    va_start(arguments, format);
    const int length = vsnprintf(usual, sizeof usual, format, arguments);
    va_end(arguments);
    const size_t byte_count = (size_t)MAX(length, 0);
    char *room = text_buffer_extend(buffer, byte_count);
    if (room && byte_count < sizeof usual) {
        memcpy(room, usual, byte_count);
    } else if (room) {
        va_start(arguments, format);
        vsnprintf(room, byte_count + 1, format, arguments);
        va_end(arguments);
    }
}

void text_buffer_free(TextBuffer *buffer)
{
    free(buffer->text);
    *buffer = (TextBuffer){0};
}
