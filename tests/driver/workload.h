/*
 * Several devices drawing at random on more surfaces than a small machine holds, beside a model of
 * every surface that the processor keeps. The calls depend on the seed alone, never on timing.
 */
#ifndef TESTS_DRIVER_WORKLOAD_H
#define TESTS_DRIVER_WORKLOAD_H

#include "tests/driver/rig.h"

/* At most a quarter of the working set in each segment, which workload_run() checks. */
#define QUARTER_MEMORY "memory.video_mib=2 memory.aperture_mib=1"

typedef struct WorkloadResult {
    uint32_t failed_calls;
    uint32_t wrong_pictures; /* surfaces and screens that differed from the model */
    uint64_t digest;         /* of all that was read back, the timed work's test cards included */
    Counters counters;
} WorkloadResult;

WorkloadResult workload_run(uint64_t seed, const char *settings);

#endif
