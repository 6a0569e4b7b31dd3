/*
 * Each recorded frame's own CPU and GPU work, with its waits taken out. Where the capture cannot
 * decide something, a WorkCase chooses among the plausible values.
 */
#ifndef WORKLOADS_REPLAY_WORK_H
#define WORKLOADS_REPLAY_WORK_H

#include "workloads/replay/pace.h"

typedef enum Bound {
    BOUND_LIKELY,
    BOUND_LEAST,
    BOUND_MOST,
} Bound;

static inline double bound_sign(Bound bound)
{
    return (bound == BOUND_MOST) - (bound == BOUND_LEAST);
}

/* All zeros is the likely case. */
typedef struct WorkCase {
    Bound gpu;     /* the GPU's work, and its clock */
    Bound cpu;     /* the CPU's work behind a wait that the capture does not time */
    Bound queue;   /* how many frames the application lets queue */
    Bound lead;    /* how much of its work the GPU gets before Present */
    Bound limiter; /* with BOUND_MOST, a new limiter is the driver's and sleeps in Present */
    Bound gpu_scene, cpu_scene; /* how another recording of the same scene would differ */
} WorkCase;

typedef struct FrameWork {
    uint64_t held_ps; /* it waited this long for earlier frames before it started */
    uint64_t cpu_ps;  /* from its start to Present */
    uint64_t lead_ps; /* the GPU got its work this long before Present; at most cpu_ps */
    uint64_t gpu_ps;
    uint64_t after_ps;  /* spent in Present, and not in waiting */
    uint64_t hidden_ps; /* CPU work after Present, which overlaps the wait that follows */
} FrameWork;

FrameWork work_of_frame(const StreamPace *pace, size_t index, WorkCase bounds);

/* Whether some of the time between Presents is a wait that may hide CPU work. */
bool pace_hides_cpu_work(const StreamPace *pace);

/* Whether the GPU was idle often enough to show how early it gets its work. */
bool pace_shows_lead(const StreamPace *pace);

#endif
