/* Reads what flipsim wrote. */
#ifndef TESTS_E2E_RESULTS_H
#define TESTS_E2E_RESULTS_H

#include "tests/e2e/command.h"

/* By a path such as "streams.0.latency_ms.mean". The member must exist. */
json_t *member_at(json_t *document, const char *path);
double number_at(json_t *document, const char *path);
const char *text_at(json_t *document, const char *path);

/* The stream with the most frames. */
json_t *busiest_stream(json_t *document);

/* Whether a value lies in one of the ranges of a stream's `what_if`. */
bool range_holds(json_t *what_if, const char *figure, double value);

/* A CSV file without line breaks or quotes in its cells. Row 0 is the first after the header. */
typedef struct Table {
    char *text;
    char **cells;
    size_t columns, rows;
} Table;

Table table_read(Path path);
const char *table_text(const Table *table, size_t row, const char *column);
double table_number(const Table *table, size_t row, const char *column);
void table_free(Table *table);

typedef struct Picture {
    uint32_t width, height;
    uint8_t *pixels; /* B8G8R8A8 */
} Picture;

Picture picture_read(Path path);
uint32_t picture_at(const Picture *picture, uint32_t x, uint32_t y);

#endif
