/*
 * Recovery from a removed device. A process does what a well-written application does: it notices
 * within a turn of its message loop, releases everything, and starts again from its first line.
 */
#ifndef WORKLOADS_SCENARIO_DEVICE_LOSS_H
#define WORKLOADS_SCENARIO_DEVICE_LOSS_H

#include "sim/timebase.h"
#include "workloads/scenario/cursor.h"

typedef struct DeviceLoss {
    Listing *body; /* NULL unless the process can start again */
    uint32_t opener;
    Symbols inherited; /* the variables that it starts with */
    Timer message_loop;
    Status failure; /* why it is halted, until its message loop notices */
    uint32_t restart_count;
} DeviceLoss;

void device_loss_init(Process *process);
void device_loss_fini(DeviceLoss *loss);

/* Gives a process a block to run, and to start again from, and runs that until it waits. */
Status process_begin(Process *process, Listing *listing, uint32_t opener, const Symbols *variables);

/* Why its device was removed; STATUS_SUCCESS if it has none, or one that lives. */
Status process_removed_reason(const Process *process);

/* Halts it until it starts again. False if it cannot recover from that failure. */
bool process_try_recovery(Process *process, Status reason);

#endif
