/* A sweep's axes, from --vary and --shard. The last axis changes fastest. */
#ifndef APP_STUDY_GRID_H
#define APP_STUDY_GRID_H

#include "sim/util/error.h"
#include "sim/util/text_buffer.h"

enum {
    MAX_AXIS_VALUES = 10000
};

typedef struct Axis {
    char name[64];
    TextBuffer text;
    const char **values;
    size_t count;
} Axis;

/*
 * Parses "NAME=A,B,C", where each value may be a range. The axis must start zeroed, and the caller
 * frees it with axis_free().
 */
bool axis_parse(Axis *axis, const char *text, Error *error);
void axis_free(Axis *axis);

/* Which of an axis's values a point has. */
size_t grid_coordinate(const Axis *axes, size_t count, size_t axis, uint64_t point);

typedef struct Share {
    uint64_t first, count;
} Share;

/*
 * Parses "I/N". Shares are consecutive and differ in size by at most one point, with the larger
 * ones first.
 */
bool share_parse(const char *text, uint64_t point_count, Share *share, Error *error);

#endif
