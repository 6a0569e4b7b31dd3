/* The kinds of value that are numbers, or lists of them. */
#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "display/modes.h"
#include "sim/surface.h"
#include "traces/language/formula.h"
#include "traces/language/writing.h"

#define DIGITS "0123456789"
#define HEX_DIGITS DIGITS "abcdefABCDEF"

typedef struct Bounds {
    double least, most;
    bool whole;
} Bounds;

static bool read_number(const Parameter *parameter, Bounds bounds, const char *text, Scope *scope,
                        double *number, Error *error)
{
    if (parameter->least != 0 || parameter->most != 0) {
        bounds = (Bounds){parameter->least, parameter->most, bounds.whole};
    }
    const bool is_plain = text_to_number(text, number);
    if (scope) {
        scope->varies = false;
    }
    /* An option on the command line has no scope, and takes no formula. */
    if (!is_plain && scope && !formula_value(text, scope, number, error)) {
        return false;
    }
    if (!is_plain && scope) {
        *number = scope->varies ? bounds.least : bounds.whole ? floor(*number) : *number;
    }
    return ((is_plain || scope) && *number >= bounds.least && *number <= bounds.most &&
            (!bounds.whole || *number == floor(*number))) ||
           FAIL(error, "give a %snumber from %.10g to %.10g", bounds.whole ? "whole " : "",
                bounds.least, bounds.most);
}

static bool parse_count(const Parameter *parameter, const char *text, Scope *scope, void *value,
                        Error *error)
{
    double number = 0;
    const bool valid =
        read_number(parameter, (Bounds){0, UINT32_MAX, true}, text, scope, &number, error);
    *(uint32_t *)value = valid ? (uint32_t)number : 0;
    return valid;
}

static bool parse_integer(const Parameter *parameter, const char *text, Scope *scope, void *value,
                          Error *error)
{
    double number = 0;
    const bool valid =
        read_number(parameter, (Bounds){INT32_MIN, INT32_MAX, true}, text, scope, &number, error);
    *(int32_t *)value = valid ? (int32_t)number : 0;
    return valid;
}

static bool parse_real(const Parameter *parameter, const char *text, Scope *scope, void *value,
                       Error *error)
{
    return read_number(parameter, (Bounds){-1e300, 1e300, false}, text, scope, value, error);
}

static bool is_all(const char *text, const char *characters)
{
    return *text && text[strspn(text, characters)] == '\0';
}

static bool parse_wide(const Parameter *parameter, const char *text, Scope *scope, void *value,
                       Error *error)
{
    const bool is_hex = strncasecmp(text, "0x", 2) == 0 && is_all(text + 2, HEX_DIGITS);
    if (is_hex || is_all(text, DIGITS)) {
        errno = 0;
        *(uint64_t *)value = strtoull(text, NULL, is_hex ? 16 : 10);
        return errno == 0 || FAIL(error, "give a number that fits in 64 bits");
    }
    double number = 0;
    const bool valid =
        read_number(parameter, (Bounds){0, 0x1p53, true}, text, scope, &number, error);
    *(uint64_t *)value = valid ? (uint64_t)number : 0;
    return valid;
}

uint64_t time_unit_ps(const char *text)
{
    static const char *const units[] = {"ps", "ns", "us", "ms", "s"};
    uint64_t unit_ps = 1;
    for (size_t i = 0; i < COUNT_OF(units); i++, unit_ps *= 1000) {
        if (strcasecmp(text, units[i]) == 0) {
            return unit_ps;
        }
    }
    return strcmp(text, "\xc2\xb5s") == 0 ? PS_PER_US : 0;
}

/* A double has too few digits for the picoseconds of a long run. */
static uint64_t decimal_to_ps(const char *text, uint64_t unit_ps)
{
    char *rest = NULL;
    uint64_t time_ps = strtoull(text, &rest, 10) * unit_ps;
    for (rest += *rest != '\0'; *rest && (unit_ps /= 10) > 0; rest++) {
        time_ps += (uint64_t)(*rest - '0') * unit_ps;
    }
    return time_ps;
}

