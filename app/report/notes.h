/* A few sentences for a report, such as what a run assumed. */
#ifndef APP_REPORT_NOTES_H
#define APP_REPORT_NOTES_H

#include <jansson.h>

#include "sim/util/error.h"

enum {
    MOST_NOTES = 24
};

/* It starts as all zeros. */
typedef struct Notes {
    size_t count;
    Error lines[MOST_NOTES];
} Notes;

/* Control characters are replaced. The last note that there is room for says that more follow. */
void notes_add(Notes *notes, const char *format, ...) PRINTF_LIKE(2, 3);

/* These take NULL for none. */
void notes_print(FILE *out, const char *label, const Notes *notes);
json_t *json_from_notes(const Notes *notes);

#endif
