/*
 * Holds a finished frame back, so that frames reach the screen more evenly than they complete.
 *
 * Modelled: the frames that are made from one rendered frame complete together, and are spread over
 * the time that the group took. Flip metering evens out frames that complete alternately early and
 * late, whatever made them so.
 * Approximated: real drivers do not publish their metering. This rule and its limit are fitted to
 * captures of NVIDIA's, which also delays some frames after a hitch.
 */
#ifndef DRIVER_KERNEL_FLIP_PACING_H
#define DRIVER_KERNEL_FLIP_PACING_H

#include "sim/util/base.h"

enum {
    MAX_GROUP_FRAMES = 6, /* shown for one that is rendered */
    PACING_HISTORY = 8,
};

/* The history of one stream. It starts as all zeros. */
typedef struct FlipPacing {
    uint64_t done_ps[PACING_HISTORY]; /* newest first */
    uint64_t frames;
    uint64_t last_due_ps;
    bool is_in_group; /* the last frame was generated, so more of its group follow */
} FlipPacing;

typedef struct PacedFrame {
    uint64_t done_ps;
    uint32_t group_frames; /* 0 or 1 without frame generation */
    bool is_generated, is_metered;
} PacedFrame;

/* Takes a stream's frames in order. Returns the time to hold this one until, or 0 for no hold. */
uint64_t flip_pacing_add(FlipPacing *pacing, PacedFrame frame);

#endif
