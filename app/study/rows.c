#include "app/study/rows.h"

#include <math.h>
#include <string.h>

#include "app/html/page.h"
#include "app/report/csv.h"
#include "sim/util/text.h"

enum {
    MAX_COLUMNS = 40,
    BAR_CHARACTERS = 24,
};

typedef struct Cell {
    char text[320];
} Cell;

double row_number(const json_t *row, const char *key)
{
    const json_t *value = json_object_get(row, key);
    return json_is_number(value) ? json_number_value(value) : NAN;
}

const char *row_text(const json_t *row, const char *key)
{
    const char *text = json_string_value(json_object_get(row, key));
    return text ? text : "";
}

bool row_is(const json_t *row, const char *key, const char *text)
{
    return strcmp(row_text(row, key), text) == 0;
}

bool row_remove_folders(json_t *row, const char *key)
{
    return json_object_set_new(row, key, json_string(text_file_name(row_text(row, key)))) == 0;
}

const json_t *rows_first_result(const json_t *rows)
{
    size_t i = 0;
    while (row_is(json_array_get(rows, i), "status", "failed")) {
        i++;
    }
    return json_array_get(rows, i);
}

static void write_csv_row(FILE *out, json_t *row, bool is_header)
{
    const char *joint = "";
    for (void *member = json_object_iter(row); member;
         member = json_object_iter_next(row, member)) {
        const json_t *value = json_object_iter_value(member);
        fputs(joint, out);
        if (is_header || json_is_string(value)) {
            csv_write_text(out,
                           is_header ? json_object_iter_key(member) : json_string_value(value));
        } else if (json_is_number(value)) {
            fprintf(out, json_is_integer(value) ? "%.0f" : "%.9g", json_number_value(value));
        }
        joint = ",";
    }
    fputc('\n', out);
}

void rows_write_csv(FILE *out, json_t *rows, bool with_header)
{
    for (size_t i = 0; i < json_array_size(rows); i++) {
        if (i == 0 && with_header) {
            write_csv_row(out, json_array_get(rows, i), true);
        }
        write_csv_row(out, json_array_get(rows, i), false);
    }
}

static Cell cell_of(const json_t *row, const TableColumn *column)
{
    const json_t *value = json_object_get(row, column->key);
    const double number = json_number_value(value);
    Cell cell = {""};
    if (json_is_number(value)) {
        const int decimals = json_is_integer(value) ? 0 : column->decimals;
        text_append(cell.text, sizeof cell.text, "%.*f", decimals,
                    fabs(number) < pow(10, -decimals) / 2 ? 0 : number);
    } else {
        text_append(cell.text, sizeof cell.text, "%s", row_text(row, column->key));
        text_replace_controls(cell.text);
    }
    return cell;
}

/* The layout of one column. Its width is 0 if no row has a value in it. */
typedef struct Shape {
    int width;
    bool is_numeric;
} Shape;

static Shape shape_of(const json_t *rows, const TableColumn *column)
{
    Shape shape = {0};
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const int length = (int)strlen(cell_of(json_array_get(rows, i), column).text);
        shape.width = MAX(shape.width, length);
        shape.is_numeric |= json_is_number(json_object_get(json_array_get(rows, i), column->key));
    }
    shape.width = shape.width > 0 ? MAX(shape.width, (int)strlen(column->heading)) : 0;
    return shape;
}

/* Prints one row, or the headings if `row` is NULL. */
static void print_line(FILE *out, const json_t *row, const TableColumn *columns,
                       const Shape *shapes, bool repeats_first, int bar_length)
{
    char line[2048] = "";
    for (size_t i = 0; columns[i].key; i++) {
        const Cell cell = cell_of(row, &columns[i]);
        if (shapes[i].width > 0) {
            text_append(line, sizeof line, "%*s  ",
                        shapes[i].is_numeric ? shapes[i].width : -shapes[i].width,
                        !row                      ? columns[i].heading
                        : i == 0 && repeats_first ? ""
                                                  : cell.text);
        }
    }
    text_append(line, sizeof line, "%.*s", bar_length, "########################");
    size_t length = strlen(line);
    while (length > 0 && line[length - 1] == ' ') {
        length--;
    }
    fprintf(out, "%.*s\n", (int)length, line);
}

void rows_print(FILE *out, const json_t *rows, const TableColumn *columns, bool groups,
                const char *bar_key)
{
    Shape shapes[MAX_COLUMNS] = {0};
    double most = 0;
    for (size_t i = 0; columns[i].key; i++) {
        shapes[i] = shape_of(rows, &columns[i]);
    }
    for (size_t i = 0; bar_key && i < json_array_size(rows); i++) {
        most = fmax(most, row_number(json_array_get(rows, i), bar_key));
    }
    print_line(out, NULL, columns, shapes, false, 0);
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const json_t *row = json_array_get(rows, i);
        const bool repeats = groups && i > 0 &&
                             json_equal(json_object_get(row, columns->key),
                                        json_object_get(json_array_get(rows, i - 1), columns->key));
        print_line(out, row, columns, shapes, repeats,
                   most > 0 ? (int)lround(BAR_CHARACTERS * fmax(row_number(row, bar_key), 0) / most)
                            : 0);
    }
}

void rows_write_html(FILE *out, const json_t *rows, const TableColumn *columns)
{
    Shape shapes[MAX_COLUMNS] = {0};
    for (size_t i = 0; columns[i].key; i++) {
        shapes[i] = shape_of(rows, &columns[i]);
    }
    fputs("<div class=\"wide\"><table>\n", out);
    for (size_t line = 0; line <= json_array_size(rows); line++) {
        const char *tag = line == 0 ? "th" : "td";
        fputs("<tr>", out);
        for (size_t i = 0; columns[i].key; i++) {
            if (shapes[i].width > 0) {
                fprintf(out, "<%s%s>", tag, shapes[i].is_numeric ? " class=\"n\"" : "");
                page_text(out, line == 0
                                   ? columns[i].heading
                                   : cell_of(json_array_get(rows, line - 1), &columns[i]).text);
                fprintf(out, "</%s>", tag);
            }
        }
        fputs("</tr>\n", out);
    }
    fputs("</table></div>\n", out);
}