static bool parse_time(const Parameter *parameter, const char *text, Scope *scope, void *value,
                       Error *error)
{
    char amount[256] = "";
    size_t length = strlen(text);
    while (length > 0 && (isalpha((unsigned char)text[length - 1]) || text[length - 1] & 0x80)) {
        length--;
    }
    const uint64_t unit_ps = strcmp(text, "0") == 0 ? 1 : time_unit_ps(text + length);
    if (unit_ps == 0 || length == 0 || length >= sizeof amount) {
        return FAIL(error,
                    "give a time with its unit (s, ms, us, ns or ps), as in 16ms or (2*n)ms");
    }
    memcpy(amount, text, length - (text[length - 1] == ' '));
    const uint64_t most_ps = parameter->most > 0 ? (uint64_t)parameter->most : LATEST_PS;
    double number = 0;
    const bool is_decimal = is_all(amount, DIGITS ".,");
    if (is_decimal && !text_to_number(amount, &number)) {
        return FAIL(error,
                    "write the number with one decimal point, and nothing between its thousands");
    }
    if (!is_decimal && !read_number(&(Parameter){0}, (Bounds){-1e300, 1e300, false}, amount, scope,
                                    &number, error)) {
        return false;
    }
    number = !is_decimal && scope && scope->varies ? 0 : number;
    if (number < 0 || number > from_ps(most_ps, unit_ps)) {
        return FAIL(error, "give a time from 0 to %.10g s", from_ps(most_ps, PS_PER_S));
    }
    *(uint64_t *)value = is_decimal ? decimal_to_ps(amount, unit_ps) : to_ps(number, unit_ps);
    return true;
}

static bool parse_color(const Parameter *parameter, const char *text, Scope *scope, void *value,
                        Error *error)
{
    static const Choice names[] = {
        {"black", 0xff000000},   {"white", 0xffffffff},  {"grey", 0xff808080},
        {"gray", 0xff808080},    {"red", 0xffff0000},    {"green", 0xff00ff00},
        {"blue", 0xff0000ff},    {"yellow", 0xffffff00}, {"cyan", 0xff00ffff},
        {"magenta", 0xffff00ff}, {"transparent", 0}};
    Suggestion suggestion = {.typed = text};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (strcasecmp(text, names[i].name) == 0) {
            *(uint32_t *)value = names[i].value;
            return true;
        }
        suggestion_offer(&suggestion, names[i].name);
    }
    const size_t length = strlen(text);
    if (*text == '#' && (length == 7 || length == 9) && is_all(text + 1, HEX_DIGITS)) {
        *(uint32_t *)value = (uint32_t)strtoul(text + 1, NULL, 16) | (length == 7 ? 0xff000000 : 0);
        return true;
    }
    return (*text != '#' && parse_count(parameter, text, scope, value, error)) ||
           (strpbrk(text, "(+*/-")
                ? false
                : fail_unknown(error, "colour", &suggestion,
                               "give #RRGGBB, 0xAARRGGBB, rgb(R,G,B), black, white, grey, red, "
                               "green, blue, yellow, cyan, magenta or transparent"));
}

bool values_read_list(const char **text, Scope *scope, const char *form, double *numbers,
                      size_t count, Error *error)
{
    for (size_t i = 0; i < count; i++) {
        if (i > 0 && *(*text)++ != ',') {
            return FAIL(error, "give %s", form);
        }
        if (!formula_read(text, scope, &numbers[i], error)) {
            return false;
        }
        numbers[i] = floor(numbers[i]);
    }
    return true;
}

static bool fit_32_bits(const double *numbers, size_t count, Error *error)
{
    bool fit = true;
    for (size_t i = 0; i < count; i++) {
        fit &= numbers[i] >= INT32_MIN && numbers[i] <= INT32_MAX;
    }
    return fit || FAIL(error, "give coordinates that fit in 32 bits");
}

static bool parse_size(const Parameter *parameter, const char *text, Scope *scope, void *value,
                       Error *error)
{
    Size *size = value;
    double sides[2] = {0};
    const char *rest = size_parse(text, &size->width, &size->height);
    (void)parameter;
    if (rest && !*rest) {
        sides[0] = size->width;
        sides[1] = size->height;
    } else if (scope && (!values_read_list(&text, scope, type_size.form, sides, 2, error) ||
                         !(!*text || FAIL(error, "give %s", type_size.form)))) {
        return false;
    }
    if (MIN(sides[0], sides[1]) < 1 || MAX(sides[0], sides[1]) > SURFACE_MAX_SIDE) {
        return FAIL(error, "give WIDTHxHEIGHT, each from 1 to %d", SURFACE_MAX_SIDE);
    }
    *size = (Size){(uint32_t)sides[0], (uint32_t)sides[1]};
    return true;
}

