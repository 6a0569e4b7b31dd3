/*
 * Leads a file through the stages: text, rows (table.c), frames (a dialect), streams (streams.c).
 * The stages state causes; the file and the line are added here.
 */
#include "traces/capture/capture.h"

#include <stdlib.h>
#include <string.h>

#include "sim/util/array.h"
#include "sim/util/text_file.h"
#include "traces/capture/dialect.h"

typedef struct Reader {
    const char *name;
    Capture *capture;
    size_t warning_capacity;
    Table *table;
    Cells cells;
    const Dialect *dialect;
    const char *caveat; /* the first that any header gave cause for */
    size_t caveat_line;
    Streams *streams;
    size_t previous_cell_count; /* 0 in the first row below a header */
    size_t joint_line;          /* of the first repeated header, or 0 */
    size_t cut_row_line;
} Reader;

static bool adopt_header(Reader *reader, Error *error)
{
    Header *header = &reader->cells.header;
    if (!header_parse(header, &reader->table->row, error) ||
        !dialect_recognise(header, &reader->dialect, error)) {
        return false;
    }
    reader->previous_cell_count = 0;
    if (!reader->caveat) {
        reader->caveat = reader->dialect->caveat(header);
        reader->caveat_line = reader->caveat ? reader->table->line : 0;
    }
    return true;
}

static bool read_first_header(Reader *reader, Error *error)
{
    if (table_at_end(reader->table)) {
        return FAIL(error, "the file is empty; give a CSV file that PresentMon wrote");
    }
    if (!table_find_header(reader->table, row_is_header, error)) {
        return false;
    }
    if (reader->table->row.cell_count == 0) {
        return FAIL(error, "no header names columns such as TimeInSeconds between commas, "
                           "semicolons or tabs; give a CSV file that PresentMon wrote");
    }
    return adopt_header(reader, error);
}

