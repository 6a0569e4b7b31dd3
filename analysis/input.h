/* What is run: a scenario, a trace or a capture. It is read once, however often it runs. */
#ifndef ANALYSIS_INPUT_H
#define ANALYSIS_INPUT_H

#include "analysis/run_desc.h"
#include "sim/util/file_set.h"
#include "sim/util/notes.h"
#include "workloads/replay/player.h"

typedef enum InputKind {
    INPUT_UNKNOWN,
    INPUT_SCENARIO,
    INPUT_TRACE,
    INPUT_CAPTURE,
    INPUT_VECTORS,
} InputKind;

typedef struct Input {
    const char *name;
    InputKind kind;
    FileSet files; /* every file that it reads */
    Notes warnings;
    Program *program; /* NULL for a capture */

    Capture capture;
    FittedCapture fitted; /* from input_fit() */
    size_t *played;
} Input;

/* Or stdin: whatever can be read only once. */
bool input_is_pipe(const char *name);

/* By a sample's name or a file's first bytes. A pipe cannot be looked into, so it is unknown. */
InputKind input_kind(const char *name);

/* As input_kind(), but an unknown file goes to the reader whose format it resembles. */
InputKind input_kind_or_guess(const char *name);

/*
 * The name outlives it. A scenario may name files under the `allowed_folders`, which end with NULL,
 * as well as under its own. NULL on failure.
 */
Input *input_open(const char *name, InputKind kind, const char *const *allowed_folders,
                  Error *error);
void input_close(Input *input); /* takes NULL */

/* Comes before the runs of a description. For a capture it picks the streams, and fits them. */
bool input_fit(Input *input, const RunDesc *desc, Error *error);

#endif
