/* Whatever drives a machine through a run: a built-in scenario, or a replayed capture. */
#ifndef TRACES_WORKLOAD_H
#define TRACES_WORKLOAD_H

#include "sim/probe.h"

typedef struct Workload Workload;

/* The viewer's keys. Each takes effect from an application's next frame. */
typedef enum WorkloadSwitch {
    SWITCH_VSYNC,       /* between waiting for vertical blank and tearing */
    SWITCH_DIRECT_FLIP, /* between the composed path and the direct one */
} WorkloadSwitch;

struct Workload {
    void (*toggle)(Workload *workload, WorkloadSwitch which);
    void (*destroy)(Workload *workload); /* before its machine */
    const StreamInfo *streams;
    size_t stream_count;
    double time_offset_s; /* simulated time plus this is time as the input counts it */
    bool finished;        /* it has shown all that it has */

    const struct DepthResults *depth; /* NULL unless it measures the depth formats */
};

#endif
