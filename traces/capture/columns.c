#include "traces/capture/columns.h"

#include "sim/util/text.h"

static const struct {
    const char *name;
    ColumnKind kind;
} columns[] = {{"", KIND_SIGNATURE},
#define X(id, name, kind) {name, KIND_##kind},
               COLUMNS(X)
#undef X
};

const char *column_name(Column column)
{
    return columns[column].name;
}

ColumnKind column_kind(Column column)
{
    return columns[column].kind;
}

/* Takes the next letter, in lower case, or digit; NUL at the end. It ignores the locale. */
static char take_significant(const char **text)
{
    while (**text) {
        const char next = *(*text)++;
        if (next >= 'A' && next <= 'Z') {
            return (char)(next - 'A' + 'a');
        }
        if ((next >= 'a' && next <= 'z') || (next >= '0' && next <= '9')) {
            return next;
        }
    }
    return '\0';
}

bool names_match(const char *a, const char *b)
{
    for (;;) {
        const char next = take_significant(&a);
        if (next != take_significant(&b)) {
            return false;
        }
        if (next == '\0') {
            return true;
        }
    }
}

Column column_find(const char *name)
{
    for (Column column = COLUMN_NONE + 1; column < COLUMN_COUNT; column++) {
        if (names_match(name, columns[column].name)) {
            return column;
        }
    }
    return COLUMN_NONE;
}

static bool is_about_frame(Column column)
{
    return columns[column].kind == KIND_INPUT || columns[column].kind == KIND_OUTCOME;
}

/* One known name is too few: a title such as "Application,game.exe" has that. */
bool row_is_header(const Row *row)
{
    size_t known_count = 0;
    bool has_frame = false;
    bool has_time_ms = false;
    for (size_t i = 0; i < row->cell_count; i++) {
        const Column column = column_find(row->cells[i]);
        if (column == COLUMN_TIME_IN_SECONDS || column == COLUMN_MS_BETWEEN_PRESENTS) {
            return true;
        }
        known_count += is_about_frame(column);
        has_frame |= column == COLUMN_FRAME;
        has_time_ms |= column == COLUMN_TIME_MS;
    }
    return known_count >= 2 || (has_frame && has_time_ms);
}

bool header_parse(Header *header, const Row *row, Error *error)
{
    *header = (Header){.cell_count = row->cell_count};
    for (size_t position = 1; position <= row->cell_count; position++) {
        const char *name = row->cells[position - 1];
        double number = 0;
        if (position > 1 && text_to_number(name, &number)) {
            return FAIL(error, "the line mixes column names and numbers; give the header a line of "
                               "its own");
        }
        const Column column = column_find(name);
        if (column == COLUMN_NONE) {
            continue;
        }
        if (columns[column].kind == KIND_INPUT && header_has(header, column)) {
            return FAIL(error, "columns %zu and %zu are both %s; delete one",
                        header->positions[column], position, column_name(column));
        }
        header->positions[column] = position;
        if (is_about_frame(column)) {
            header->last_known_position = position;
        }
    }
    return true;
}

const char *header_cell(const Header *header, const Row *row, Column column, ColumnKind kind)
{
    const size_t position = header->positions[column];
    const bool is_readable =
        columns[column].kind == kind && position && position <= row->cell_count;
    return is_readable ? row->cells[position - 1] : NULL;
}
