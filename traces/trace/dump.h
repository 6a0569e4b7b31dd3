/* A program as one scenario. It streams, as a replay does. */
#ifndef TRACES_TRACE_DUMP_H
#define TRACES_TRACE_DUMP_H

#include <stdio.h>

#include "traces/scenario/program.h"

bool program_dump(Program *program, FILE *out, Error *error);

#endif
