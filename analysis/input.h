/* What is run: a scenario, a trace or a capture. It is read once, however often it runs. */
#ifndef ANALYSIS_INPUT_H
#define ANALYSIS_INPUT_H

#include "analysis/run_desc.h"
#include "sim/util/file_set.h"
#include "sim/util/notes.h"
#include "workloads/launch/launch.h"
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

/* Whether the name is a pipe, stdin or anything else that can be read only once. */
bool input_is_pipe(const char *name);

/*
 * Identifies an input by a sample's name or a file's first bytes. A pipe cannot be read twice, so
 * its kind is unknown.
 */
InputKind input_kind(const char *name);

/* As input_kind(), but an unknown file goes to the reader whose format it resembles. */
InputKind input_kind_or_guess(const char *name);

/*
 * `name` must outlive the input. A scenario may name files under its own folder and under
 * `allowed_folders`, a NULL-terminated list. Returns NULL on failure.
 */
Input *input_open(const char *name, InputKind kind, const char *const *allowed_folders,
                  Error *error);

/* Starts a program, beside a scenario if `scene` names one. Returns NULL on failure. */
Input *input_launch(const LaunchDesc *desc, const char *scene, const char *const *allowed_folders,
                    Error *error);

void input_close(Input *input); /* takes NULL */

/* Call this before running a description. For a capture it picks the streams and fits them. */
bool input_fit(Input *input, const RunDesc *desc, Error *error);

#endif
