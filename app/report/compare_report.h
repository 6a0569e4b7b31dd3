/* A finished comparison, in words and as JSON. */
#ifndef APP_REPORT_COMPARE_REPORT_H
#define APP_REPORT_COMPARE_REPORT_H

#include "analysis/comparison.h"
#include "app/report/report.h"

void compare_print(const Comparison *comparison, FILE *out);
bool compare_write_json(const Comparison *comparison, double host_s, FILE *out, Error *error);

/* The word for where a column's pacing figures come from. */
static inline const char *figures_source(const StreamFigures *figures)
{
    return figures->is_recorded ? "recorded" : "simulated";
}

#endif
