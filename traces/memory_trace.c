#include "traces/memory_trace.h"

#include <inttypes.h>
#include <string.h>
#include <strings.h>

#define FORM "0xADDRESS READ|WRITE CYCLE"
#define NO_BREAK_SPACE "\xc2\xa0"

enum {
    FIELD_COUNT = 3,
    FIELD_BYTES = 48,
    LONGEST_LINE_BYTES = 1 << 16,
};
_Static_assert(LONGEST_LINE_BYTES < TEXT_AHEAD_BYTES, "the window holds a whole line");

typedef struct Line {
    char fields[FIELD_COUNT + 1][FIELD_BYTES]; /* the last stands for any more */
    uint32_t field_count;
} Line;

/* Returns how many bytes at `text` separate fields: 0 if a field starts there. */
static size_t separator_bytes(const char *text)
{
    if (text[0] == NO_BREAK_SPACE[0] && text[1] == NO_BREAK_SPACE[1]) {
        return strlen(NO_BREAK_SPACE);
    }
    return *text == ' ' || *text == '\t' || *text == ',' || *text == ';' || *text == '|' ||
           *text == '"';
}

static bool split(const char *at, const char *end, Line *line, Error *error)
{
    while (at < end) {
        const char *start = at;
        while (at < end && separator_bytes(at) == 0) {
            at++;
        }
        const size_t length = (size_t)(at - start);
        if (length >= FIELD_BYTES) {
            return FAIL(error, "\"%.20s...\" is too long for a field; write " FORM, start);
        }
        if (length > 0 && line->field_count < COUNT_OF(line->fields)) {
            char *field = line->fields[line->field_count++];
            memcpy(field, start, length);
            field[length] = '\0';
        }
        at += separator_bytes(at);
    }
    return true;
}

static bool read_line(MemoryTrace *trace, Line *line, Error *error)
{
    const char *text = text_reader_peek(trace->text);
    const size_t data_bytes = strcspn(text, "#\n");
    const size_t length = data_bytes + strcspn(text + data_bytes, "\n");
    line->field_count = 0;
    trace->line++;
    if (length >= LONGEST_LINE_BYTES) {
        return FAIL(error,
                    "the line is longer than %d bytes; give a text file with a request a line",
                    LONGEST_LINE_BYTES);
    }
    const bool was_split = split(text, text + data_bytes, line, error);
    text_reader_advance(trace->text, length + (text[length] == '\n'));
    return was_split;
}

/* False unless all are digits. A number too large for 64 bits sets `overflows`. */
static bool parse_digits(const char *text, unsigned base, uint64_t *number, bool *overflows)
{
    *number = 0;
    *overflows = false;
    for (const char *at = text; *at; at++) {
        const unsigned letter = (unsigned)(*at | 0x20) - 'a';
        const unsigned digit = *at >= '0' && *at <= '9' ? (unsigned)(*at - '0')
                               : letter < 6             ? letter + 10
                                                        : base;
        if (digit >= base) {
            return false;
        }
        *overflows |= __builtin_mul_overflow(*number, base, number);
        *overflows |= __builtin_add_overflow(*number, digit, number);
    }
    return *text != '\0';
}

/* As in DRAMsim3, an address is hexadecimal with or without its prefix. */
static bool parse_address(const char *text, uint64_t *address, Error *error)
{
    const bool prefixed = text[0] == '0' && (text[1] == 'x' || text[1] == 'X');
    bool overflows = false;
    return (parse_digits(prefixed ? text + 2 : text, 16, address, &overflows) && !overflows) ||
           FAIL(error,
                "\"%s\" is not a hexadecimal address of at most 64 bits; write " FORM
                ", or start a comment with #",
                text);
}

static bool parse_operation(const char *text, bool *write, Error *error)
{
    static const struct {
        const char *word;
        bool write;
    } operations[] = {
        {"READ", false},    {"WRITE", true},   {"R", false},         {"W", true},
        {"RD", false},      {"WR", true},      {"P_MEM_RD", false},  {"P_MEM_WR", true},
        {"P_FETCH", false}, {"IFETCH", false}, {"P_LOCK_RD", false}, {"BOFF", true},
    };
    for (size_t i = 0; i < COUNT_OF(operations); i++) {
        if (strcasecmp(text, operations[i].word) == 0) {
            *write = operations[i].write;
            return true;
        }
    }
    return FAIL(error, "unknown operation \"%s\"; write " FORM, text);
}

static bool parse_cycle(const MemoryTrace *trace, const char *text, uint64_t *cycle, Error *error)
{
    bool overflows = false;
    if (!parse_digits(text, 10, cycle, &overflows)) {
        return FAIL(error, "\"%s\" is not a cycle; give a whole decimal number from 0", text);
    }
    return (!overflows && *cycle <= trace->most_cycle) ||
           FAIL(error,
                "cycle %s is beyond the last that can be simulated, %" PRIu64
                "; count DRAM cycles from the start of the trace",
                text, trace->most_cycle);
}

static bool parse(const MemoryTrace *trace, const Line *line, MemoryRequest *request, Error *error)
{
    if (!parse_address(line->fields[0], &request->address, error) ||
        (line->field_count > 1 && !parse_operation(line->fields[1], &request->write, error))) {
        return false;
    }
    if (line->field_count < FIELD_COUNT) {
        return FAIL(error, "the line ends before the %s; write " FORM,
                    line->field_count == 1 ? "operation" : "cycle");
    }
    if (line->field_count > FIELD_COUNT) {
        return FAIL(error,
                    "unexpected \"%s\" after the cycle; write " FORM
                    ", without thousands separators",
                    line->fields[FIELD_COUNT]);
    }
    return parse_cycle(trace, line->fields[2], &request->cycle, error);
}

static bool is_header(const MemoryTrace *trace, const Line *line)
{
    return trace->requests == 0 && strncasecmp(line->fields[0], "addr", 4) == 0;
}

TraceStep memory_trace_next(MemoryTrace *trace, MemoryRequest *request, Error *error)
{
    while (*text_reader_peek(trace->text)) {
        Line line;
        const bool was_read = read_line(trace, &line, error);
        if (was_read && (line.field_count == 0 || is_header(trace, &line))) {
            continue;
        }
        if (!was_read || !parse(trace, &line, request, error)) {
            error_prefix(error, "%s:%" PRIu64 ": ", trace->name, trace->line);
            /* If the text ended early, that is the cause. */
            text_reader_check_whole(trace->text, error);
            return TRACE_ERROR;
        }
        trace->requests++;
        return TRACE_REQUEST;
    }
    if (!text_reader_check_whole(trace->text, error)) {
        return TRACE_ERROR;
    }
    if (trace->requests == 0) {
        error_set(error, "%s: there are no requests; write one a line, as " FORM, trace->name);
        return TRACE_ERROR;
    }
    return TRACE_END;
}
