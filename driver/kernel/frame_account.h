/* Explains displayed frames: where each one's latency went, and whether and why it was late. */
#ifndef DRIVER_KERNEL_FRAME_ACCOUNT_H
#define DRIVER_KERNEL_FRAME_ACCOUNT_H

#include "sim/frame_record.h"

/* One stream's. It starts as all zeros. */
typedef struct FrameAccount {
    bool has_previous;
    FrameRecord previous; /* the last that was displayed */
    uint64_t typical_interval_ps;
} FrameAccount;

/* What else bears on a frame. */
typedef struct FrameCircumstances {
    uint64_t gpu_free_ps; /* the GPU finished the frame before it */
    uint64_t period_ps;
    bool tore;
    bool on_grid; /* it had to wait for one of a regular series of vertical blanks */
} FrameCircumstances;

/* Fills in the record's parts and cause. */
void frame_account_add(FrameAccount *account, FrameRecord *frame, FrameCircumstances circumstances);

#endif
