/* Scenario files, and those in traces/samples/, which are compiled in. */
#ifndef WORKLOADS_SCENARIO_FILE_H
#define WORKLOADS_SCENARIO_FILE_H

#include "sim/util/file_set.h"
#include "workloads/scenario/program.h"

#define DEFAULT_SCENARIO "demo"

typedef struct Sample {
    const char *name;
    const char *text; /* its first line is a comment that says what it is */
} Sample;

const Sample *sample_table(size_t *count);
const Sample *sample_find(const char *name); /* NULL if there is none */

/* Where else than in its own folder a scenario may name files, and a set for those that it does. */
typedef struct FileAccess {
    const char *const *allowed_folders; /* and then NULL; may be NULL */
    FileSet *files_read;
} FileAccess;

/* A sample or a file, read whole and checked. The name outlives it. NULL on failure. */
Program *scenario_open(const char *name_or_path, const FileAccess *files, Error *error);

/* The same for a text on the heap, which it takes over, and which may name no file. */
Program *scenario_parse(char *text, const char *name, Error *error);

#endif
