#include "traces/capture/csv_file.h"

#include <string.h>

typedef struct CsvFile {
    Reader *reader;
    Table *table;
    size_t previous_cell_count; /* 0 in the first row below a header */
    size_t seam_line;           /* of the first repeated header, or 0 */
    size_t cut_row_line;
} CsvFile;

static bool adopt_header(CsvFile *file, Error *error)
{
    file->previous_cell_count = 0;
    return header_parse(&file->reader->cells.header, &file->table->row, error) &&
           reader_adopt_header(file->reader, error);
}

static bool read_first_header(CsvFile *file, Error *error)
{
    if (table_at_end(file->table)) {
        return FAIL(error, "the file is empty; give a CSV file that PresentMon wrote, or a trace");
    }
    const bool was_searched = table_find_header(file->table, row_is_header, error);
    file->reader->cells.line = file->table->line;
    if (!was_searched) {
        return false;
    }
    if (file->table->row.cell_count == 0) {
        return FAIL(error, "no header names columns such as TimeInSeconds between commas, "
                           "semicolons or tabs; give a CSV file that PresentMon wrote");
    }
    return adopt_header(file, error);
}

/* MangoHud's `elapsed` only grows, so a smaller value at the end of the file was cut short. */
static bool ends_within_elapsed(const Reader *reader)
{
    const Cells *cells = &reader->cells;
    double elapsed = 0;
    return reader->dialect.is_mangohud &&
           cells->header.positions[COLUMN_ELAPSED] == cells->row->cell_count &&
           text_to_loose_number(cells_text(cells, COLUMN_ELAPSED), &elapsed) &&
           elapsed < reader->streams.latest_stamp;
}

/* A recorder that is killed stops anywhere, even within a number that still reads as one. */
static bool row_is_cut_short(const CsvFile *file)
{
    const Row *row = &file->table->row;
    const Header *header = &file->reader->cells.header;
    if (!table_at_end(file->table)) {
        return false;
    }
    if (row->has_open_quote || row->cell_count < header->last_known_position) {
        return true;
    }
    const bool ends_before_value = row->cell_count == file->reader->dialect.last_input_position &&
                                   !*row->cells[row->cell_count - 1];
    return !row->has_line_end &&
           (ends_before_value || text_reader_was_cut(file->table->source) ||
            ends_within_elapsed(file->reader) ||
            row->cell_count < MIN(file->previous_cell_count, header->cell_count));
}

static bool has_cells_beyond(const Row *row, size_t cell_count)
{
    for (size_t i = cell_count; i < row->cell_count; i++) {
        if (*row->cells[i]) {
            return true;
        }
    }
    return false;
}

/*
 * A lost or extra delimiter would put values under the wrong names. Yet rows need not be as wide
 * as the header: OCAT fills its last columns in the first row only, with text that it does not
 * always quote. That row may be too wide, unless a comma seems to have split its time in two.
 */
static bool check_shape(const CsvFile *file, Error *error)
{
    const Row *row = &file->table->row;
    const Header *header = &file->reader->cells.header;
    if (row->cell_count < header->last_known_position) {
        return FAIL(error, "the row has %zu of the header's %zu cells; complete it or delete it",
                    row->cell_count, header->cell_count);
    }
    if (!has_cells_beyond(row, header->cell_count)) {
        return true;
    }
    const char *time = cells_text(&file->reader->cells, file->reader->dialect.time.column);
    if (!file->previous_cell_count && header->last_known_position < header->cell_count &&
        strpbrk(time, ".,") && !row_is_header(row)) {
        return true;
    }
    return FAIL(error,
                "the row has %zu cells but the header has %zu; quote any cell that contains the "
                "delimiter, such as a number with a decimal comma",
                row->cell_count, header->cell_count);
}

static bool read_row(CsvFile *file, Error *error)
{
    Reader *reader = file->reader;
    Table *table = file->table;
    const bool was_split = table_read_row(table, error);
    reader->cells.line = table->line;
    if (!was_split) {
        return false;
    }
    if (row_is_cut_short(file)) {
        file->cut_row_line = table->line;
        return true;
    }
    StreamKey key;
    Entry entry;
    if (check_shape(file, error) && reader_parse_row(reader, &key, &entry, error)) {
        file->previous_cell_count = table->row.cell_count;
        return reader_add(reader, &key, &entry, error);
    }
    /* A header never parses as a frame, so only rows that fail need this slower test. */
    if (!row_is_header(&table->row)) {
        return false;
    }
    file->seam_line = file->seam_line ? file->seam_line : table->line;
    streams_mark_seam(&reader->streams);
    return adopt_header(file, error);
}

static bool read_table(CsvFile *file, Error *error)
{
    Reader *reader = file->reader;
    reader->cells.row = &file->table->row;
    bool is_valid = read_first_header(file, error);
    while (is_valid && !table_at_end(file->table)) {
        is_valid = read_row(file, error);
    }
    return is_valid &&
           reader_warn(reader, file->table->commented_row_line, error,
                       "a row begins like a comment; every such row is left out") &&
           reader_warn(reader, file->seam_line, error,
                       "the header is repeated; all rows are taken to share one time axis") &&
           reader_warn(reader, file->cut_row_line, error,
                       "the last row is cut short; it is left out");
}

bool csv_file_has_header(TextReader *source)
{
    Table *table = table_open(source);
    Error unused;
    const bool has_header =
        table && table_find_header(table, row_is_header, &unused) && table->row.cell_count > 0;
    table_close(table);
    return has_header;
}

bool csv_file_read(Reader *reader, TextReader *source, Error *error)
{
    const char *text = text_reader_peek(source);
    const bool is_capframex = strstr(text, "//GameName=") || strstr(text, "//ProcessName=");
    CsvFile file = {.reader = reader, .table = table_open(source)};
    const bool was_read = file.table ? read_table(&file, error) : FAIL_NO_MEMORY(error);
    table_close(file.table);
    reader->cells.row = NULL;
    if (is_capframex) {
        reader->capture->dialect = "CapFrameX CSV";
    }
    return was_read;
}
