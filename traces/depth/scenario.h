/* `run depth`: surveys the depth formats, and then presents a sheet of what came back. */
#ifndef TRACES_DEPTH_SCENARIO_H
#define TRACES_DEPTH_SCENARIO_H

#include "traces/application.h"

Workload *depth_scenario_start(Machine *machine, const ApplicationConfig *config, Error *error);

#endif
