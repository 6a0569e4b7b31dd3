/* A finished run, and the forms in which it is written. */
#ifndef APP_REPORT_REPORT_H
#define APP_REPORT_REPORT_H

#include <stdio.h>

#include "analysis/advice.h"

typedef struct Report {
    const RunResult *result;
    const Advice *advice; /* with no candidates unless it was asked for */
    double host_s;
    const LaunchState *launch; /* NULL unless a program was launched */
} Report;

void report_print_summary(const Report *report, FILE *out);
bool report_write_json(const Report *report, FILE *out, Error *error);

/* Prints each note on a line of its own, after the label. */
void notes_print(FILE *out, const char *label, const Notes *notes);

#endif
