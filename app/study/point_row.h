/* The columns that a study's rows have from their runs. */
#ifndef APP_STUDY_POINT_ROW_H
#define APP_STUDY_POINT_ROW_H

#include <jansson.h>

#include "analysis/summary.h"

/*
 * Adds `status`, the figures, `notes` and `message` to a row, as json_with_member() does. Every row
 * gets the same members, null where there is no result.
 */
json_t *row_with_summary(json_t *row, const RunSummary *summary);

/* Returns an object whose keys are those of the numeric columns, or NULL if out of memory. */
json_t *row_figure_keys(void);

#endif
