#include "app/report/notes.h"

#include <stdarg.h>

#include "app/report/json.h"

void notes_add(Notes *notes, const char *format, ...)
{
    if (notes->count == MOST_NOTES) {
        error_set(&notes->lines[MOST_NOTES - 1], "and more of the same kind");
        return;
    }
    char text[sizeof notes->lines[0].text];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    error_set(&notes->lines[notes->count++], "%s", text);
}

void notes_print(FILE *out, const char *label, const Notes *notes)
{
    for (size_t i = 0; notes && i < notes->count; i++) {
        fprintf(out, "%s: %s\n", label, notes->lines[i].text);
    }
}

json_t *json_from_notes(const Notes *notes)
{
    json_t *array = json_array();
    for (size_t i = 0; notes && i < notes->count; i++) {
        array = json_with_item(array, json_string(notes->lines[i].text));
    }
    return array;
}
