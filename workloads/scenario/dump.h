/* A program as one scenario. It streams, as a replay does. */
#ifndef WORKLOADS_SCENARIO_DUMP_H
#define WORKLOADS_SCENARIO_DUMP_H

#include <stdio.h>

#include "workloads/scenario/program.h"

bool program_dump(Program *program, FILE *out, Error *error);

#endif