/* A recorder that is killed stops anywhere, even within a number that still reads as one. */
static bool row_is_cut_short(const Reader *reader)
{
    const Row *row = &reader->table->row;
    const Header *header = &reader->cells.header;
    if (!table_at_end(reader->table)) {
        return false;
    }
    if (row->has_open_quote || row->cell_count < header->last_known_position) {
        return true;
    }
    const bool ends_before_value =
        row->cell_count == header->last_value_position && !*row->cells[row->cell_count - 1];
    return !row->has_line_end &&
           (ends_before_value ||
            row->cell_count < MIN(reader->previous_cell_count, header->cell_count));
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
static bool check_shape(const Reader *reader, Error *error)
{
    const Row *row = &reader->table->row;
    const Header *header = &reader->cells.header;
    if (row->cell_count < header->last_known_position) {
        return FAIL(error, "the row has %zu of the header's %zu cells; complete it or delete it",
                    row->cell_count, header->cell_count);
    }
    if (!has_cells_beyond(row, header->cell_count)) {
        return true;
    }
    const char *time = cells_text(&reader->cells, reader->dialect->time_column);
    if (!reader->previous_cell_count && header->last_known_position < header->cell_count &&
        strpbrk(time, ".,") && !row_is_header(row)) {
        return true;
    }
    return FAIL(error,
                "the row has %zu cells but the header has %zu; quote any cell that contains the "
                "delimiter, such as a number with a decimal comma",
                row->cell_count, header->cell_count);
}

static bool read_row(Reader *reader, Error *error)
{
    Table *table = reader->table;
    if (!table_read_row(table, error)) {
        return false;
    }
    if (row_is_cut_short(reader)) {
        reader->cut_row_line = table->line;
        return true;
    }
    FrameRecord record;
    if (check_shape(reader, error) && reader->dialect->read_frame(&reader->cells, &record, error)) {
        reader->previous_cell_count = table->row.cell_count;
        return streams_add(reader->streams, &record, error);
    }
    /* No header reads as a frame, so only rows that fail need this slower test. */
    if (!row_is_header(&table->row)) {
        return false;
    }
    reader->joint_line = reader->joint_line ? reader->joint_line : table->line;
    streams_mark_joint(reader->streams);
    return adopt_header(reader, error);
}

/* Does nothing for line 0, where the thing to warn of was not seen. */
static bool warn(Reader *reader, size_t line, const char *text, Error *error)
{
    if (line == 0) {
        return true;
    }
    Capture *capture = reader->capture;
    Error *warnings = array_reserve(capture->warnings, &reader->warning_capacity,
                                    capture->warning_count + 1, sizeof *warnings);
    if (!warnings) {
        return FAIL_NO_MEMORY(error);
    }
    capture->warnings = warnings;
    Error *warning = &warnings[capture->warning_count++];
    error_set(warning, "%s", text);
    error_prefix(warning, "%s:%zu: ", reader->name, line);
    return true;
}

/* Each kind is given once, for its first line, however often it occurs. */
static bool give_warnings(Reader *reader, Error *error)
{
    const Cells *cells = &reader->cells;
    Error gaps;
    error_set(&gaps, "%s has no value; a default stands in for each such cell (%zu in all)",
              column_name(cells->first_gap_column), cells->gap_count);
    return warn(reader, reader->caveat_line, reader->caveat, error) &&
           warn(reader, cells->first_gap_line, gaps.text, error) &&
           warn(reader, reader->table->commented_row_line,
                "a row begins like a comment; every such row is left out", error) &&
           warn(reader, reader->joint_line,
                "the header is repeated; all rows are taken to share one time axis", error) &&
           warn(reader, reader->cut_row_line, "the last row is cut short; it is left out", error);
}

/* On failure `*line` is the line to blame. */
static bool read_table(Reader *reader, size_t *line, Error *error)
{
    bool is_sound = read_first_header(reader, error);
    while (is_sound && !table_at_end(reader->table)) {
        is_sound = read_row(reader, error);
    }
    *line = reader->table->line;
    if (is_sound && !cells_check_commas(&reader->cells, error)) {
        *line = reader->cells.decimal_comma_line;
        return false;
    }
    return is_sound && streams_finish(reader->streams, reader->capture, error) &&
           give_warnings(reader, error);
}

/* Frees `text`. */
static bool read_text(Capture *capture, const char *name, char *text, Error *error)
{
    Table *table = table_open(text);
    Reader reader = {
        .name = name,
        .capture = capture,
        .table = table,
        .cells = {.table = table},
        .streams = streams_create(),
    };
    size_t line = 1;
    const bool was_read = table && reader.streams
                              ? dialect_check_text(text, error) && read_table(&reader, &line, error)
                              : FAIL_NO_MEMORY(error);
    streams_destroy(reader.streams);
    table_close(table);
    free(text);
    if (!was_read) {
        error_prefix(error, "%s:%zu: ", name, line);
        capture_free(capture);
    }
    return was_read;
}

bool capture_read_file(Capture *capture, const char *path, Error *error)
{
    *capture = (Capture){0};
    char *text = NULL;
    size_t length_bytes = 0;
    return text_file_read(path, CAPTURE_MAX_FILE_BYTES, &text, &length_bytes, error) &&
           read_text(capture, path, text, error);
}

bool capture_read_bytes(Capture *capture, const char *name, const void *bytes, size_t byte_count,
                        Error *error)
{
    *capture = (Capture){0};
    if (byte_count > CAPTURE_MAX_FILE_BYTES) {
        return FAIL(error, "%s: the file is larger than the limit of %u MiB; give a shorter one",
                    name, (unsigned)(CAPTURE_MAX_FILE_BYTES / MIB));
    }
    char *text = NULL;
    size_t length_bytes = 0;
    return text_decode(name, bytes, byte_count, &text, &length_bytes, error) &&
           read_text(capture, name, text, error);
}

void capture_free(Capture *capture)
{
    for (size_t i = 0; i < capture->stream_count; i++) {
        stream_free(&capture->streams[i]);
    }
    free(capture->streams);
    free(capture->warnings);
    *capture = (Capture){0};
}
