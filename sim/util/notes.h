/* A few sentences for a report, such as what a run assumed. */
#ifndef SIM_UTIL_NOTES_H
#define SIM_UTIL_NOTES_H

#include "sim/util/error.h"

enum {
    MAX_NOTES = 24
};

/* It starts as all zeros. */
typedef struct Notes {
    size_t count;
    Error lines[MAX_NOTES];
} Notes;

/* Control characters are replaced. The last note that there is room for says that more follow. */
void notes_add(Notes *notes, const char *format, ...) PRINTF_LIKE(2, 3);

/* Adds those of the other notes that it does not already have. */
void notes_merge(Notes *notes, const Notes *others);

#endif
