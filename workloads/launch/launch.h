/*
 * A running Vulkan program as a source of statements. Each of its calls becomes a step of one
 * application, and returns when the simulation has run that step.
 */
#ifndef WORKLOADS_LAUNCH_LAUNCH_H
#define WORKLOADS_LAUNCH_LAUNCH_H

#include "workloads/launch/child.h"
#include "workloads/scenario/program.h"

typedef struct LaunchDesc {
    ChildDesc child;
    bool has_given_cpu, has_given_gpu; /* the settings then stand in for what is measured */
    bool keeps_past;                   /* for a viewer, which runs it again to go back */
} LaunchDesc;

typedef struct LaunchState {
    bool has_given_cpu, has_given_gpu;
    uint64_t present_count;
    double
        origin_s;  /* CLOCK_MONOTONIC at simulated time 0; 0 while that does not follow the host */
    double lost_s; /* how far simulated time has fallen behind the host's */
    double stalled_s;     /* how long the program has now kept simulated time from passing */
    const char *fault;    /* what it sent that ended the run, or NULL */
    bool has_lost_device; /* after launch_end() */
    int wait_status;      /* after launch_end(); 0 if it was told to end */
} LaunchState;

/* Starts the program. It takes over `scene`, a scenario to run beside it, which may be NULL. */
Program *launch_open(const LaunchDesc *desc, Program *scene, Error *error);

LaunchState launch_state(const Program *program);

/* Ends the program, if it has not ended. Call it after the run. */
void launch_end(Program *program);

#endif
