#include "traces/vectors/fields.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "sim/surface.h"
#include "sim/util/endian.h"
#include "sim/util/text.h"

#define HEX_DIGITS "0123456789abcdefABCDEF"

void fields_fail(Fields *fields, const char *key, const char *problem)
{
    if (!fields->failed) {
        fields->failed = true;
        error_set(fields->error, "\"%s\" %s", key, problem);
    }
}

bool fields_have(const Fields *fields, const char *key)
{
    const json_t *value = json_object_get(fields->object, key);
    return value && !json_is_null(value);
}

static bool is_allowed(const char *key, const char *const *keys, Suggestion *suggestion)
{
    for (; *keys; keys++) {
        if (strcmp(key, *keys) == 0) {
            return true;
        }
        suggestion_offer(suggestion, *keys);
    }
    return key[0] == '_';
}

void fields_allow_only(Fields *fields, const char *const *keys)
{
    for (void *at = json_object_iter(fields->object); at;
         at = json_object_iter_next(fields->object, at)) {
        const char *key = json_object_iter_key(at);
        Suggestion suggestion = {.typed = key};
        if (!is_allowed(key, keys, &suggestion)) {
            char problem[128] = "is not a field; ";
            text_append(problem, sizeof problem,
                        suggestion.best ? "did you mean \"%s\"?"
                                        : "remove it, or start its name with _ if it is a note",
                        suggestion.best);
            fields_fail(fields, key, problem);
        }
    }
}

static json_t *required(Fields *fields, const char *key)
{
    if (!fields_have(fields, key)) {
        fields_fail(fields, key, "is missing");
    }
    return fields->failed ? NULL : json_object_get(fields->object, key);
}

/* Some writers give every number a decimal point. */
static bool is_integer_in(const json_t *value, int64_t least, int64_t most)
{
    const double number = json_number_value(value);
    return json_is_number(value) && number >= (double)least && number <= (double)most &&
           number == (double)(int64_t)number;
}

int64_t field_integer(Fields *fields, const char *key, int64_t least, int64_t most)
{
    const json_t *value = required(fields, key);
    if (is_integer_in(value, least, most)) {
        return (int64_t)json_number_value(value);
    }
    char problem[80] = "";
    text_append(problem, sizeof problem, "must be a whole number from %" PRId64 " to %" PRId64,
                least, most);
    fields_fail(fields, key, problem);
    return least;
}

static bool parse_hex(const json_t *value, uint64_t most, uint64_t *number)
{
    const char *text = json_is_string(value) ? json_string_value(value) : "";
    text += strncasecmp(text, "0x", 2) == 0 ? 2 : 0;
    const size_t digits = strspn(text, HEX_DIGITS);
    *number = strtoull(text, NULL, 16);
    return digits > 0 && digits <= 16 && text[digits] == '\0' && *number <= most;
}

uint64_t field_hex(Fields *fields, const char *key, uint64_t most)
{
    uint64_t number = 0;
    if (!parse_hex(required(fields, key), most, &number)) {
        fields_fail(fields, key, "must be a string of hex digits, such as \"ff102030\"");
    }
    return number;
}

bool field_flag(Fields *fields, const char *key)
{
    const json_t *value = json_object_get(fields->object, key);
    if (fields_have(fields, key) && !json_is_boolean(value) && !is_integer_in(value, 0, 1)) {
        fields_fail(fields, key, "must be true or false");
    }
    return json_is_true(value) || json_number_value(value) == 1;
}

StatusText field_status(Fields *fields, const char *key)
{
    const json_t *value = json_object_get(fields->object, key);
    const char *name = json_is_string(value) ? json_string_value(value) : "";
    StatusText status = {""};
    uint64_t code = 0;
    if (!fields_have(fields, key) || json_is_boolean(value) || is_integer_in(value, 0, 1)) {
        text_append(status.text, sizeof status.text, "%s",
                    field_flag(fields, key) ? ANY_STATUS : "");
    } else if (parse_hex(value, UINT32_MAX, &code) || is_integer_in(value, INT32_MIN, UINT32_MAX)) {
        code = *name ? code : (uint64_t)(int64_t)json_number_value(value);
        text_append(status.text, sizeof status.text, STATUS_CODE_FORMAT, low_dword(code));
    } else if (strchr(name, '_') && !strchr(name, ' ') && strlen(name) < sizeof status.text) {
        text_append(status.text, sizeof status.text, "%s", name);
    } else {
        fields_fail(fields, key,
                    "must be true, or a status such as \"E_INVALIDARG\" or \"0x80070057\"");
    }
    return status;
}

uint32_t field_choice(Fields *fields, const char *key, const char *const *words, size_t count)
{
    const char *given = json_string_value(required(fields, key));
    char problem[256] = "must be one of";
    for (uint32_t i = 0; i < count; i++) {
        if (given && strcasecmp(given, words[i]) == 0) {
            return i;
        }
        text_append(problem, sizeof problem, "%s %s", i ? "," : "", words[i]);
    }
    fields_fail(fields, key, problem);
    return 0;
}

