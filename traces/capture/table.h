/* Delimited text as rows of cells, one row at a time. It knows nothing of what the cells mean. */
#ifndef TRACES_CAPTURE_TABLE_H
#define TRACES_CAPTURE_TABLE_H

#include <csv.h>

#include "traces/capture/capture.h"

typedef struct Row {
    const char *cells[CAPTURE_MAX_COLUMNS]; /* without quotes, padding or control characters */
    size_t cell_count;
    bool has_line_end;
    bool has_open_quote; /* only ever in the last row */
} Row;

typedef struct Table {
    Row row;
    size_t line;               /* where `row` begins, or where reading failed; the first is 1 */
    size_t commented_row_line; /* the first comment below the header that looks like data, or 0 */

    struct csv_parser parser;
    TextReader *source;
    const char *next; /* the source's text; never at a comment or a blank line between calls */
    size_t next_line;
    char delimiter; /* NUL until the header is found */
    bool row_is_complete;
    bool row_is_too_wide;
    size_t row_bytes; /* the length of the row's lines so far */
    size_t cell_text_bytes;
    char cell_text[CAPTURE_MAX_ROW_BYTES + 1]; /* each cell's NUL takes its delimiter's place */
} Table;

/* The source outlives the table. Returns NULL without memory. */
Table *table_open(TextReader *source);
void table_close(Table *table);

/*
 * Passes over titles to the first line that some delimiter splits into a header, and makes that
 * the current row. If there is none, it succeeds with a row of no cells.
 */
bool table_find_header(Table *table, bool (*is_header)(const Row *row), Error *error);

bool table_at_end(const Table *table);

/* Replaces the current row with the next. The table is not at its end. */
bool table_read_row(Table *table, Error *error);

#endif
