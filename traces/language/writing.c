#include "traces/language/writing.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

TimeText text_from_time(uint64_t time_ps)
{
    TimeText written;
    size_t length = (size_t)snprintf(written.text, sizeof written.text, "%" PRIu64 ".%09" PRIu64,
                                     time_ps / PS_PER_MS, time_ps % PS_PER_MS);
    while (written.text[length - 1] == '0') {
        length--;
    }
    length -= written.text[length - 1] == '.';
    memcpy(written.text + length, "ms", sizeof "ms");
    return written;
}

void write_text(TextBuffer *out, const ValueType *type, const char *text)
{
    text_buffer_add(out, "\"", 1);
    for (; *text; text++) {
        if ((unsigned char)*text < ' ' || *text == '\x7f') {
            text_buffer_print(out, "\\x%02x", (unsigned)*text);
        } else {
            text_buffer_print(out, "%s%c",
                              *text == '{' && type == &type_text ? "{"
                              : strchr("\"\\", *text)            ? "\\"
                                                                 : "",
                              *text);
        }
    }
    text_buffer_add(out, "\"", 1);
}

void write_code(TextBuffer *out, const Choice *choices, uint32_t value)
{
    const char *whole = choice_name(choices, value);
    const char *separator = "";
    if (whole) {
        text_buffer_print(out, "%s", whole);
        return;
    }
    for (; choices->name; choices++) {
        if (is_power_of_two(choices->value) && value & choices->value) {
            text_buffer_print(out, "%s%s", separator, choices->name);
            value &= ~choices->value;
            separator = "|";
        }
    }
    if (value || !*separator) {
        text_buffer_print(out, "%s%#x", separator, value);
    }
}
