#include "api/kinds.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "api/locked_bytes.h"
#include "api/recorded_call.h"

_Static_assert(sizeof(Rect) == sizeof(FsRect) && offsetof(Rect, right) == offsetof(FsRect, right) &&
                   sizeof(Point) == sizeof(FsPoint),
               "a MaybeRect begins with an FsRect, and a MaybePoint with an FsPoint");

static const Choice clear_choices[] = {
    {"target", FS_CLEAR_TARGET}, {"zbuffer", FS_CLEAR_ZBUFFER}, {"stencil", FS_CLEAR_STENCIL}, {0}};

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

static void write_float(const Parameter *parameter, const void *value, TextBuffer *out)
{
    const float number = *(const float *)value;
    (void)parameter;
    text_buffer_print(out, "%s",
                      isnan(number)   ? "nan"
                      : isinf(number) ? (number < 0 ? "-inf" : "inf")
                                      : text_from_number(number).text);
}

static void write_byte(const Parameter *parameter, const void *value, TextBuffer *out)
{
    type_count.write(parameter, &(uint32_t){*(const uint8_t *)value}, out);
}

static const ValueType type_float = {"NUMBER", sizeof(float), parse_float, write_float};
static const ValueType type_byte = {"N", sizeof(uint8_t), parse_byte, write_byte};

bool api_keep_text(const Parameter *parameter, const char *text, Scope *scope, void *value,
                   Error *error)
{
    return type_verbatim.parse(parameter, text, scope, value, error);
}

void api_write_handle(RecordedCall *recorded, const ApiKind *kind, const void *value)
{
    (void)kind;
    recorded_call_write_handle(recorded, *(const FsHandle *)value);
}

static void record_machine(RecordedCall *recorded, const ApiField *field)
{
    (void)field;
    recorded->is_omitted |= recorded->subject->kind != OBJECT_MACHINE;
}

#define K(name, c_type, ...) const ApiKind api_kind_##name = {sizeof(api_type_##name), __VA_ARGS__};
API_COMMON_KINDS(K)
