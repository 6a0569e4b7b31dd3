/* For how many of a head's refreshes each frame of a stream stayed. */
#ifndef APP_REPORT_CADENCE_H
#define APP_REPORT_CADENCE_H

#include <jansson.h>
#include <stdio.h>

#include "sim/util/base.h"

enum {
    LONGEST_HOLD = 16 /* and any longer */
};

typedef struct Cadence {
    uint64_t frames, last_refresh;
    uint64_t
        held[LONGEST_HOLD + 1]; /* frames, by refreshes; 0 if the next tore into the same one */
} Cadence;

void cadence_add(Cadence *cadence, uint64_t refresh);

/* The rest of a line. */
void print_cadence(FILE *out, const Cadence *cadence);

/* An object whose keys are numbers of refreshes. */
json_t *json_from_cadence(const Cadence *cadence);

#endif
