#include "sim/util/notes.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void notes_add(Notes *notes, const char *format, ...)
{
    if (notes->count == MAX_NOTES) {
        error_set(&notes->lines[MAX_NOTES - 1], "and more of the same kind");
        return;
    }
    char text[sizeof notes->lines[0].text];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    error_set(&notes->lines[notes->count++], "%s", text);
}

void notes_merge(Notes *notes, const Notes *others)
{
    for (const Error *other = others->lines; other < others->lines + others->count; other++) {
        bool is_known = false;
        for (size_t i = 0; i < notes->count; i++) {
            is_known |= strcmp(notes->lines[i].text, other->text) == 0;
        }
        if (!is_known) {
            notes_add(notes, "%s", other->text);
        }
    }
}
