/* The built-in scenarios. */
#ifndef TRACES_SCENARIOS_H
#define TRACES_SCENARIOS_H

#include "traces/application.h"

#define DEFAULT_SCENARIO "demo"

typedef struct Scenario {
    const char *name;
    const char *meaning;
    /* NULL on failure. */
    Workload *(*start)(Machine *machine, const ApplicationConfig *config, Error *error);
    uint32_t
        video_memory_screens;   /* what it gives the machine unless told otherwise; 0 to leave it */
    uint32_t second_monitor_hz; /* of one that it attaches if there is only the first */
} Scenario;

const Scenario *scenario_table(size_t *count);
const Scenario *scenario_find(const char *name, Error *error);

#endif
