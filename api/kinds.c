#include "api/kinds.h"

#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "api/note.h"
#include "traces/language/writing.h"

_Static_assert(sizeof(Rect) == sizeof(FsRect) && offsetof(Rect, right) == offsetof(FsRect, right) &&
                   sizeof(Point) == sizeof(FsPoint),
               "a MaybeRect begins with an FsRect, and a MaybePoint with an FsPoint");

static bool parse_float(const Parameter *parameter, const char *text, Scope *scope, void *value,
                        Error *error)
{
    const bool is_special = !strcasecmp(text, "nan") || !strcasecmp(text + (*text == '-'), "inf");
    double number = is_special ? strtod(text, NULL) : 0;
    (void)parameter;
    const bool valid =
        is_special || type_real.parse(&(Parameter){.least = -FLT_MAX, .most = FLT_MAX}, text, scope,
                                      &number, error);
    *(float *)value = valid ? (float)number : 0;
    return valid;
}

static bool parse_byte(const Parameter *parameter, const char *text, Scope *scope, void *value,
                       Error *error)
{
    uint32_t number = 0;
    const bool valid = type_count.parse(parameter, text, scope, &number, error);
    *(uint8_t *)value = (uint8_t)number;
    return valid;
}

static const ValueType type_float = {"NUMBER", sizeof(float), parse_float};
static const ValueType type_byte = {"N", sizeof(uint8_t), parse_byte};

bool api_keep_text(const Parameter *parameter, const char *text, Scope *scope, void *value,
                   Error *error)
{
    return type_verbatim.parse(parameter, text, scope, value, error);
}

static void write_flag(Note *note, const ApiKind *kind, const void *value)
{
    (void)kind;
    text_buffer_print(note->out, *(const bool *)value ? "on" : "off");
}

void api_write_unsigned(Note *note, const ApiKind *kind, const void *value)
{
    const uint64_t number = kind->size_bytes == sizeof(uint8_t)    ? *(const uint8_t *)value
                            : kind->size_bytes == sizeof(uint32_t) ? *(const uint32_t *)value
                                                                   : *(const uint64_t *)value;
    text_buffer_print(note->out, "%" PRIu64, number);
}

static void write_integer(Note *note, const ApiKind *kind, const void *value)
{
    (void)kind;
    text_buffer_print(note->out, "%d", *(const int32_t *)value);
}

static void write_float(Note *note, const ApiKind *kind, const void *value)
{
    (void)kind;
    const float number = *(const float *)value;
    text_buffer_print(note->out, "%s",
                      isnan(number)   ? "nan"
                      : isinf(number) ? (number < 0 ? "-inf" : "inf")
                                      : text_from_number(number).text);
}

static void write_color(Note *note, const ApiKind *kind, const void *value)
{
    (void)kind;
    text_buffer_print(note->out, "0x%08x", *(const uint32_t *)value);
}

static void write_point(Note *note, const ApiKind *kind, const void *value)
{
    (void)kind;
    const FsPoint *point = value;
    text_buffer_print(note->out, "%d,%d", point->x, point->y);
}

static void write_edges(Note *note, const ApiKind *kind, const void *value)
{
    (void)kind;
    write_rect(note->out, rect_from(value));
}

void api_write_code(Note *note, const ApiKind *kind, const void *value)
{
    write_code(note->out, kind->choices, *(const uint32_t *)value);
}

void api_write_handle(Note *note, const ApiKind *kind, const void *value)
{
    (void)kind;
    note_handle(note, *(const FsHandle *)value);
}

static void record_machine(Note *note, const ApiField *field)
{
    (void)field;
    note->is_void |= note->subject->kind != OBJECT_MACHINE;
}

#define K(name, c_type, ...) const ApiKind api_kind_##name = {sizeof(api_type_##name), __VA_ARGS__};
API_COMMON_KINDS(K)
