#include "traces/memory_trace.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>
#include <strings.h>

#include "sim/util/text.h"

#define FORM "0xADDRESS READ|WRITE CYCLE"
#define MIN_ROUNDED_CYCLE 1e11 /* from here up, spreadsheets save only six digits */
#define NO_BREAK_SPACE "\xc2\xa0"

enum {
    MAX_FIELDS = 16,
    MAX_TITLE_LINES = 20,
    FIELD_BYTES = 48,
    LONGEST_LINE_BYTES = 1 << 16,
};
_Static_assert(LONGEST_LINE_BYTES < TEXT_AHEAD_BYTES, "the window holds a whole line");

typedef struct Line {
    char fields[MAX_FIELDS + 1][FIELD_BYTES]; /* the last stands for any more */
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

/*
 * Returns false unless the text is all digits. A number too large for 64 bits sets `overflows`.
 * Parsing is much of a trace's run time, and strtoull() is measurably slower than this loop.
 */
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

/* As in 1.5e+03 or 1500.0, but not 1.500, whose point may group thousands. */
static bool parse_whole_real(const char *text, uint64_t *cycle)
{
    const char *point = strchr(text, '.');
    double number = 0;
    const bool is_whole = (strpbrk(text, "eE") || (point && strlen(point + 1) != 3)) &&
                          text_to_number(text, &number) && number >= 0 &&
                          number < MIN_ROUNDED_CYCLE && number == floor(number);
    *cycle = is_whole ? (uint64_t)number : 0;
    return is_whole;
}

static bool parse_cycle(const MemoryTrace *trace, const char *text, uint64_t *cycle, Error *error)
{
    bool overflows = false;
    if (!parse_digits(text, 10, cycle, &overflows) && !parse_whole_real(text, cycle)) {
        return FAIL(error, "\"%s\" is not a cycle; give a whole decimal number from 0", text);
    }
    return (!overflows && *cycle <= trace->most_cycle) ||
           FAIL(error,
                "cycle %s is beyond the last that can be simulated, %" PRIu64
                "; count DRAM cycles from the start of the trace",
                text, trace->most_cycle);
}

static bool parse_columns(const MemoryTrace *trace, const Line *line, MemoryRequest *request,
                          Error *error)
{
    if (line->field_count != trace->header_field_count) {
        return FAIL(error,
                    "the line has %u fields and the header has %u; fill every cell with one word, "
                    "without thousands separators",
                    line->field_count, trace->header_field_count);
    }
    return parse_address(line->fields[trace->columns[TRACE_ADDRESS]], &request->address, error) &&
           parse_operation(line->fields[trace->columns[TRACE_OPERATION]], &request->write, error) &&
           parse_cycle(trace, line->fields[trace->columns[TRACE_CYCLE]], &request->cycle, error);
}

static bool parse(const MemoryTrace *trace, const Line *line, MemoryRequest *request, Error *error)
{
    if (trace->header_field_count > 0) {
        return parse_columns(trace, line, request, error);
    }
    if (!parse_address(line->fields[0], &request->address, error) ||
        (line->field_count > 1 && !parse_operation(line->fields[1], &request->write, error))) {
        return false;
    }
    if (line->field_count < TRACE_COLUMN_COUNT) {
        return FAIL(error, "the line ends before the %s; write " FORM,
                    line->field_count == 1 ? "operation" : "cycle");
    }
    if (line->field_count > TRACE_COLUMN_COUNT) {
        return FAIL(error,
                    "unexpected \"%s\" after the cycle; write " FORM
                    ", without thousands separators",
                    line->fields[TRACE_COLUMN_COUNT]);
    }
    return parse_cycle(trace, line->fields[TRACE_CYCLE], &request->cycle, error);
}

/* Returns the count of fields if none starts with one of the words. */
static uint32_t find_column(const Line *line, const char *const *words)
{
    for (uint32_t i = 0; i < line->field_count; i++) {
        for (const char *const *word = words; *word; word++) {
            if (strncasecmp(line->fields[i], *word, strlen(*word)) == 0) {
                return i;
            }
        }
    }
    return line->field_count;
}

/* A header that names the address first, and is otherwise unknown, leaves the usual order. */
static bool take_header(MemoryTrace *trace, const Line *line)
{
    static const char *const words[TRACE_COLUMN_COUNT][5] = {
        {"addr"}, {"op", "type", "cmd", "command"}, {"cycle"}};
    bool names_all = line->field_count <= MAX_FIELDS;
    uint32_t columns[TRACE_COLUMN_COUNT];
    for (uint32_t i = 0; i < TRACE_COLUMN_COUNT; i++) {
        columns[i] = find_column(line, words[i]);
        names_all &= columns[i] < line->field_count;
    }
    if (names_all) {
        trace->header_field_count = line->field_count;
        memcpy(trace->columns, columns, sizeof columns);
    }
    return names_all || columns[TRACE_ADDRESS] == 0;
}

/*
 * A heading may be several words, as in "Address (hex)", so the header's field count is dropped if
 * the first request has just three fields.
 */
static void recheck_header(MemoryTrace *trace, const Line *line)
{
    if (trace->requests == 0 && line->field_count == TRACE_COLUMN_COUNT &&
        trace->columns[TRACE_ADDRESS] == 0 &&
        trace->columns[TRACE_OPERATION] < trace->columns[TRACE_CYCLE]) {
        trace->header_field_count = 0;
    }
}

TraceStep memory_trace_next(MemoryTrace *trace, MemoryRequest *request, Error *error)
{
    /* A bad line before the first request may be a title, if a header then follows. */
    uint64_t bad_line = 0;
    while (*text_reader_peek(trace->text)) {
        Line line;
        Error later;
        Error *problem = bad_line ? &later : error;
        const bool was_read = read_line(trace, &line, problem);
        if (was_read && line.field_count == 0) {
            continue;
        }
        if (was_read && trace->requests == 0 && take_header(trace, &line)) {
            bad_line = 0;
            continue;
        }
        recheck_header(trace, &line);
        const bool is_request = was_read && parse(trace, &line, request, problem);
        if (is_request && !bad_line) {
            trace->requests++;
            return TRACE_REQUEST;
        }
        bad_line = bad_line ? bad_line : trace->line;
        if (is_request || trace->requests > 0 || trace->line > MAX_TITLE_LINES) {
            break;
        }
    }
    /* If the text ended early, that is the cause of whatever else is wrong. */
    if (!text_reader_check_whole(trace->text, error)) {
        return TRACE_ERROR;
    }
    if (bad_line) {
        error_prefix(error, "%s:%" PRIu64 ": ", trace->name, bad_line);
    } else if (trace->requests == 0) {
        error_set(error, "%s: there are no requests; write one a line, as " FORM, trace->name);
    }
    return bad_line || trace->requests == 0 ? TRACE_ERROR : TRACE_END;
}
