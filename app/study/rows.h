/* A study's rows, which are flat JSON objects with the same members, as tables. */
#ifndef APP_STUDY_ROWS_H
#define APP_STUDY_ROWS_H

#include <jansson.h>
#include <stdio.h>

#include "sim/util/base.h"

/* A list of columns ends with an entry that has no key. */
typedef struct TableColumn {
    const char *key, *heading;
    int decimals; /* of a real number */
} TableColumn;

/* These return NaN or "" for a member that is null. */
double row_number(const json_t *row, const char *key);
const char *row_text(const json_t *row, const char *key);
bool row_is(const json_t *row, const char *key, const char *text);

/* Leaves only the name of the file in a member. False if the host is out of memory. */
bool row_remove_folders(json_t *row, const char *key);

/* The first row that has a result, or NULL. */
const json_t *rows_first_result(const json_t *rows);

/* Writes every member of every row. */
void rows_write_csv(FILE *out, json_t *rows, bool with_header);

/* `bar_key` may be NULL. A change in the first column starts a group, if `groups` says so. */
void rows_print(FILE *out, const json_t *rows, const TableColumn *columns, bool groups,
                const char *bar_key);

void rows_write_html(FILE *out, const json_t *rows, const TableColumn *columns);

#endif
