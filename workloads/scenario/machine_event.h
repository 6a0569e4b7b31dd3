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

typedef struct MachineEvent {
    MachineEventKind kind;
    union {
        ConfigChange override; /* as given, before config_change() has completed it */
        bool shows_popup;
        struct {
            uint32_t monitor;   /* the machine has it */
            RefreshRange range; /* zeros for a fixed rate */
        } vrr;
        double load_gb_s; /* the first card's background traffic */
    };
} MachineEvent;

#endif
