/* One run of a study: a command line for `run` or `replay`, and what came of it. */
#ifndef APP_STUDY_POINT_H
#define APP_STUDY_POINT_H

#include <jansson.h>

#include "app/commands.h"

typedef struct StudyPoint {
    const char *input;
    bool is_capture;
    TextBuffer words; /* its options, each with a NUL after it */
} StudyPoint;

/* Reads the input far enough to tell what it is, and refuses one that no point could run. */
bool input_is_capture(const char *input, bool *is_capture, Error *error);

void point_add(StudyPoint *point, const char *format, ...) PRINTF_LIKE(2, 3);

/* In a process of its own. It writes JSON to stdout. */
ExitStatus point_run(const StudyPoint *point, Error *error);

#define NOTE_JOINT " | "

/*
 * Adds `status`, the figures, `notes` and `message` to a row, as json_with_member() does. Every row
 * gets the same members, null where there is no result.
 */
json_t *row_with_result(json_t *row, ExitStatus status, json_t *result, const char *message);

/* As a shell would take it. NULL without memory. */
json_t *json_from_command(const StudyPoint *point);

/* The command that the user gave, in the same form. */
void write_study_command(TextBuffer *out, const char *name, const Options *options);

#endif
