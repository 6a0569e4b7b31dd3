/* What a study's points assumed and warned of, said once however many of them did. */
#ifndef APP_STUDY_REMARKS_H
#define APP_STUDY_REMARKS_H

#include "app/study/point.h"

void remarks_print(FILE *out, const json_t *rows);

/* For the top of a page: the command that made it, and the remarks. */
void remarks_write_html(FILE *out, const char *name, const Options *options, const json_t *rows);

/* False, saying so, if an expectation did not hold at some point. */
bool rows_met_expectations(const json_t *rows, Error *error);

#endif
