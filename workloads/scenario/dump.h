/* Writes a scenario or a trace as one scenario, holding one listing of each track at a time. */
#ifndef WORKLOADS_SCENARIO_DUMP_H
#define WORKLOADS_SCENARIO_DUMP_H

#include <stdio.h>

#include "workloads/scenario/program.h"

bool program_dump(Program *program, FILE *out, Error *error);

#endif
