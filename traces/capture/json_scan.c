#include "traces/capture/json_scan.h"

#include <jansson.h>
#include <string.h>

#include "sim/util/text.h"

#define WORD_ENDS " \t\n,:[]{}\""

char json_scan_peek(JsonScan *scan)
{
    for (;;) {
        const char *text = source_text(scan->source);
        size_t length = 0;
        for (; text[length] == ' ' || text[length] == '\t' || text[length] == '\n'; length++) {
            scan->line += text[length] == '\n';
        }
        if (length == 0) {
            return *text;
        }
        source_advance(scan->source, length);
    }
}

static bool take(JsonScan *scan, char mark)
{
    const bool is_next = json_scan_peek(scan) == mark;
    source_advance(scan->source, is_next);
    return is_next;
}

static bool fail_expecting(JsonScan *scan, const char *expected, Error *error)
{
    if (!json_scan_peek(scan)) {
        return FAIL(error, "the JSON is cut short; save or copy the file again");
    }
    return FAIL(error, "the JSON lacks %s here; give the file as CapFrameX saved it", expected);
}

static void keep_text(JsonScan *scan, const char *text, size_t length)
{
    size_t kept = MIN(length, sizeof scan->text - 1);
    while (kept < length && (text[kept] & 0xc0) == 0x80) {
        kept--; /* to the start of a UTF-8 sequence */
    }
    memcpy(scan->text, text, kept);
    scan->text[kept] = '\0';
}

static bool keep_unescaped(JsonScan *scan, const char *quoted, size_t length, Error *error)
{
    json_error_t cause;
    json_t *string = json_loadb(quoted, length, JSON_DECODE_ANY, &cause);
    if (!string) {
        return json_error_code(&cause) == json_error_out_of_memory
                   ? FAIL_NO_MEMORY(error)
                   : fail_expecting(scan, "a valid string", error);
    }
    keep_text(scan, json_string_value(string), json_string_length(string));
    json_decref(string);
    return true;
}

/* With both its quotes. */
static bool measure_string(const JsonScan *scan, size_t *length, Error *error)
{
    const char *text = source_text(scan->source);
    size_t i = 1;
    while (text[i] && text[i] != '"' && text[i] != '\n' && i < CAPTURE_MAX_ROW_BYTES) {
        i += text[i] == '\\' && text[i + 1] ? 2 : 1;
    }
    *length = i + 1;
    return (text[i] == '"' && i < CAPTURE_MAX_ROW_BYTES) ||
           FAIL(error,
                "a JSON string is cut short, or longer than %d bytes; save or copy the file again",
                CAPTURE_MAX_ROW_BYTES);
}

static bool read_string(JsonScan *scan, Error *error)
{
    const char *text = source_text(scan->source);
    size_t length = 0;
    if (!measure_string(scan, &length, error)) {
        return false;
    }
    if (!memchr(text, '\\', length)) {
        keep_text(scan, text + 1, length - 2);
    } else if (!keep_unescaped(scan, text, length, error)) {
        return false;
    }
    source_advance(scan->source, length);
    return true;
}

static bool read_word(JsonScan *scan, Error *error)
{
    const char *text = source_text(scan->source);
    const size_t length = strcspn(text, WORD_ENDS);
    if (length == 0) {
        return fail_expecting(scan, "a number or a string", error);
    }
    keep_text(scan, text, length);
    source_advance(scan->source, length);
    return true;
}

bool json_scan_scalar(JsonScan *scan, Error *error)
{
    const bool is_string = json_scan_peek(scan) == '"';
    if (!(is_string ? read_string(scan, error) : read_word(scan, error))) {
        return false;
    }
    if (strcmp(scan->text, "NaN") == 0 || (!is_string && strcmp(scan->text, "null") == 0)) {
        scan->text[0] = '\0';
    }
    text_replace_controls(scan->text);
    return true;
}

bool json_scan_skip(JsonScan *scan, Error *error)
{
    size_t depth = 0;
    do {
        const char next = json_scan_peek(scan);
        size_t length = 1;
        if (next == '[' || next == '{') {
            depth++;
        } else if (next == '"') {
            if (!measure_string(scan, &length, error)) {
                return false;
            }
        } else if (!strchr(WORD_ENDS, next)) {
            length = strcspn(source_text(scan->source), WORD_ENDS);
        } else if (!next || depth == 0) {
            return fail_expecting(scan, "a value", error);
        } else {
            depth -= next == ']' || next == '}';
        }
        source_advance(scan->source, length);
    } while (depth > 0);
    return true;
}

static bool take_null(JsonScan *scan)
{
    const bool is_null =
        json_scan_peek(scan) == 'n' && strncmp(source_text(scan->source), "null", 4) == 0;
    source_advance(scan->source, is_null ? 4 : 0);
    return is_null;
}

static bool read_key(JsonScan *scan, Error *error)
{
    if (json_scan_peek(scan) != '"') {
        return fail_expecting(scan, "a name in quotes", error);
    }
    return read_string(scan, error) && (take(scan, ':') || fail_expecting(scan, "a colon", error));
}

static bool read_list(JsonScan *scan, bool is_object, JsonVisit *visit, void *context, Error *error)
{
    const char closer = is_object ? '}' : ']';
    if (take_null(scan)) {
        return true;
    }
    if (!take(scan, is_object ? '{' : '[')) {
        return fail_expecting(scan, is_object ? "an object" : "an array", error);
    }
    if (take(scan, closer)) {
        return true;
    }
    do {
        if ((is_object && !read_key(scan, error)) || !visit(scan, context, error)) {
            return false;
        }
    } while (take(scan, ','));
    return take(scan, closer) || fail_expecting(scan, "a comma or a closing bracket", error);
}

bool json_scan_object(JsonScan *scan, JsonVisit *visit, void *context, Error *error)
{
    return read_list(scan, true, visit, context, error);
}

bool json_scan_array(JsonScan *scan, JsonVisit *visit, void *context, Error *error)
{
    return read_list(scan, false, visit, context, error);
}
