/* Explains displayed frames: where each one's latency went, and whether and why it was late. */
#ifndef DRIVER_KERNEL_FRAME_ACCOUNT_H
#define DRIVER_KERNEL_FRAME_ACCOUNT_H

#include "sim/frame_record.h"

/* The history of one stream. It starts as all zeros. */
typedef struct FrameAccount {
    bool has_previous;
    FrameRecord previous; /* the last that was displayed */
    uint64_t typical_interval_ps;
} FrameAccount;

/* What the analysis needs to know beyond the frame's record. */
typedef struct FrameConditions {
    uint64_t gpu_free_ps; /* when the GPU finished the frame before it */
    uint64_t period_ps;
    bool tore;
    bool on_grid; /* it had to wait for one of a regular series of vertical blanks */
} FrameConditions;

/* Fills in the record's parts and cause. */
void frame_account_add(FrameAccount *account, FrameRecord *frame, FrameConditions conditions);

#endif
