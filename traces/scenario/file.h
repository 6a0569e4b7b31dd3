/* Scenario files, and those in traces/samples/, which are compiled in. */
#ifndef TRACES_SCENARIO_FILE_H
#define TRACES_SCENARIO_FILE_H

#include "traces/scenario/program.h"

#define DEFAULT_SCENARIO "demo"

typedef struct Sample {
    const char *name;
    const char *text; /* its first line is a comment that says what it is */
} Sample;

const Sample *sample_table(size_t *count);
const Sample *sample_find(const char *name); /* NULL if there is none */

/* Whether it is an ordinary file whose first statement begins with a verb. */
bool scenario_is_at(const char *path);

/* A sample or a file, read whole and checked. The name outlives it. NULL on failure. */
Program *scenario_open(const char *name_or_path, Error *error);

/* The same for a text on the heap, which it takes over. See Program for the directory. */
Program *scenario_parse(char *text, const char *name, const char *directory, Error *error);

#endif
