/* A machine as a value: all that is needed to build it. */
#ifndef BOARD_MACHINE_CONFIG_H
#define BOARD_MACHINE_CONFIG_H

#include "board/injection_plan.h"
#include "sim/monitor_info.h"
#include "sim/settings/settings.h"

typedef struct MonitorConfig {
    VideoTiming mode;
    RefreshRange refresh_range;
    MonitorInfo info; /* if it has no modes, the monitor is a generic one */
    uint32_t card;    /* from 0, with no gaps. All cards have the same settings */
    bool placed;      /* it has a `position`; otherwise it is to the right of the one before */
    Point position;
} MonitorConfig;

typedef struct MachineConfig {
    Settings settings;
    MonitorConfig monitors[MAX_OUTPUTS]; /* the first is on card 0, at the desktop's origin */
    uint32_t monitor_count;
    bool timing_only;
    InjectionPlan faults;
    /* A library to use in place of the built-in miniport. It is read only as a machine is made. */
    const char *miniport_path;
} MachineConfig;

/* Whether two machines would give the same run. */
bool machine_configs_are_equivalent(const MachineConfig *a, const MachineConfig *b);

#endif
