#include "traces/capture/json_events.h"

#include <jansson.h>
#include <string.h>
#include <yajl/yajl_parse.h>

#include "sim/util/text.h"

enum {
    PIECE_BYTES = 1024
};

typedef struct Parser {
    JsonHandler *handler;
    void *context;
    Error *error;
    size_t depth;
    size_t pending_bytes; /* since the last event or line end, which YAJL may be holding */
    bool has_ended;
} Parser;

static int emit(void *context, JsonEvent event, const char *bytes, size_t length)
{
    Parser *parser = context;
    char text[JSON_TEXT_BYTES];
    size_t kept = MIN(length, sizeof text - 1);
    while (kept > 0 && kept < length && (bytes[kept] & 0xc0) == 0x80) {
        kept--; /* to the start of a UTF-8 sequence */
    }
    memcpy(text, bytes, kept);
    text[kept] = '\0';
    if (strspn(text, "0123456789.") < kept) {
        text_replace_controls(text);
    }
    parser->pending_bytes = 0;
    parser->depth += event == JSON_EVENT_OBJECT || event == JSON_EVENT_ARRAY;
    parser->depth -= event == JSON_EVENT_END;
    parser->has_ended = parser->depth == 0;
    if (parser->depth > CAPTURE_MAX_JSON_DEPTH) {
        return FAIL(parser->error,
                    "the JSON is nested more than %d deep; give the file as CapFrameX saved it",
                    CAPTURE_MAX_JSON_DEPTH);
    }
    return parser->handler(parser->context, event, text, parser->error);
}

static int on_null(void *context)
{
    return emit(context, JSON_EVENT_NULL, "", 0);
}

static int on_boolean(void *context, int value)
{
    return emit(context, JSON_EVENT_SCALAR, value ? "1" : "0", 1);
}

static int on_number(void *context, const char *text, size_t length)
{
    return emit(context, JSON_EVENT_SCALAR, text, length);
}

/* YAJL turns an escaped half of a surrogate pair into bytes that are not UTF-8. Jansson checks. */
static int on_string(void *context, const unsigned char *bytes, size_t length)
{
    const char *text = (const char *)bytes;
    json_t *checked = json_stringn(text, length);
    const bool has_value = checked && !(length == 3 && memcmp(text, "NaN", 3) == 0);
    json_decref(checked);
    return emit(context, JSON_EVENT_SCALAR, text, has_value ? length : 0);
}

static int on_object(void *context)
{
    return emit(context, JSON_EVENT_OBJECT, "", 0);
}

static int on_key(void *context, const unsigned char *bytes, size_t length)
{
    return emit(context, JSON_EVENT_KEY, (const char *)bytes, length);
}

static int on_array(void *context)
{
    return emit(context, JSON_EVENT_ARRAY, "", 0);
}

static int on_end(void *context)
{
    return emit(context, JSON_EVENT_END, "", 0);
}

static bool fail_syntax(yajl_handle yajl, const Parser *parser)
{
    if (parser->has_ended) {
        return FAIL(parser->error,
                    "more follows the end of the JSON; give each capture its own file");
    }
    unsigned char *message = yajl_get_error(yajl, 0, NULL, 0);
    const char *cause = message ? (const char *)message : NO_MEMORY_TEXT;
    error_set(parser->error, "the JSON is damaged here (%.*s); give the file as CapFrameX saved it",
              (int)strcspn(cause, "\n"), cause);
    yajl_free_error(yajl, message);
    return false;
}

/* CapFrameX quotes NaN, but a Python script that saves the file again leaves it bare. */
static bool is_bare_nan(const char *text)
{
    return *text == 'N' && strncmp(text, "NaN", 3) == 0 && strchr(",]} \t\n", text[3]);
}

/* A piece stays within one line, so that each of its events is on that line. */
static size_t measure_piece(const char *text)
{
    size_t length = 1;
    while (length < PIECE_BYTES && text[length] && text[length - 1] != '\n' &&
           !is_bare_nan(text + length)) {
        length++;
    }
    return length;
}

static bool parse_piece(yajl_handle yajl, Parser *parser, TextReader *source, size_t *line)
{
    const char *text = text_reader_peek(source);
    const bool is_nan = is_bare_nan(text);
    const size_t length = is_nan ? strlen("NaN") : measure_piece(text);
    parser->pending_bytes += length;
    const yajl_status status = yajl_parse(yajl, (const unsigned char *)(is_nan ? "null" : text),
                                          is_nan ? strlen("null") : length);
    if (status != yajl_status_ok) {
        return status == yajl_status_error && fail_syntax(yajl, parser);
    }
    if (text[length - 1] == '\n') {
        parser->pending_bytes = 0;
        *line += text[length] != '\0';
    }
    text_reader_advance(source, length);
    return parser->pending_bytes <= CAPTURE_MAX_ROW_BYTES ||
           FAIL(parser->error,
                "a JSON string is cut short, or longer than %d bytes; save or copy the file again",
                CAPTURE_MAX_ROW_BYTES);
}

bool json_events_read(TextReader *source, JsonHandler *handler, void *context, size_t *line,
                      Error *error)
{
    static const yajl_callbacks callbacks = {
        .yajl_null = on_null,
        .yajl_boolean = on_boolean,
        .yajl_number = on_number,
        .yajl_string = on_string,
        .yajl_start_map = on_object,
        .yajl_map_key = on_key,
        .yajl_end_map = on_end,
        .yajl_start_array = on_array,
        .yajl_end_array = on_end,
    };
    Parser parser = {.handler = handler, .context = context, .error = error};
    yajl_handle yajl = yajl_alloc(&callbacks, NULL, &parser);
    if (!yajl) {
        return FAIL_NO_MEMORY(error);
    }
    bool is_valid = true;
    while (is_valid && *text_reader_peek(source)) {
        is_valid = parse_piece(yajl, &parser, source, line);
    }
    if (is_valid && !parser.has_ended) {
        is_valid = FAIL(error, "the JSON is cut short; save or copy the file again");
    }
    is_valid =
        is_valid && (yajl_complete_parse(yajl) == yajl_status_ok || fail_syntax(yajl, &parser));
    yajl_free(yajl);
    return is_valid;
}
