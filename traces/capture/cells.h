/* The cells of one row as typed, range-checked values. */
#ifndef TRACES_CAPTURE_CELLS_H
#define TRACES_CAPTURE_CELLS_H

#include "traces/capture/columns.h"
#include "traces/capture/entry.h"

/* The most digits that any time has. Tools leave out trailing zeros, so one time proves little. */
typedef struct StampDigits {
    int significant, decimals;
} StampDigits;

/* A line of 0 means that the thing has not been seen. */
typedef struct Cells {
    const Row *row;
    size_t line;
    Header header;
    size_t decimal_point_line;
    size_t decimal_comma_line;
    bool comma_is_proven; /* a number such as 0,5 showed that the comma cannot separate thousands */
    size_t first_gap_line;
    Column first_gap_column;
    size_t gap_count;         /* how many cells are empty or say NA */
    size_t rounded_time_line; /* the first time that scientific notation may have cut short */
    StampDigits stamp_digits;
    size_t date_line;
    int64_t first_day; /* the day of the date on date_line */
} Cells;

/* How a tool numbers the present modes. */
typedef struct ModeNumbers {
    const PresentMode *modes;
    size_t count;
} ModeNumbers;

bool text_is_gap(const char *text);

/* Reads a number with either decimal mark, for cells in which a wrong guess does little harm. */
bool text_to_loose_number(const char *text, double *number);
bool text_to_flag(const char *text, bool *value);

/* Empty if the file lacks the column. */
const char *cells_text(const Cells *cells, Column column);

/*
 * Fails if the cell is a gap, for a value that has no default. A column that is absent altogether
 * passes.
 */
bool cells_require(const Cells *cells, Column column, Error *error);

/* Each of these leaves the value as it was if the column is absent or the cell is a gap. */
bool cells_integer(Cells *cells, Column column, int64_t least, int64_t most, int64_t *value,
                   Error *error);
bool cells_flag(Cells *cells, Column column, bool *value, Error *error);
bool cells_address(Cells *cells, Column column, uint64_t *value, Error *error);
bool cells_mode(Cells *cells, Column column, ModeNumbers numbers, PresentMode *value, Error *error);
bool cells_number(Cells *cells, Column column, double *value, Error *error);

/* A number in the column's own unit, or a date and time as seconds since the first date began. */
bool cells_stamp(Cells *cells, Column column, double *value, Error *error);

/*
 * From milliseconds, rounded to the nanosecond. That is finer than the counter they were measured
 * with, and coarse enough to undo the error of a decimal fraction held as a double.
 */
bool cells_duration(Cells *cells, Column column, bool may_be_negative, int64_t *value_ns,
                    Error *error);

/* Whether every comma in the numbers read so far is known to be a decimal mark. */
bool cells_check_commas(const Cells *cells, Error *error);

#endif
