/* Turns the layer's requests, which are not trusted, into steps. It keeps the swap chain's state.
 */
#ifndef WORKLOADS_LAUNCH_REQUESTS_H
#define WORKLOADS_LAUNCH_REQUESTS_H

#include "workloads/launch/steps.h"

typedef struct ChainShape {
    Size size;
    uint32_t image_count; /* 0 if there is none */
} ChainShape;

typedef struct Requests {
    bool has_given_cpu, has_given_gpu;
    ChainShape chain;  /* as the program created it */
    ChainShape window; /* as it was last opened in the simulation */
    bool has_acquired; /* from this chain, and so `window` is the same */
    bool frame_is_begun;
    uint64_t present_count;
    uint32_t submission_count; /* since the last Present */
    uint64_t merged_ns;        /* the time of those that were too many to simulate one by one */
} Requests;

/* Returns what is wrong with a request, or NULL. */
const char *request_refusal(const LaunchRequest *request);

/*
 * Fills in the step for a request that was not refused, but for its times on the host and its
 * pixels. `window` is the size that a swap chain must now have.
 */
LaunchStatus requests_take(Requests *requests, const LaunchRequest *request, Size window,
                           LaunchStep *step);

#endif
