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

/*
 * The folders besides its own in which a scenario may name files, and a set that collects the files
 * that it names.
 */
typedef struct FileAccess {
    const char *const *allowed_folders; /* ends with NULL; may be NULL */
    FileSet *files_read;
} FileAccess;

/*
 * Reads and checks the whole of a sample or a file. The name must outlive the program. Returns NULL
 * on failure.
 */
Program *scenario_open(const char *name_or_path, const FileAccess *files, Error *error);

/* Checks a scenario in a text on the heap, and takes that text over. It may name no file. */
Program *scenario_parse(char *text, const char *name, Error *error);

#endif
