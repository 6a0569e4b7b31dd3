#include "tests/e2e/results.h"

#include <png.h>
#include <stdlib.h>
#include <string.h>

#include "sim/util/endian.h"

json_t *member_at(json_t *document, const char *path)
{
    while (document && *path) {
        const size_t length = strcspn(path, ".");
        document = json_is_array(document) ? json_array_get(document, strtoul(path, NULL, 10))
                                           : json_object_getn(document, path, length);
        path += length + (path[length] == '.');
    }
    REQUIRE(document);
    return document;
}

double number_at(json_t *document, const char *path)
{
    REQUIRE(json_is_number(member_at(document, path)));
    return json_number_value(member_at(document, path));
}

const char *text_at(json_t *document, const char *path)
{
    const char *text = json_string_value(member_at(document, path));
    REQUIRE(text);
    return text;
}

json_t *busiest_stream(json_t *document)
{
    json_t *streams = member_at(document, "streams");
    json_t *busiest = member_at(streams, "0");
    for (size_t i = 1; i < json_array_size(streams); i++) {
        json_t *stream = json_array_get(streams, i);
        busiest =
            number_at(stream, "presented") > number_at(busiest, "presented") ? stream : busiest;
    }
    return busiest;
}

bool range_holds(json_t *what_if, const char *figure, double value)
{
    json_t *range = member_at(member_at(what_if, "range"), figure);
    return number_at(range, "0") <= value && value <= number_at(range, "1");
}

Table table_read(Path path)
{
    size_t size = 0;
    Table table = {.text = read_whole_file(path.text, &size)};
    table.cells = calloc(size + 1, sizeof *table.cells);
    REQUIRE(table.text && table.cells);
    size_t count = 0;
    for (char *rest = table.text; rest && *rest;) {
        char *line = strsep(&rest, "\n");
        line[strcspn(line, "\r")] = '\0';
        while (line) {
            const bool is_quoted = *line == '"';
            line += is_quoted;
            table.cells[count++] = strsep(&line, is_quoted ? "\"" : ",");
            if (is_quoted) {
                strsep(&line, ",");
            }
        }
        table.columns = table.columns ? table.columns : count;
    }
    REQUIRE(table.columns > 0 && count % table.columns == 0);
    table.rows = count / table.columns - 1;
    return table;
}

const char *table_text(const Table *table, size_t row, const char *column)
{
    size_t index = 0;
    while (index < table->columns && strcmp(table->cells[index], column) != 0) {
        index++;
    }
    REQUIRE(index < table->columns && row < table->rows);
    return table->cells[(row + 1) * table->columns + index];
}

double table_number(const Table *table, size_t row, const char *column)
{
    return strtod(table_text(table, row, column), NULL);
}

void table_free(Table *table)
{
    free(table->text);
    free(table->cells);
}

Picture picture_read(Path path)
{
    png_image image = {.version = PNG_IMAGE_VERSION};
    REQUIRE(png_image_begin_read_from_file(&image, path.text));
    image.format = PNG_FORMAT_BGRA;
    const Picture picture = {image.width, image.height,
                             malloc((size_t)image.width * image.height * 4)};
    REQUIRE(picture.pixels && png_image_finish_read(&image, NULL, picture.pixels, 0, NULL));
    return picture;
}

uint32_t picture_at(const Picture *picture, uint32_t x, uint32_t y)
{
    return load_le32(picture->pixels + ((size_t)y * picture->width + x) * 4);
}