static bool parse_point(const Parameter *parameter, const char *text, Scope *scope, void *value,
                        Error *error)
{
    double numbers[2];
    (void)parameter;
    if (!values_read_list(&text, scope, type_point.form, numbers, 2, error) ||
        !fit_32_bits(numbers, 2, error)) {
        return false;
    }
    *(MaybePoint *)value = (MaybePoint){{(int32_t)numbers[0], (int32_t)numbers[1]}, true};
    return !*text || FAIL(error, "give %s", type_point.form);
}

bool values_read_rect(const char **text, Scope *scope, Rect *rect, Error *error)
{
    double edges[4];
    if (!values_read_list(text, scope, type_rect.form, edges, 4, error)) {
        return false;
    }
    edges[2] += edges[0];
    edges[3] += edges[1];
    if (!fit_32_bits(edges, 4, error)) {
        return false;
    }
    *rect = (Rect){(int32_t)edges[0], (int32_t)edges[1], (int32_t)edges[2], (int32_t)edges[3]};
    return true;
}

static bool parse_rect(const Parameter *parameter, const char *text, Scope *scope, void *value,
                       Error *error)
{
    MaybeRect *maybe = value;
    (void)parameter;
    maybe->given = true;
    return values_read_rect(&text, scope, &maybe->rect, error) &&
           (!*text || FAIL(error, "give %s", type_rect.form));
}

static void write_count(const Parameter *parameter, const void *value, TextBuffer *out)
{
    (void)parameter;
    text_buffer_print(out, "%u", *(const uint32_t *)value);
}

static void write_integer(const Parameter *parameter, const void *value, TextBuffer *out)
{
    (void)parameter;
    text_buffer_print(out, "%d", *(const int32_t *)value);
}

static void write_wide(const Parameter *parameter, const void *value, TextBuffer *out)
{
    (void)parameter;
    text_buffer_print(out, "%" PRIu64, *(const uint64_t *)value);
}

static void write_address(const Parameter *parameter, const void *value, TextBuffer *out)
{
    (void)parameter;
    text_buffer_print(out, "0x%" PRIx64, *(const uint64_t *)value);
}

static void write_real(const Parameter *parameter, const void *value, TextBuffer *out)
{
    (void)parameter;
    text_buffer_print(out, "%s", text_from_number(*(const double *)value).text);
}

static void write_time(const Parameter *parameter, const void *value, TextBuffer *out)
{
    (void)parameter;
    text_buffer_print(out, "%s", text_from_time(*(const uint64_t *)value).text);
}

static void write_color(const Parameter *parameter, const void *value, TextBuffer *out)
{
    (void)parameter;
    text_buffer_print(out, "0x%08x", *(const uint32_t *)value);
}

static void write_size(const Parameter *parameter, const void *value, TextBuffer *out)
{
    (void)parameter;
    const Size *size = value;
    text_buffer_print(out, "%ux%u", size->width, size->height);
}

static void write_point(const Parameter *parameter, const void *value, TextBuffer *out)
{
    (void)parameter;
    const Point *point = value;
    text_buffer_print(out, "%d,%d", point->x, point->y);
}

static void write_rect(const Parameter *parameter, const void *value, TextBuffer *out)
{
    (void)parameter;
    const Rect *rect = value;
    text_buffer_print(out, "%d,%d,%" PRId64 ",%" PRId64, rect->left, rect->top,
                      (int64_t)rect->right - rect->left, (int64_t)rect->bottom - rect->top);
}

const ValueType type_count = {"N", sizeof(uint32_t), parse_count, write_count};
const ValueType type_integer = {"N", sizeof(int32_t), parse_integer, write_integer};
const ValueType type_wide = {"N", sizeof(uint64_t), parse_wide, write_wide};
const ValueType type_address = {"N", sizeof(uint64_t), parse_wide, write_address};
const ValueType type_real = {"NUMBER", sizeof(double), parse_real, write_real};
const ValueType type_time = {"TIME", sizeof(uint64_t), parse_time, write_time};
const ValueType type_color = {"COLOUR", sizeof(uint32_t), parse_color, write_color};
const ValueType type_size = {"WIDTHxHEIGHT or WIDTH,HEIGHT", sizeof(Size), parse_size, write_size};
const ValueType type_point = {"X,Y", sizeof(MaybePoint), parse_point, write_point};
const ValueType type_rect = {"X,Y,WIDTH,HEIGHT", sizeof(MaybeRect), parse_rect, write_rect};
