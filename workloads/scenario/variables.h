/* The variables that every formula can read. Their context is a process. */
#ifndef WORKLOADS_SCENARIO_VARIABLES_H
#define WORKLOADS_SCENARIO_VARIABLES_H

#include "traces/language/scope.h"

/* The machine's counters come last. Their `meaning` is NULL, since another page describes them. */
extern const Builtin builtin_variables[];

#endif
