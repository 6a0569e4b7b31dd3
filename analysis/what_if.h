/* How a capture is played for a description: on which machine, and with what changed. */
#ifndef ANALYSIS_WHAT_IF_H
#define ANALYSIS_WHAT_IF_H

#include "analysis/run_desc.h"
#include "workloads/replay/player.h"

typedef struct ReplayPlan {
    MachineConfig machine;
    ReplayConfig config;
    bool has_new_monitor;
} ReplayPlan;

bool replay_plan(ReplayPlan *plan, const FittedCapture *fitted, const RunDesc *desc, Error *error);

/* Describes the baseline for a plan: the same hardware, with the recording's own settings. */
void replay_describe_unchanged(const RunDesc *desc, const ReplayPlan *plan, RunDesc *unchanged);

/* Returns the screen size to assume for a capture when the user gives none. */
Size replay_usual_size(const Capture *capture);

#endif
