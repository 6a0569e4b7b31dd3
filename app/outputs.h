/*
 * The files that a command writes. They are opened before the work starts, so that a bad path
 * costs nothing, and take their names only once all are whole.
 */
#ifndef APP_OUTPUTS_H
#define APP_OUTPUTS_H

#include <limits.h>

#include "app/options.h"
#include "sim/util/file_set.h"

typedef struct OutputFile {
    const char *name; /* as the user gave it */
    FILE *stream;
    char path[PATH_MAX];      /* with links followed */
    char temporary[PATH_MAX]; /* empty for stdout, a pipe or a device, which are written in place */
} OutputFile;

typedef struct Outputs {
    OutputFile files[OUTPUT_COUNT];
    bool uses_stdout;
} Outputs;

/*
 * It refuses an output that would replace an input: the operand, a file that an option names, or
 * one of `more_inputs`, which may be NULL. From here on signals are held. Whatever the result,
 * outputs_discard() follows.
 */
bool outputs_open(Outputs *outputs, const Options *options, const FileSet *more_inputs,
                  Error *error);

/* Abandons one output, leaving any existing file of that name as it was, and tells the user why. */
void outputs_withdraw(Outputs *outputs, OutputKind kind, const Error *why);

bool outputs_commit(Outputs *outputs, Error *error);

/*
 * Gives an output its final name while it is still being written. This suits a file that is useful
 * even if cut short.
 */
bool outputs_publish(Outputs *outputs, OutputKind kind, Error *error);

/* Removes whatever was not committed. */
void outputs_discard(Outputs *outputs);

/* Returns an output's stream, or NULL if that output was not asked for. */
static inline FILE *outputs_stream(const Outputs *outputs, OutputKind kind)
{
    return outputs->files[kind].stream;
}

static inline FILE *outputs_summary_stream(const Outputs *outputs)
{
    return outputs->uses_stdout ? stderr : stdout;
}

#endif
