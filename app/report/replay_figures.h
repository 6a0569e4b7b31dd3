/* A stream's score and its pacing, in words and as JSON. */
#ifndef APP_REPORT_REPLAY_FIGURES_H
#define APP_REPORT_REPLAY_FIGURES_H

#include "analysis/score.h"
#include "app/report/json.h"

void score_print(FILE *out, const Score *score);
json_t *json_from_score(const Score *score);

/* Prints a table with a row for each pacing figure and a column for each Pacing. */
void pacing_print(FILE *out, const char *const *headings, const Pacing *const *columns,
                  size_t count);
json_t *json_from_pacing(const Pacing *pacing);

#endif
