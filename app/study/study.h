/* What `bench` and `sweep` share: an input, many runs of it, and a row for each. */
#ifndef APP_STUDY_STUDY_H
#define APP_STUDY_STUDY_H

#include "analysis/pool.h"
#include "app/commands.h"
#include "app/progress.h"
#include "app/study/rows.h"

typedef struct Study {
    const Options *options;
    size_t count; /* of its points */

    /*
     * Describes a point by changing a copy of the options' description. A point without an input
     * gets no command.
     */
    bool (*describe)(void *context, size_t index, StudyPoint *point, Error *error);
    json_t *(*start_row)(void *context, size_t index); /* NULL without memory */
    void *context;

    /* study_run() fills in the members below. */
    json_t *rows; /* in order; if it was interrupted, those before the first that is missing */
    Notes assumptions, cautions, warnings; /* gathered from all points, without duplicates */
    Progress progress;
} Study;

/* The operand, for every point to share. NULL on failure. */
Input *study_open_input(const Options *options, Error *error);

/* It fails if it is interrupted before it has a row. The caller frees the rows. */
bool study_run(Study *study, Error *error);

static inline bool study_is_interrupted(const Study *study)
{
    return json_array_size(study->rows) < study->count;
}

void study_print_notes(const Study *study, FILE *out);

/* For the top of a page: the command that made it, and the notes. */
void study_write_preface(const Study *study, const char *command_name, FILE *out);

/* Returns the study's exit status. Call it after the outputs are written. */
ExitStatus study_conclude(const Study *study, Error *error);

#endif