static bool parse_coordinates(const json_t *array, int32_t *coordinates, size_t count)
{
    bool valid = json_array_size(array) == count;
    for (size_t i = 0; valid && i < count; i++) {
        valid = is_integer_in(json_array_get(array, i), INT32_MIN, INT32_MAX);
        coordinates[i] = valid ? (int32_t)json_number_value(json_array_get(array, i)) : 0;
    }
    return valid;
}

Point field_point(Fields *fields, const char *key)
{
    int32_t at[2] = {0};
    if (!parse_coordinates(required(fields, key), at, COUNT_OF(at))) {
        fields_fail(fields, key, "must be [x, y] in 32-bit whole numbers");
    }
    return (Point){at[0], at[1]};
}

static Rect rect_from(Fields *fields, const char *key, const json_t *array)
{
    int32_t edges[4] = {0};
    if (!parse_coordinates(array, edges, COUNT_OF(edges))) {
        fields_fail(fields, key,
                    "needs each rectangle as [left, top, right, bottom] in 32-bit whole numbers");
    }
    return (Rect){edges[0], edges[1], edges[2], edges[3]};
}

Rect field_rect(Fields *fields, const char *key)
{
    return rect_from(fields, key, required(fields, key));
}

static void *allocate(Fields *fields, const char *key, size_t count, size_t item_bytes)
{
    void *items = fields->failed ? NULL : calloc(count + 1, item_bytes);
    if (!items) {
        fields_fail(fields, key, "cannot be read: " NO_MEMORY_TEXT);
    }
    return items;
}

Rect *field_rects(Fields *fields, const char *key, uint32_t *count)
{
    const json_t *list = required(fields, key);
    if (!json_is_array(list)) {
        fields_fail(fields, key, "must be a list of rectangles");
    }
    Rect *rects = allocate(fields, key, json_array_size(list), sizeof *rects);
    for (*count = 0; rects && *count < json_array_size(list); ++*count) {
        rects[*count] = rect_from(fields, key, json_array_get(list, *count));
    }
    return rects;
}

void field_bytes(Fields *fields, const char *key, uint8_t *bytes, size_t count)
{
    const char *text = json_string_value(required(fields, key));
    if (!text || strlen(text) != 2 * count || strspn(text, HEX_DIGITS) != 2 * count) {
        char problem[64] = "";
        text_append(problem, sizeof problem, "must be %zu bytes as one string of hex digits",
                    count);
        fields_fail(fields, key, problem);
        return;
    }
    for (size_t i = 0; i < count; i++) {
        bytes[i] = (uint8_t)strtoul((char[]){text[2 * i], text[2 * i + 1], '\0'}, NULL, 16);
    }
}

uint8_t *field_pixels(Fields *fields, const char *key, const VectorSurface *shape)
{
    const json_t *list = required(fields, key);
    const size_t count = vector_pixel_count(shape);
    char problem[128] = "";
    if (fields->failed || json_array_size(list) != count) {
        text_append(problem, sizeof problem, "must list %ux%u = %zu pixels, not %zu", shape->width,
                    shape->height, count, json_array_size(list));
        fields_fail(fields, key, problem);
        return NULL;
    }
    const size_t pixel_bytes = format_info(shape->format)->pixel_bytes;
    uint8_t *pixels = allocate(fields, key, count, pixel_bytes);
    for (size_t i = 0; pixels && !fields->failed && i < count; i++) {
        uint64_t value = 0;
        if (!parse_hex(json_array_get(list, i), UINT64_MAX >> (64 - 8 * pixel_bytes), &value)) {
            text_append(problem, sizeof problem,
                        "needs a string of hex digits that fits %s at index %zu",
                        format_info(shape->format)->name, i);
            fields_fail(fields, key, problem);
        }
        store_le(pixels + i * pixel_bytes, pixel_bytes, value);
    }
    return pixels;
}

static PixelFormat field_format(Fields *fields, const char *key)
{
    const char *name = json_string_value(required(fields, key));
    PixelFormat format = FORMAT_NONE;
    Error problem;
    if (format_parse_strictly(name ? name : "", &format, &problem)) {
        return format;
    }
    error_prefix(&problem, "is unknown; ");
    fields_fail(fields, key, problem.text);
    return FORMAT_NONE;
}

VectorSurface field_surface(Fields *fields, const char *key)
{
    Fields members = {required(fields, key), .error = fields->error};
    VectorSurface surface = {0};
    if (!json_is_object(members.object)) {
        fields_fail(fields, key, "must be a surface: an object with w, h, format and pixels");
        return surface;
    }
    fields_allow_only(&members, (const char *const[]){"w", "h", "format", "pixels", NULL});
    surface.width = (uint32_t)field_integer(&members, "w", 1, SURFACE_MAX_SIDE);
    surface.height = (uint32_t)field_integer(&members, "h", 1, SURFACE_MAX_SIDE);
    surface.format = field_format(&members, "format");
    surface.pixels = field_pixels(&members, "pixels", &surface);
    if (members.failed) {
        error_prefix(fields->error, "in \"%s\", ", key);
        fields->failed = true;
    }
    return surface;
}
