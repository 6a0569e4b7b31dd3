/*
 * Timeout detection and recovery. A fault or a hang costs only the device whose buffer was running,
 * if its node can be reset alone. Otherwise the adapter is reset, which empties video memory and
 * removes every application's device. The display is never touched.
 */
#ifndef DRIVER_KERNEL_RECOVERY_H
#define DRIVER_KERNEL_RECOVERY_H

#include "sim/util/base.h"

enum {
    RESET_HISTORY_SIZE = 256
};

typedef struct ResetRecord {
    uint64_t time_ps;
    uint32_t process_id; /* the offender, for an engine reset */
    bool of_adapter;
    bool barred; /* this reset barred the process from the GPU */
} ResetRecord;

/* It starts as all zeros. */
typedef struct Recovery {
    ResetRecord resets[RESET_HISTORY_SIZE];
    uint64_t reset_count;
    bool stopped; /* by a bug check */
} Recovery;

struct Node;

/* recovery_after_fault() returns false if it had to reset the adapter. */
bool recovery_after_fault(struct Node *node);
void recovery_after_timeout(struct Node *node);

/* Returns NULL if a process may create a device, and otherwise the reason in words. */
const char *recovery_refusal(const Recovery *recovery, uint32_t process_id);

#endif
