/* What a stream's report opens with: what limits it, how smooth it is, and its worst hitches. */
#ifndef APP_REPORT_DIAGNOSIS_H
#define APP_REPORT_DIAGNOSIS_H

#include "app/report/json.h"

/* The stream must have a displayed frame. */
void print_diagnosis(FILE *out, const RunResult *result, size_t index);

/* Whether a stream's cadence is worth showing, and how many of its worst hitches are. */
bool diagnosis_has_cadence(const RunResult *result, size_t index);
size_t diagnosis_hitch_count(const RunResult *result, size_t index);

/* Prints the refreshes for which frames stayed, to the end of the line. */
void print_cadence(FILE *out, const Cadence *cadence);

/* When a hitch ended, as the input counts time. */
double hitch_time_s(const RunResult *result, const Hitch *hitch);

json_t *json_with_diagnosis(json_t *object, const RunResult *result, size_t index);

#endif
