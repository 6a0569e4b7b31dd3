/* Text that grows. Once memory has run out it takes no more, so one check at the end is enough. */
#ifndef SIM_UTIL_TEXT_BUFFER_H
#define SIM_UTIL_TEXT_BUFFER_H

#include "sim/util/base.h"

/* It starts as all zeros. */
typedef struct TextBuffer {
    char *text; /* NULL while nothing has been added */
    size_t length_bytes, capacity_bytes;
    bool failed;
} TextBuffer;

/*
 * Adds room for `byte_count` bytes and a NUL, and returns it for the caller to fill, or NULL
 * without memory.
 */
char *text_buffer_extend(TextBuffer *buffer, size_t byte_count);

void text_buffer_add(TextBuffer *buffer, const char *bytes, size_t byte_count);
void text_buffer_print(TextBuffer *buffer, const char *format, ...) PRINTF_LIKE(2, 3);

/* Frees the text, and leaves the buffer empty and usable. */
void text_buffer_free(TextBuffer *buffer);

static inline const char *text_of(const TextBuffer *buffer)
{
    return buffer->text ? buffer->text : "";
}

#endif
