/* A scenario with a window on each monitor, and one more across the first two. */
#ifndef TRACES_MONITORS_H
#define TRACES_MONITORS_H

#include "traces/application.h"

/* NULL on failure. */
Workload *monitors_scenario_start(Machine *machine, const ApplicationConfig *config, Error *error);

#endif
