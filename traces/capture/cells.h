/* The cells of a table's current row as typed, range-checked values. */
#ifndef TRACES_CAPTURE_CELLS_H
#define TRACES_CAPTURE_CELLS_H

#include "traces/capture/columns.h"

#define NS_PER_MS ((int64_t)(PS_PER_MS / PS_PER_NS))
#define NS_PER_S ((int64_t)(PS_PER_S / PS_PER_NS))

/* A line of 0 means that the thing has not been seen. */
typedef struct Cells {
    const Table *table;
    Header header;
    size_t decimal_point_line;
    size_t decimal_comma_line;
    bool comma_is_proven; /* by a number such as 0,5 in which it cannot separate thousands */
    size_t first_gap_line;
    Column first_gap_column;
    size_t gap_count; /* of cells that are empty or say NA */
} Cells;

/* Empty if the file lacks the column. */
const char *cells_text(const Cells *cells, Column column);

/* For a value that has no default. It is no failure that the file lacks the whole column. */
bool cells_require(const Cells *cells, Column column, Error *error);

/* Each of these leaves the value as it was if the column is absent or the cell is a gap. */
bool cells_integer(Cells *cells, Column column, int64_t least, int64_t most, int64_t *value,
                   Error *error);
bool cells_flag(Cells *cells, Column column, bool *value, Error *error);
bool cells_address(Cells *cells, Column column, uint64_t *value, Error *error);
bool cells_mode(Cells *cells, Column column, PresentMode *value, Error *error);

/*
 * Times are rounded to the nanosecond. That is finer than the counter they were measured with,
 * and coarse enough to undo the error of a decimal fraction held as a double.
 */
bool cells_instant(Cells *cells, Column column, int64_t unit_ns, int64_t *value_ns, Error *error);
bool cells_duration(Cells *cells, Column column, bool may_be_negative, uint64_t *value_ps,
                    Error *error); /* from milliseconds; a negative one becomes 0 */

/* Whether every comma in the numbers read so far is known to be a decimal mark. */
bool cells_check_commas(const Cells *cells, Error *error);

#endif
