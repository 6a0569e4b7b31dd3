/* Values as scenario text, in forms that read back exactly. */
#ifndef TRACES_LANGUAGE_WRITING_H
#define TRACES_LANGUAGE_WRITING_H

#include "traces/language/values.h"

typedef struct TimeText {
    char text[32];
} TimeText;

TimeText text_from_time(uint64_t time_ps);

/* Writes a text in quotes, escaped for type_text or type_verbatim. */
void write_text(TextBuffer *out, const ValueType *type, const char *text);

/*
 * Writes a type_code value: the choice that equals it, or else the choices for its bits and a
 * number for the rest.
 */
void write_code(TextBuffer *out, const Choice *choices, uint32_t value);

#endif
