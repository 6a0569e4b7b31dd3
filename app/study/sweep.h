/* A sweep, between running it and reporting on it. */
#ifndef APP_STUDY_SWEEP_H
#define APP_STUDY_SWEEP_H

#include "app/study/grid.h"
#include "app/study/point.h"
#include "app/study/rows.h"

typedef struct Sweep {
    const Options *options;
    bool is_capture;
    Axis axes[MAX_AXES];
    const struct Option *varied[MAX_AXES]; /* NULL for a setting */
    size_t axis_count;
    uint64_t point_count;
    Share share;
    json_t *rows;
} Sweep;

void sweep_print(const Sweep *sweep, FILE *out);
bool sweep_write_html(const Sweep *sweep, FILE *out, Error *error);

#endif
