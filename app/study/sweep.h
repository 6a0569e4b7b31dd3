/* A sweep, between running it and reporting on it. */
#ifndef APP_STUDY_SWEEP_H
#define APP_STUDY_SWEEP_H

#include "app/option_table.h"
#include "app/study/grid.h"
#include "app/study/study.h"

typedef struct Sweep {
    Study study;
    Input *input;
    Axis axes[MAX_AXES];
    const Option *varied[MAX_AXES]; /* NULL for a setting */
    size_t axis_count;
    uint64_t point_count;
    Share share;
} Sweep;

static inline bool sweep_axis_names_files(const Sweep *sweep, size_t axis)
{
    const Option *option = sweep->varied[axis];
    return option && (option->type == VALUE_MACHINE || option->type == VALUE_EDID);
}

void sweep_print(const Sweep *sweep, FILE *out);

/* From here on, the files that axes name go by their names alone. */
bool sweep_write_html(Sweep *sweep, FILE *out, Error *error);

#endif
