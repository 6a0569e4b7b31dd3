/* A change to the whole machine while it runs, from a statement or from a viewer's key. */
#ifndef WORKLOADS_SCENARIO_MACHINE_EVENT_H
#define WORKLOADS_SCENARIO_MACHINE_EVENT_H

#include "sim/monitor_info.h"
#include "workloads/scenario/config.h"

typedef enum MachineEventKind {
    MACHINE_EVENT_OVERRIDE,
    MACHINE_EVENT_POPUP,
    MACHINE_EVENT_VRR,
    MACHINE_EVENT_LOAD,
} MachineEventKind;

typedef struct VrrChange {
    uint32_t monitor;   /* one that the machine has */
    RefreshRange range; /* zeros for a fixed rate */
} VrrChange;

typedef struct MachineEvent {
    MachineEventKind kind;
    union {
        ConfigChange override; /* as given, before config_change() has completed it */
        bool shows_popup;
        VrrChange vrr;
        double load_gb_s; /* the first card's background traffic */
    };
} MachineEvent;

#endif
