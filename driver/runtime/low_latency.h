/*
 * A driver's low-latency mode, such as AMD's Anti-Lag or NVIDIA's Ultra. Present returns late, so
 * that the next frame's work arrives just as the GPU finishes this one's, and waits in no queue.
 * The CPU and the GPU still overlap. It knows nothing of the flip queue, and so does not shorten
 * that.
 *
 * Approximated: both times are predicted by running means, as real drivers' rules are not
 * published.
 */
#ifndef DRIVER_RUNTIME_LOW_LATENCY_H
#define DRIVER_RUNTIME_LOW_LATENCY_H

#include "driver/kernel/present_queue.h"

/* It starts as all zeros. */
typedef struct LowLatency {
    uint64_t returned_ps; /* when the last Present returned */
    uint64_t cpu_mean_ps; /* from a frame's start until the GPU has its work */
} LowLatency;

/*
 * Returns how long to keep the Present of a frame that is sealed and about to be queued. `held_ps`
 * is the time that the application has spent waiting since the last Present returned.
 */
uint64_t low_latency_delay_ps(LowLatency *mode, const Frame *frame, uint64_t held_ps);

#endif
