/* A stream's score, its pacing and a what-if's forecast, in words and as JSON. */
#ifndef APP_REPORT_REPLAY_FIGURES_H
#define APP_REPORT_REPLAY_FIGURES_H

#include "analysis/score.h"
#include "app/report/json.h"

void score_print(FILE *out, const Score *score);
json_t *json_from_score(const Score *score);

/* One entry of a table. A figure that is not known is a dash. */
typedef struct Cell {
    char text[32];
} Cell;

Cell cell_from_text(const char *text);
Cell cell_from_figure(double value, int decimals);
Cell cell_from_difference(double value, int decimals); /* signed, unless it rounds to zero */

/* Prints a row of a table. */
void cells_print(FILE *out, const char *label, const Cell *cells, size_t count, int width);

/* The double at an offset in a structure of figures. */
static inline double figure_at(const void *figures, size_t offset_bytes)
{
    return *(const double *)(const void *)((const char *)figures + offset_bytes);
}

enum {
    MAX_PACING_COLUMNS = 3
};

/* Prints a table with a row for each pacing figure and a column for each Pacing. */
void pacing_print(FILE *out, const char *const *headings, const Pacing *const *columns,
                  size_t count);
json_t *json_from_pacing(const Pacing *pacing);

/* Each of these prints nothing if it has nothing to say. */
void forecast_print_range(FILE *out, const Forecast *forecast);
void forecast_print_trust(FILE *out, const Forecast *forecast, bool is_what_if);
void remedies_print(FILE *out, const Notes *remedies);

typedef struct WhatIfFigures {
    const Pacing *recorded, *unchanged, *predicted;
    const Forecast *forecast;
    const Notes *remedies; /* may be NULL */
} WhatIfFigures;

json_t *json_from_what_if(const WhatIfFigures *what_if);

const char *refresh_kind_name(RefreshKind kind);

#endif
