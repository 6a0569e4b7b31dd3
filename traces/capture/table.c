#include "traces/capture/table.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "sim/util/text.h"

#define DELIMITERS ",;\t|"
#define BYTE_ORDER_MARK "\xef\xbb\xbf"
#define NO_BREAK_SPACE "\xc2\xa0"

static size_t line_bytes(const char *line)
{
    const size_t length = strcspn(line, "\n");
    return length + (line[length] == '\n');
}

static void pass_bytes(Table *table, size_t byte_count)
{
    text_reader_advance(table->source, byte_count);
    table->next = text_reader_peek(table->source);
}

static void pass_line(Table *table)
{
    const size_t length = line_bytes(table->next);
    pass_bytes(table, length);
    table->row_bytes += length;
    table->next_line++;
}

/* A spreadsheet writes an empty row as a row of empty cells. A table with bars may have a rule. */
static bool is_blank(const char *line)
{
    const char after = line[strspn(line, DELIMITERS " \"\f-")];
    return after == '\n' || after == '\0';
}

static bool is_comment(const char *line)
{
    line += strspn(line, " \"");
    return line[0] == '#' || (line[0] == '/' && line[1] == '/');
}

static bool has_numeric_cells(const char *line, char delimiter)
{
    size_t count = 0;
    for (; *line && *line != '\n'; line++) {
        count += line[0] == delimiter && isdigit((unsigned char)line[1 + (line[1] == '"')]);
    }
    return count >= 2;
}

/* This works on lines and not on cells, because a comment need not balance its quotes. */
static void pass_ignored_lines(Table *table)
{
    for (; *table->next; pass_line(table)) {
        /* Concatenating files leaves their byte-order marks at the start of a line. */
        if (strncmp(table->next, BYTE_ORDER_MARK, strlen(BYTE_ORDER_MARK)) == 0) {
            pass_bytes(table, strlen(BYTE_ORDER_MARK));
        }
        if (line_bytes(table->next) > CAPTURE_MAX_ROW_BYTES) {
            return;
        }
        if (is_comment(table->next)) {
            if (!table->commented_row_line && has_numeric_cells(table->next, table->delimiter)) {
                table->commented_row_line = table->next_line;
            }
        } else if (!is_blank(table->next)) {
            return;
        }
    }
}

static bool is_padding(const char *text, size_t length)
{
    return length == 1 ? *text == ' ' || *text == '\t' : memcmp(text, NO_BREAK_SPACE, 2) == 0;
}

/* libcsv keeps the padding inside quotes, and knows only ASCII. */
static const char *trim(const char *text, size_t *length)
{
    for (size_t width = 1; width <= 2 && width <= *length;) {
        if (is_padding(text, width)) {
            text += width;
        } else if (!is_padding(text + *length - width, width)) {
            width++;
            continue;
        }
        *length -= width;
        width = 1;
    }
    return text;
}

static void end_cell(void *bytes, size_t length, void *context)
{
    Table *table = context;
    const char *text = trim(length ? bytes : "", &length);
    if (table->row.cell_count == CAPTURE_MAX_COLUMNS) {
        table->row_is_too_wide |= length > 0;
        return;
    }
    char *cell = table->cell_text + table->cell_text_bytes;
    memcpy(cell, text, length);
    cell[length] = '\0';
    text_replace_controls(cell);
    table->cell_text_bytes += length + 1;
    table->row.cells[table->row.cell_count++] = cell;
}

static void end_row(int terminator, void *context)
{
    Table *table = context;
    table->row_is_complete = true;
    table->row.has_line_end = terminator == '\n';
}

static void begin_row(Table *table, char delimiter)
{
    table->line = table->next_line;
    table->row.cell_count = table->cell_text_bytes = table->row_bytes = 0;
    table->row.has_line_end = table->row.has_open_quote = false;
    table->row_is_complete = table->row_is_too_wide = false;
    csv_set_delim(&table->parser, (unsigned char)delimiter);
    csv_set_opts(&table->parser, 0);
}

static bool fail_open_quote(Error *error)
{
    return FAIL(error, "a quote is opened and not closed; close or remove it");
}

/* Parses the next line without passing it. */
static bool parse_line(Table *table, Error *error)
{
    const size_t length = line_bytes(table->next);
    if (table->row_bytes + length > CAPTURE_MAX_ROW_BYTES) {
        return table->row_bytes > 0
                   ? fail_open_quote(error)
                   : FAIL(error, "the line is longer than %d bytes; give a CSV file of frames",
                          CAPTURE_MAX_ROW_BYTES);
    }
    if (csv_parse(&table->parser, table->next, length, end_cell, end_row, table) != length) {
        return csv_error(&table->parser) == CSV_EPARSE ? fail_open_quote(error)
                                                       : FAIL_NO_MEMORY(error);
    }
    return true;
}

/* Ends a row that no line end has ended. */
static void flush_row(Table *table)
{
    csv_set_opts(&table->parser, CSV_STRICT | CSV_STRICT_FINI);
    if (csv_fini(&table->parser, end_cell, end_row, table) != 0) {
        table->row.has_open_quote = true;
        csv_set_opts(&table->parser, 0);
        csv_fini(&table->parser, end_cell, end_row, table);
    }
}

static bool check_width(const Table *table, Error *error)
{
    if (table->row_is_too_wide) {
        return FAIL(error, "the row has more than %d columns; delete those that are not needed",
                    CAPTURE_MAX_COLUMNS);
    }
    return true;
}

Table *table_open(TextReader *source)
{
    Table *table = calloc(1, sizeof *table);
    if (table) {
        csv_init(&table->parser, 0);
        /* libcsv grows its buffer by a fixed step, so one step is made to hold any cell. */
        csv_set_blk_size(&table->parser, sizeof table->cell_text);
        table->source = source;
        table->next = text_reader_peek(source);
        table->line = table->next_line = 1;
        pass_ignored_lines(table);
    }
    return table;
}

void table_close(Table *table)
{
    if (table) {
        csv_free(&table->parser);
        free(table);
    }
}

bool table_at_end(const Table *table)
{
    return *table->next == '\0';
}

bool table_find_header(Table *table, bool (*is_header)(const Row *row), Error *error)
{
    for (int titles = 0; titles <= CAPTURE_MAX_TITLE_LINES && !table_at_end(table); titles++) {
        for (const char *delimiter = DELIMITERS; *delimiter; delimiter++) {
            begin_row(table, *delimiter);
            if (!parse_line(table, error)) {
                return false;
            }
            flush_row(table);
            if (is_header(&table->row)) {
                table->delimiter = *delimiter;
                return table_read_row(table, error);
            }
        }
        pass_line(table);
        pass_ignored_lines(table);
    }
    table->row.cell_count = 0;
    table->line = 1;
    return true;
}

bool table_read_row(Table *table, Error *error)
{
    begin_row(table, table->delimiter);
    while (!table->row_is_complete && !table_at_end(table)) {
        if (!parse_line(table, error)) {
            return false;
        }
        pass_line(table);
        /* Loose quoting is harmless within a line, but across lines it could swallow a frame. */
        csv_set_opts(&table->parser, CSV_STRICT);
    }
    if (!table->row_is_complete) {
        flush_row(table);
    }
    if (table->row.has_open_quote && table->next_line > table->line + 1) {
        return fail_open_quote(error);
    }
    pass_ignored_lines(table);
    return check_width(table, error);
}
